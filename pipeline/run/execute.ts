/**
 * Sends an action's request, or runs its workflow. A workflow's inner calls get the policy, the
 * gate, validation and the approval rules, and share the outer call's lock and deadline.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Reply } from "../../api/request.ts";
import type { Args } from "../../catalog/action.ts";
import { needsApproval } from "../../catalog/approval.ts";
import { buildRequest } from "../../catalog/request/request.ts";
import { hideKnown, lineMasker } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import type { Prepared, Scope } from "../call.ts";
import { followed } from "./followed.ts";
import { argumentsFor, prepare } from "../prepare/prepare.ts";
import type { InnerOptions, WorkflowCall } from "../workflow.ts";

/** What one call has done so far, inner calls included. */
export interface Work {
  approved: boolean;
  requestsSent: number;
  changesSent: number;
  changesMade: number;
  /** When the latest change was sent. */
  sentAt?: number;
  onActivity(activityId: string): void;
  onProgress(message: string): void;
}

export async function execute(call: Prepared, scope: Scope, work: Work): Promise<Output> {
  if (!call.action.workflow) return await send(call, scope, work);
  /** What is said of each part that was skipped, and the reason of its failure. */
  const skipped = new Map<string, string>();
  const run: WorkflowCall["run"] = (id, args = {}, options = {}) =>
    withinTime(scope, options, async (inner) => {
      const part = await prepareInner(call, id, args, inner, work);
      const output = part.variant
        ? await send(part, inner, work, options.secrets)
        : await execute(part, inner, work);
      return options.shape ? { ...output, data: options.shape(id, output.data) } : output;
    });
  const output = await scope.options.workflows[call.action.id]({
    args: call.args,
    signal: scope.signal,
    redact: scope.options.redact,
    send: (args = call.args, options = {}) =>
      withinTime(scope, options, (inner) => send({ ...call, args }, inner, work, options.secrets)),
    run,
    attempt: (id, args, options) =>
      run(id, args, options).catch((error) => {
        if (!(error instanceof Failure) || scope.signal.aborted) throw error;
        skipped.set(`Skipped ${id}: ${error.message}`, error.reason);
        return undefined;
      }),
    progress: work.onProgress,
    waitingOn: work.onActivity,
    followed: (activityId) => followed(scope.context.caller, activityId),
  }).catch((error) => {
    if (!(error instanceof Failure) || skipped.size === 0) throw error;
    const others = skipped.keys().filter((note) => skipped.get(note) !== error.reason);
    throw error.with({ message: [error.message, ...others].join("\n") });
  });
  return { ...output, warnings: [...output.warnings ?? [], ...skipped.keys()] };
}

async function prepareInner(
  { action: outer, args: outerArgs }: Prepared,
  id: string,
  args: Args,
  scope: Scope,
  work: Work,
): Promise<Prepared> {
  const { needs, uses } = outer.workflow!;
  if (!needs.includes(id) && !uses.includes(id)) {
    throw new Error(`${outer.id} does not declare its call of ${id}`);
  }
  const action = scope.options.policy.require(id);
  if (outer.kind === "read" && action.kind !== "read") {
    throw new Error(`${outer.id} is a read, and ${id} is not`);
  }
  // A workflow acts on what it reads, so no list of its own is cut to the default page.
  const whole = action.variants.some(({ paging }) => paging) ? { limit: -1 } : {};
  const environment = argumentsFor(action, { environmentId: outerArgs.environmentId });
  const call = await prepare(action, { ...environment, ...whole, ...args }, scope);
  if (needsApproval(action, call.args) && !work.approved) {
    throw new Refusal("needs_confirmation", `${outer.id} was not approved to run ${id}.`);
  }
  return call;
}

async function send(
  { action, variant, args, versions }: Prepared,
  { options, context: { caller: { client } }, signal }: Scope,
  work: Work,
  secrets: string[] = [],
): Promise<Reply> {
  const request = buildRequest(action, variant!, args, versions);
  const reply = await client.send(request, {
    signal,
    onSent() {
      work.requestsSent++;
      if (!request.mutates) return;
      work.changesSent++;
      work.sentAt = Date.now();
    },
    onActivity: work.onActivity,
    onProgress: work.onProgress,
    maskLine: request.live &&
      (options.redact
        ? lineMasker([...client.secrets(), ...secrets])
        : (line: string): string => hideKnown(line, client.secrets())),
  });
  if (request.mutates) work.changesMade++;
  return reply;
}

async function withinTime<T>(
  scope: Scope,
  { timeoutMs }: InnerOptions,
  part: (scope: Scope) => Promise<T>,
): Promise<T> {
  if (timeoutMs === undefined) return await part(scope);
  const limit = new AbortController();
  const late = new Failure("request_timeout", `No answer within ${timeoutMs / 1000} s.`);
  const timer = setTimeout(() => limit.abort(late), timeoutMs);
  try {
    return await part({ ...scope, signal: AbortSignal.any([scope.signal, limit.signal]) });
  } finally {
    clearTimeout(timer);
  }
}
