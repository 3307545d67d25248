/**
 * Step 4: in safe mode, a change is answered with the request that would have been sent.
 *
 * @module
 */

import type { ApiRequest, Body } from "../api/request.ts";
import type { Action, Args } from "../catalog/action.ts";
import { confirmNote, needsApproval } from "../catalog/approval.ts";
import { actionById } from "../catalog/catalog.ts";
import { buildRequest } from "../catalog/request/request.ts";
import { selectVariant } from "../catalog/request/variant.ts";
import { maskData } from "../results/mask.ts";
import type { Result } from "../results/result.ts";
import { clip } from "../base/text.ts";
import type { Prepared } from "./call.ts";
import { hideCredentials } from "./prepare/credentials.ts";
import { argumentsFor } from "./prepare/prepare.ts";

const MAX_JSON_CHARS = 2_000;
const NOTE = "Safe mode is on (ARCANE_MCP_SAFE_MODE or --safe-mode): " +
  "this mutating action was not sent to Arcane.";

export function preview(call: Prepared, secrets: string[]): Result {
  const { action, args } = call;
  const hide = (value: unknown): unknown => maskData(hideCredentials(action, value), secrets);
  const { method, path, query, body } = requestOf(call);
  const { environmentId: _default, ...given } = args;
  const shown = {
    safeMode: true,
    executed: false,
    destructive: needsApproval(action, args),
    action: action.id,
    params: withinLimit(hide(call.usesDefaultEnvironment ? given : args) as Args),
    request: `${method} /api${path}`,
    query: query.map(([name, value]) => queryPair(name, hide({ [name]: value }) as Args))
      .join("&") || undefined,
    body: body && clipped(hide(contentOf(body))),
    confirmNote: confirmNote(action, args),
    note: NOTE,
  };
  const facts = [
    `- **Request**: \`${shown.request}\``,
    shown.query && `- **Query**: \`${shown.query}\``,
    `- **Destructive**: ${shown.destructive ? "yes" : "no"}`,
    shown.confirmNote && `- **Note**: ${shown.confirmNote}`,
  ];
  const sections = [
    `## Safe mode preview: ${action.title} (${action.id})`,
    `**NOT EXECUTED.** ${NOTE} Nothing changed.`,
    facts.filter(Boolean).join("\n"),
    Object.keys(shown.params).length > 0 && jsonBlock("Parameters", shown.params),
    shown.body !== undefined && jsonBlock("Body", shown.body),
  ];
  const structured = JSON.parse(JSON.stringify(shown));
  return { text: [sections.filter(Boolean).join("\n\n")], structured, isError: false };
}

/** A workflow makes no inner call here, so only the route of the change that it ends in is known. */
function requestOf({ action, args, variant, versions }: Prepared): ApiRequest {
  if (variant) return buildRequest(action, variant, args, versions);
  const change = action.workflow!.needs.map((id) => actionById(id) as Action)
    .findLast(({ kind }) => kind !== "read")!;
  const route = selectVariant(change, versions)!;
  return { ...buildRequest(change, route, argumentsFor(change, args), versions), body: undefined };
}

function contentOf(body: Body): unknown {
  if (body.kind === "json") return body.value;
  if (body.kind === "chunked") return { ...body.value, file: body.file };
  return { ...body.parts, ...body.file && { [body.file.part]: body.file.name } };
}

function queryPair(name: string, hidden: Args): string {
  return `${name}=${encodeURIComponent(String(hidden[name]))}`;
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

function clipped(value: unknown): unknown {
  const json = JSON.stringify(value);
  return json.length > MAX_JSON_CHARS ? clip(json, MAX_JSON_CHARS) : value;
}

function jsonBlock(heading: string, value: unknown): string {
  const json = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  return `### ${heading}\n\n\`\`\`json\n${json}\n\`\`\``;
}
