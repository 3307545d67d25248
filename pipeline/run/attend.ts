/**
 * Waits for a job on behalf of its caller: passes its progress on, runs its clocks, and decides
 * what a cancel or the end of the wait means for it.
 *
 * @module
 */

import { formatDuration } from "../../base/duration.ts";
import { Failure, Refusal } from "../../base/failure.ts";
import { clip, oneLine } from "../../base/text.ts";
import { Alarm } from "../../base/waiting.ts";
import { maskText } from "../../results/mask.ts";
import type { Context, DispatcherOptions } from "../call.ts";
import { cancelled, type Job } from "./job.ts";

const MAX_PROGRESS_CHARS = 300;
/** After the first few, progress is passed on no more often than this. */
const PROGRESS_EVERY_MS = 250;
const PROGRESS_BURST = { arcane: 10, workflow: 50 };

/** With `running` and `left`, the job goes on. */
export type Parting = "ended" | "running" | "left";

export function attend(
  job: Job,
  end: Promise<unknown>,
  context: Context,
  { waitMs, actionTimeoutMs, policy }: DispatcherOptions,
): Promise<Parting> {
  const parting = Promise.withResolvers<Parting>();
  const [wait, deadline] = [new Alarm(), new Alarm()];
  const mayAnswerEarly = waitMs > 0 && context.surface !== "cli";

  function onOverdue(): void {
    const isQueued = job.blocker !== undefined || job.requestsSent === 0;
    if (isQueued && job.changesSent === 0 && !job.watches) job.stop(busy(job, waitMs));
    else if (policy.offers("activity.wait")) parting.resolve("running");
  }

  function onCancel(): void {
    if (job.changesSent === 0) return job.stop(cancelled());
    job.halt();
    parting.resolve("left");
  }

  function startClocks(): void {
    job.answerBy = performance.now() + (waitMs || actionTimeoutMs);
    if (mayAnswerEarly) wait.set(waitMs, onOverdue);
    deadline.set(actionTimeoutMs, () => job.stop(late(job, actionTimeoutMs)));
  }

  startClocks();
  job.stopClocks = () => {
    wait.clear();
    deadline.clear();
    return { [Symbol.dispose]: startClocks };
  };
  job.onProgress = progressTo(context, job);
  context.signal.addEventListener("abort", onCancel);
  if (context.signal.aborted) onCancel();
  end.then(() => {
    deadline.clear();
    parting.resolve("ended");
  });
  return parting.promise.finally(() => {
    wait.clear();
    job.stopClocks = job.onProgress = undefined;
    context.signal.removeEventListener("abort", onCancel);
  });
}

export function progressTo({ progress, caller }: Context, job: Job): Job["onProgress"] {
  if (!progress) return;
  // Each has its own share, or the lines of a pull would crowd out "rolling back".
  const freeAt = { arcane: -Infinity, workflow: -Infinity };
  return (message, from = "workflow") => {
    const now = performance.now();
    if (freeAt[from] > now) return;
    const earliest = now - PROGRESS_BURST[from] * PROGRESS_EVERY_MS;
    freeAt[from] = Math.max(freeAt[from], earliest) + PROGRESS_EVERY_MS;
    const masked = maskText(message, [...caller.client.secrets(), ...job.secrets]);
    progress(clip(oneLine(masked), MAX_PROGRESS_CHARS));
  };
}

export function busy({ action, blocker = "other requests" }: Job, waitedMs: number): Refusal {
  return new Refusal(
    "busy",
    `${action} waited ${formatDuration(waitedMs)} behind ${blocker} and was not sent. ` +
      "Try again when that work has ended.",
  );
}

function late({ action, changesSent }: Job, timeoutMs: number): Failure {
  return new Failure(
    "action_deadline",
    `${action} did not finish within ${formatDuration(timeoutMs)} (ARCANE_MCP_ACTION_TIMEOUT).` +
      (changesSent > 0 ? " Arcane may still complete it." : " Try again, or raise that limit."),
    { changed: changesSent > 0 ? "unknown" : "no" },
  );
}
