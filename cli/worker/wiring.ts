/**
 * Builds the product's parts from the settings, for every command alike. Each part is loaded and
 * built on first use, so that the tool list waits for none of them.
 *
 * @module
 */

import type { Arcane, Credential } from "../../api/arcane.ts";
import type { Connector } from "../../api/http/connector.ts";
import type { Policy } from "../../catalog/policy.ts";
import type { Dispatcher } from "../../pipeline/dispatcher.ts";
import { createLog, type Log } from "../../base/log.ts";
import type { ServerOptions } from "../../surfaces/options.ts";
import type { Settings } from "../settings/settings.ts";
import { VERSION } from "../version.ts";

export interface Wiring extends ServerOptions {
  log: Log;
  policy(): Promise<Policy>;
  /** Arcane, and the server's own credential for it if it has one. */
  connection(): Promise<{ arcane: Arcane; credential?: Credential }>;
}

export function wire(settings: Settings): Wiring {
  const log = createLog(settings.logLevel);
  const policy = once(() => loadPolicy(settings));
  const connection = once(() => connect(settings));
  return {
    version: VERSION,
    surface: settings.surface,
    readOnly: settings.readOnly,
    onlyUserApproves: settings.elicitation === "require" && !settings.safeMode,
    log,
    policy,
    connection,
    dispatcher: once(async () => loadDispatcher(settings, await policy(), log)),
    caller: once(async () => {
      const { arcane, credential } = await connection();
      return { client: arcane.client(credential, settings.filesDir) };
    }),
  };
}

function once<T>(build: () => Promise<T>): () => Promise<T> {
  let built: Promise<T> | undefined;
  return () => built ??= build();
}

async function loadPolicy(settings: Settings): Promise<Policy> {
  const { createPolicy } = await import("../../catalog/policy.ts");
  const { readOnly, excludeTools: exclude = [], onlyTools: only = [] } = settings;
  return createPolicy({ readOnly, exclude, only });
}

async function loadDispatcher(settings: Settings, policy: Policy, log: Log): Promise<Dispatcher> {
  const { createDispatcher } = await import("../../pipeline/dispatcher.ts");
  const { workflows } = await import("../../workflows/registry.ts");
  return createDispatcher({
    policy,
    workflows,
    log,
    environmentId: settings.environmentId,
    safeMode: settings.safeMode,
    elicitation: settings.elicitation,
    actionTimeoutMs: settings.actionTimeoutMs,
    waitMs: settings.waitMs,
    maxResultChars: settings.maxResultChars,
    redact: settings.redact,
    history: settings.history,
    sample: settings.demo,
    audit: settings.auditLog,
    auditArgNames: settings.auditLogArgNames,
  });
}

async function connect(settings: Settings): ReturnType<Wiring["connection"]> {
  const { createArcane } = await import("../../api/arcane.ts");
  const { headers = {}, timeoutMs, maxRequests } = settings;
  const options = { headers, timeoutMs, maxRequests };
  if (settings.demo) {
    const { SAMPLE_KEY, SAMPLE_URL, sampleConnector } = await import("../../sample/sample.ts");
    const arcane = createArcane({ ...options, url: SAMPLE_URL, connector: sampleConnector() });
    return { arcane, credential: { apiKey: SAMPLE_KEY } };
  }
  const url = settings.url ? new URL(settings.url) : undefined;
  const arcane = createArcane({ ...options, url, connector: await loadConnector(settings) });
  return { arcane, credential: settings.credential };
}

async function loadConnector({ caPem }: Settings): Promise<Connector> {
  if (caPem) return (await import("../../api/http/tls_connector.ts")).tlsConnector(caPem);
  return (await import("../../api/http/fetch_connector.ts")).fetchConnector;
}
