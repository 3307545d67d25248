/** In safe mode, a change is answered with every request that would have been sent. @module */

import type { Args } from "../catalog/action.ts";
import { confirmNote } from "../catalog/approval.ts";
import { maskText } from "../results/mask.ts";
import type { Result } from "../results/result.ts";
import { oneLine } from "../base/text.ts";
import type { Prepared, Scope } from "./call.ts";
import { isDestructive, noteOf } from "./plan/plan.ts";
import { masked, MAX_JSON_CHARS, type ShownRequest, showRequests } from "./plan/requests.ts";
import type { Forecast } from "./workflow.ts";

const MAX_REQUESTS = 40;
const NOTE = "Safe mode is on (ARCANE_MCP_SAFE_MODE or --safe-mode): " +
  "this mutating action was not sent to Arcane.";

export async function safeModePreview(
  call: Prepared,
  plan: Forecast,
  scope: Scope,
): Promise<Result> {
  const { action, args } = call;
  const all = await showRequests(call, plan.requests, scope);
  const main = all.findLast((one) => one.action === action.id) ?? all.at(-1);
  const requests = all.slice(0, MAX_REQUESTS);
  const { environmentId: _default, ...given } = args;
  const destructive = isDestructive(call, plan);
  const note = [confirmNote(action, args) ?? [], destructive ? noteOf(plan, scope) : []].flat();
  const warnings = [...plan.warnings, ...scope.job.skipped.keys()]
    .map((warning) => oneLine(maskText(warning, [...scope.job.secrets])));
  if (all.length > requests.length) warnings.push(`${all.length} requests would be sent in all.`);
  const shown = {
    safeMode: true,
    executed: false,
    destructive,
    action: action.id,
    params: withinLimit(masked(action, call.usesDefaultEnvironment ? given : args, scope)),
    request: main?.request ?? "none",
    query: main?.query,
    body: main?.body,
    requests: all.length > 1 ? requests : undefined,
    confirmNote: note.join("\n") || undefined,
    warnings: warnings.length > 0 ? warnings : undefined,
    note: NOTE,
  };
  const facts = [
    ...all.length > 0 ? requests.flatMap(requestLines) : ["- **Request**: none"],
    `- **Destructive**: ${destructive ? "yes" : "no"}`,
    ...note.map((line) => `- **Note**: ${line}`),
    ...warnings.map((line) => `- **Warning**: ${line}`),
  ];
  const sections = [
    `## Safe mode preview: ${action.title} (${action.id})`,
    `**NOT EXECUTED.** ${NOTE} Nothing changed.`,
    facts.join("\n"),
    Object.keys(shown.params).length > 0 && jsonBlock("Parameters", shown.params),
    ...requests.map(({ request, body }) =>
      body !== undefined && jsonBlock(all.length > 1 ? `Body of ${request}` : "Body", body)
    ),
  ];
  const structured = JSON.parse(JSON.stringify(shown));
  return { text: [sections.filter(Boolean).join("\n\n")], structured, isError: false };
}

function requestLines({ request, query }: ShownRequest): string[] {
  return [`- **Request**: \`${request}\``, ...query ? [`- **Query**: \`${query}\``] : []];
}

/** Long values give way to their size, so that the short ones beside them can still be read. */
function withinLimit(params: Args): Args {
  if (JSON.stringify(params).length <= MAX_JSON_CHARS) return params;
  const share = MAX_JSON_CHARS / Object.keys(params).length;
  return Object.fromEntries(
    Object.entries(params).map(([name, value]) => {
      const { length } = JSON.stringify(value);
      return [name, length > share ? `(${length} characters)` : value];
    }),
  );
}

function jsonBlock(heading: string, value: unknown): string {
  const json = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  return `### ${heading}\n\n\`\`\`json\n${json}\n\`\`\``;
}
