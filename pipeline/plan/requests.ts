/** The requests of a plan as they would be sent, with credentials hidden. @module */

import type { Body } from "../../api/request.ts";
import { Refusal, type Step } from "../../base/failure.ts";
import { clip } from "../../base/text.ts";
import type { Action, Args } from "../../catalog/action.ts";
import { buildRequest } from "../../catalog/request/request.ts";
import { maskData } from "../../results/mask.ts";
import type { Prepared, Scope } from "../call.ts";
import { hideCredentials } from "../prepare/credentials.ts";
import { gate } from "../prepare/gate.ts";

export const MAX_JSON_CHARS = 2_000;

export interface ShownRequest {
  action: string;
  request: string;
  query?: string;
  body?: unknown;
}

/** A step's arguments are not validated, since some are known only once earlier steps have run. */
export async function showRequests(
  call: Prepared,
  steps: Step[],
  scope: Scope,
): Promise<ShownRequest[]> {
  if (call.operation) return [showRequest(call.operation, scope)];
  const shown: ShownRequest[] = [];
  for (const { action: id, params } of steps) {
    try {
      const action = scope.options.policy.require(id);
      const args = { environmentId: call.args.environmentId, ...params };
      const isOwn = action === call.action && args.environmentId === call.args.environmentId;
      const { variant, versions } = isOwn
        ? call
        : await gate(action, args.environmentId as string | undefined, scope);
      shown.push(showRequest({ action, variant, args, versions }, scope));
    } catch (error) {
      // A step that the server withholds would not be sent.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return shown;
}

export function masked<T>(action: Action, value: T, { job, context }: Scope): T {
  const known = [...context.caller.client.secrets(), ...job.secrets];
  return maskData(hideCredentials(action, value), known) as T;
}

export function showRequest(
  { action, variant, args, versions }: Pick<Prepared, "action" | "variant" | "args" | "versions">,
  scope: Scope,
): ShownRequest {
  const { method, path, query, body } = buildRequest(action, variant!, args, versions);
  const pair = ([name, value]: [string, string]): string =>
    `${name}=${encodeURIComponent(masked(action, { [name]: value }, scope)[name])}`;
  return {
    action: action.id,
    request: `${method} /api${path}`,
    query: query.map(pair).join("&") || undefined,
    body: body && clipped(masked(action, contentOf(body), scope)),
  };
}

function contentOf(body: Body): unknown {
  if (body.kind === "json") return body.value;
  if (body.kind === "chunked") return { ...body.value, file: body.file } satisfies Args;
  return { ...body.parts, ...body.file && { [body.file.part]: body.file.name } };
}

function clipped(value: unknown): unknown {
  const json = JSON.stringify(value);
  return json.length > MAX_JSON_CHARS ? clip(json, MAX_JSON_CHARS) : value;
}
