// deno-lint-ignore-file explicit-module-boundary-types
/**
 * The dispatcher in this process, on the sample, for tests that make thousands of calls or that
 * need a part that the real process can't be given.
 *
 * @module
 */

import { createArcane } from "../../api/arcane.ts";
import type { Connector } from "../../api/http/connector.ts";
import type { Action, Args, Schema } from "../../catalog/action.ts";
import { createPolicy } from "../../catalog/policy.ts";
import type { Call, Context, DispatcherOptions } from "../../pipeline/call.ts";
import { createDispatcher } from "../../pipeline/dispatcher.ts";
import { createLog } from "../../base/log.ts";
import { SAMPLE_KEY, SAMPLE_URL, sampleConnector } from "../../sample/sample.ts";
import { workflows } from "../../workflows/registry.ts";

/** `backend` is the sample's version, or a connector to use in its place. */
export function inProcess(
  options: Partial<DispatcherOptions> = {},
  backend: string | Connector = "2.17",
) {
  const sample = typeof backend === "string" ? sampleConnector(backend) : backend;
  const requests: string[] = [];
  const lines: string[] = [];
  const arcane = createArcane({
    url: SAMPLE_URL,
    headers: {},
    timeoutMs: 60_000,
    maxRequests: 2,
    connector: {
      connect: sample.connect,
      fetch(url, init) {
        if (!url.pathname.endsWith("/version")) requests.push(`${init.method} ${url.pathname}`);
        return sample.fetch(url, init);
      },
    },
  });
  const dispatcher = createDispatcher({
    policy: createPolicy({ readOnly: false, exclude: [], only: [] }),
    workflows,
    log: createLog("info", (line) => lines.push(line)),
    environmentId: "0",
    safeMode: false,
    elicitation: "on",
    actionTimeoutMs: 60_000,
    waitMs: 0,
    maxResultChars: 20_000,
    redact: true,
    history: true,
    sample: false,
    audit: true,
    auditArgNames: true,
    ...options,
  });
  const caller = { client: arcane.client({ apiKey: SAMPLE_KEY }) };
  const context: Context = { surface: "dynamic", caller, signal: new AbortController().signal };
  return {
    /** `METHOD path` of all that was sent, but for version checks. */
    requests,
    /** Those that were no GET. */
    writes: () => requests.filter((request) => !/^(GET|HEAD) /.test(request)),
    /** The log. */
    lines,
    arcane,
    close: dispatcher.close,
    call: (
      action: string,
      params: Args = {},
      call: Partial<Call> = {},
      more: Partial<Context> = {},
    ) => dispatcher.dispatch({ tool: "test", action, params, ...call }, { ...context, ...more }),
    search: (query: unknown, limit?: unknown) =>
      dispatcher.search({ tool: "test", query, limit }, context),
  };
}

/** Shaped like an ID, so it is not looked up. */
export const SOME_ID = "77777777-7777-7777-7777-777777777777";

/** The least that passes the action's schema, with IDs that need no look-up. */
export function validArguments(action: Action): Args {
  const args = valid(action.inputSchema) as Args;
  return "projectId" in args ? { ...args, projectId: SOME_ID } : args;
}

function valid(schema: Schema): unknown {
  const { type, required = [], properties = {} } = schema;
  if (schema.enum) return schema.enum[0];
  if (type === "object") {
    return Object.fromEntries(required.map((name) => [name, valid(properties[name])]));
  }
  if (type === "array") return [valid(schema.items!)];
  if (type === "boolean") return false;
  if (type === "integer" || type === "number") return schema.minimum ?? 1;
  return "7".repeat(schema.minLength || 1);
}
