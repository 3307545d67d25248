/**
 * Step 5: runs the action under its lock and its deadline, and decides when to stop waiting.
 *
 * Arcane finishes a change whether or not anybody listens. So once one is sent, neither a cancel
 * nor a `running` answer ends the work here: its lock, deadline and after-check go on.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import { pause } from "../../base/waiting.ts";
import { maskText } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { oneLine } from "../../base/text.ts";
import { findActivity } from "./activity_lookup.ts";
import type { Prepared, Scope } from "../call.ts";
import { secretsOfCall } from "../prepare/credentials.ts";
import { withoutEchoes } from "./echoes.ts";
import { execute, type Work } from "./execute.ts";
import { follow } from "./followed.ts";
import type { Locks } from "./locks.ts";

const MAX_PROGRESS_CHARS = 300;
const ANSWERED = cancelled();

export type Ran =
  | { output: Output }
  /** `verdict` is absent for a read, which is dropped when its caller stops waiting. */
  | { activityId: string; verdict?: Promise<Output> };

/** `preparedInMs` has already been spent of the time that the client waits. */
export function run(
  call: Prepared,
  { approved, preparedInMs }: { approved: boolean; preparedInMs: number },
  locks: Locks,
  scope: Scope,
): Promise<Ran> {
  const { options, context } = scope;
  const isRead = call.action.kind === "read";
  const answer = Promise.withResolvers<Ran>();
  const [stop, answered] = [new AbortController(), new AbortController()];
  let activityId: string | undefined;
  let carried: string[] | undefined;
  let isOverdue = false;

  const work: Work = {
    approved,
    requestsSent: 0,
    changesSent: 0,
    changesMade: 0,
    onActivity(id) {
      activityId = id;
      if (!isRead) queueMicrotask(() => follow(context.caller, id, verdict));
      if (isOverdue) queueMicrotask(stopWaiting);
    },
    onProgress(message) {
      if (answered.signal.aborted || !context.progress) return;
      carried ??= secretsOfCall(call.action, call.args);
      const masked = maskText(message, [...context.caller.client.secrets(), ...carried]);
      context.progress(oneLine(masked).slice(0, MAX_PROGRESS_CHARS));
    },
  };
  const verdict = finish(call, locks, work, stop, scope);

  function stopWaiting(): void {
    isOverdue = true;
    if (activityId) {
      answer.resolve({ activityId, verdict: isRead ? undefined : verdict });
      if (isRead) stop.abort(cancelled());
    } else if (work.requestsSent === 0) stop.abort(busy(call, options.waitMs));
    else if (!isRead) lookForActivity();
  }

  /** A workflow may still be reading, so this goes on until its change has been sent. */
  async function lookForActivity(): Promise<void> {
    const { signal } = answered;
    while (work.sentAt === undefined && !signal.aborted) await pause(1000, signal).catch(() => {});
    const found = await findActivity(call, work.sentAt!, { ...scope, signal });
    if (found && !activityId) work.onActivity(found);
  }

  function onCancel(): void {
    if (work.changesSent === 0) return stop.abort(cancelled());
    const message = `The caller stopped waiting, but Arcane is still running ${call.action.id}.`;
    answer.reject(new Failure("cancelled", message, { changed: "unknown", activityId }));
  }

  const waits = options.waitMs > 0 && context.surface !== "cli";
  const waitMs = Math.max(options.waitMs - preparedInMs, options.waitMs / 2);
  const waitTimer = waits ? setTimeout(stopWaiting, waitMs) : undefined;
  context.signal.addEventListener("abort", onCancel);
  if (context.signal.aborted) onCancel();
  verdict.then((output) => answer.resolve({ output }), answer.reject);
  return answer.promise.finally(() => {
    answered.abort(ANSWERED);
    clearTimeout(waitTimer);
    context.signal.removeEventListener("abort", onCancel);
  });
}

/** The whole of the work, however long its caller waits. */
async function finish(
  call: Prepared,
  locks: Locks,
  work: Work,
  stop: AbortController,
  scope: Scope,
): Promise<Output> {
  const { signal } = stop;
  const { actionTimeoutMs } = scope.options;
  const deadline = setTimeout(() => stop.abort(late(call, work, actionTimeoutMs)), actionTimeoutMs);
  const stopped = new Promise<never>((_, reject) => signal.onabort = () => reject(signal.reason));
  const hold = locks.claim(call);
  try {
    await Promise.race([stopped, hold?.granted]);
    return await Promise.race([stopped, execute(call, { ...scope, signal }, work)]);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // A part that failed before it changed anything can't know of the parts before it.
    const changed = error.changed === "no" && work.changesMade > 0 ? "partly" : error.changed;
    throw await withoutEchoes(error.with({ changed }), call, scope);
  } finally {
    clearTimeout(deadline);
    hold?.release();
  }
}

export function cancelled(): Failure {
  return new Failure("cancelled", "The client cancelled the call.");
}

function busy({ action }: Prepared, waitMs: number): Refusal {
  return new Refusal(
    "busy",
    `${action.id} waited ${duration(waitMs)} (ARCANE_MCP_WAIT) behind other work and was not ` +
      "sent. Try again when that work has ended.",
  );
}

function late({ action }: Prepared, { changesSent }: Work, timeoutMs: number): Failure {
  return new Failure(
    "action_deadline",
    `${action.id} did not finish within ${duration(timeoutMs)} (ARCANE_MCP_ACTION_TIMEOUT).` +
      (changesSent > 0 ? " Arcane may still complete it." : " Try again, or raise that limit."),
    { changed: changesSent > 0 ? "unknown" : "no" },
  );
}

function duration(ms: number): string {
  if (ms % 60_000 === 0) return `${ms / 60_000}m`;
  return ms % 1_000 === 0 ? `${ms / 1_000}s` : `${ms}ms`;
}
