/**
 * Gives the putting back of what a job took down its own time, so that a cancel, a deadline or the
 * server's stop leaves nothing down.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { abortable, Alarm } from "../../base/waiting.ts";
import type { Scope } from "../call.ts";

const OWN_TIME_MS = 60_000;
/** A start that overtakes the stop before it would be undone by that stop. */
const SETTLE_MS = 25_000;

export async function putBack<T>(scope: Scope, work: (scope: Scope) => Promise<T>): Promise<T> {
  const { job } = scope;
  const [limit, patience] = [new AbortController(), new AbortController()];
  using ownTime = new Alarm();
  const startClock = (): void =>
    ownTime.set(OWN_TIME_MS, () => {
      const message = "Time ran out while what had been taken down was being put back.";
      limit.abort(new Failure("action_deadline", message, { changed: "unknown" }));
    });
  if (job.signal.aborted) startClock();
  job.signal.addEventListener("abort", startClock);
  try {
    using settling = new Alarm();
    settling.set(SETTLE_MS, () => patience.abort());
    await abortable(job.settled(), patience.signal).catch(() => {});
    return await work({ ...scope, signal: limit.signal, isPuttingBack: true });
  } finally {
    job.signal.removeEventListener("abort", startClock);
  }
}
