/**
 * Checks a set-up from the outside in, and names the first thing to fix at each layer.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { hideKnown } from "../../results/mask.ts";
import { oneLine } from "../../base/text.ts";
import { addressOf, formatAddress, isLoopback } from "../settings/address.ts";
import { type Check, printChecks } from "../checks.ts";
import type { Settings } from "../settings/settings.ts";
import { checkAccess } from "./doctor_access.ts";
import { readHttpLists } from "./http_lists.ts";
import type { Invocation } from "../command.ts";
import { wire, type Wiring } from "./wiring.ts";

const LAYERS = ["url", "tls", "proxy", "credential", "version", "permissions", "environments"];

export async function runDoctor({ settings, warnings, json }: Invocation): Promise<number> {
  // Called for its refusal of a bad entry, which would stop a start with --http.
  readHttpLists(settings);
  const wiring = wire({
    ...settings,
    auditLog: false,
    // An answer of "still running" would read as a pass.
    waitMs: 0,
    maxResultChars: Number.MAX_SAFE_INTEGER,
  });
  const connection = await checkConnection(settings, wiring);
  const reached = connection.every(({ status }) => status !== "fail");
  const access = reached ? await checkAccess(wiring) : [];
  const tried = [...connection, ...settings.demo ? access.map(excuseSampleHost) : access];
  const untried = LAYERS.slice(tried.length)
    .map((name): Check => ({ name, status: "skip", detail: "Fix the fault above first." }));

  const secrets = (await wiring.caller()).client.secrets();
  const checks = [
    await checkSettings(settings, wiring),
    ...warnings.map((detail): Check => ({ name: "settings", status: "warn", detail })),
    ...tried,
    ...untried,
    checkSandbox(settings),
  ];
  const shown = (text: string) => oneLine(hideKnown(text, secrets));
  return printChecks(
    checks.map(({ name, status, detail }) => ({
      name: shown(name),
      status,
      detail: shown(detail),
    })),
    json,
  );
}

function excuseSampleHost(check: Check): Check {
  if (check.status !== "fail" || !check.name.startsWith("environment ")) return check;
  const detail = "The sample keeps this host down on purpose, to show what that looks like.";
  return { ...check, status: "warn", detail };
}

async function checkSettings(settings: Settings, wiring: Wiring): Promise<Check> {
  const { length } = (await wiring.policy()).actions;
  const facts = [
    `${length} actions on the ${settings.surface} surface`,
    settings.readOnly && "read-only",
    settings.safeMode && "safe mode",
    !settings.redact && "secrets are shown",
  ];
  return { name: "settings", status: "ok", detail: `${facts.filter(Boolean).join(", ")}.` };
}

/** One request without a credential passes three layers. The kind of fault tells which failed. */
async function checkConnection(settings: Settings, wiring: Wiring): Promise<Check[]> {
  const passed: Check[] = [
    { name: "url", status: "ok", detail: `${settings.url ?? "The built-in sample"} answers.` },
    describeTls(settings),
    { name: "proxy", status: "ok", detail: "The answer is Arcane's own, not a sign-in page." },
  ];
  try {
    await (await wiring.connection()).arcane.probe();
    return passed;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const layer = error.reason === "tls" ? 1 : error.status ? 2 : 0;
    const detail = layer === 2 && error.reason !== "access_proxy"
      ? `Something other than Arcane's API answered HTTP ${error.status}. Check ARCANE_URL, with ` +
        "its path. If an access proxy guards Arcane, put the headers that it needs in ARCANE_HEADERS."
      : error.message;
    return [...passed.slice(0, layer), { name: passed[layer].name, status: "fail", detail }];
  }
}

function describeTls({ url, caPem }: Settings): Check {
  const name = "tls";
  if (url?.startsWith("https:")) {
    const authority = caPem ? "ARCANE_CA_FILE" : "a public authority";
    return { name, status: "ok", detail: `The certificate is trusted through ${authority}.` };
  }
  if (!url || isLoopback(addressOf(url).hostname)) {
    return { name, status: "ok", detail: "Not needed: nothing leaves this machine." };
  }
  const detail = "The credential crosses the network unencrypted. Use https:// in ARCANE_URL.";
  return { name, status: "warn", detail };
}

/** Asks Deno itself what this worker may do. */
function checkSandbox({ url, filesDir }: Settings): Check {
  const open = (["net", "read", "write", "env", "run", "ffi", "sys"] as const)
    .filter((name) => Deno.permissions.querySync({ name }).state === "granted");
  if (open.length) {
    const detail = `Deno grants unlimited ${
      open.join(", ")
    } access. Start it through its own entry.`;
    return { name: "sandbox", status: "fail", detail };
  }
  const network = url ? `${formatAddress(addressOf(url))} only` : "none";
  const files = filesDir ? `${filesDir} only` : "none";
  const detail = `Network: ${network}. Files: ${files}. No environment, subprocess or FFI.`;
  return { name: "sandbox", status: "ok", detail };
}
