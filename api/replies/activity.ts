/** Follows an activity, Arcane's record of long work, to its end. */

import { Failure } from "../../base/failure.ts";
import { isPlainRefusal, reported } from "../errors/http_errors.ts";
import { type Fields, fieldsOf, textOf } from "../../base/json.ts";
import { outcomeUnknown } from "../errors/network_errors.ts";
import { pause } from "../../base/waiting.ts";
import { type Exchange, get, type Outgoing } from "../http/exchange.ts";
import type { SendOptions } from "../request.ts";

const POLL_MS = 1000;
/** Enough to sit out a restart of Arcane. */
const TOLERATED_FAILURES = 5;
/** Asking again can't cure these. */
const LASTING = ["unauthorized", "forbidden", "not_found", "no_route"];

interface Following extends Pick<SendOptions, "signal" | "onProgress"> {
  /** How many polls in a row may show no change before the work is given up for lost. */
  patience?: number;
}

/**
 * Calls `read`, which gives the `data` of the activity's GET, until the activity ends. Gives the
 * activity if it succeeded, and throws otherwise.
 */
export async function followActivity(
  activityId: string,
  read: () => Promise<unknown>,
  { signal, onProgress, patience = Infinity }: Following,
): Promise<Fields> {
  let told: string | undefined;
  let seen = "";
  let unchanged = 0;
  for (let failures = 0;; await pause(POLL_MS, signal)) {
    let activity: Fields;
    try {
      activity = activityIn(await read());
      failures = 0;
    } catch (error) {
      if (signal.aborted || !(error instanceof Failure)) throw error;
      if (!LASTING.includes(error.reason) && ++failures < TOLERATED_FAILURES) continue;
      throw outcomeUnknown(`The work started, but its end can't be read. ${error.message}`, {
        activityId,
      });
    }
    if (!isUnderWay(activity)) return verdictOf(activityId, activity);
    const state = JSON.stringify(activity);
    unchanged = state === seen ? unchanged + 1 : 0;
    seen = state;
    if (unchanged >= patience) {
      const what = "The connection to the work was lost, and its activity has not moved since: " +
        "Arcane or the environment's agent may have restarted.";
      throw outcomeUnknown(what, { activityId });
    }
    const step = [activity.latestMessage, activity.step, activity.status].map(textOf).find(Boolean);
    if (step && step !== told) onProgress?.(step);
    told = step;
  }
}

/** The read of an activity that `about` started. */
export function activityGet(exchange: Exchange, about: Outgoing, id: string): Outgoing {
  const environment = about.environment ?? exchange.localEnvironment();
  return get(`${environment.path}/activities/${encodeURIComponent(id)}`, environment);
}

export function activityIn(data: unknown): Fields {
  return fieldsOf(fieldsOf(data).activity ?? data);
}

export function isUnderWay({ status }: Fields): boolean {
  return status === "queued" || status === "running";
}

export function verdictOf(activityId: string, activity: Fields): Fields {
  const { status, error, latestMessage } = activity;
  if (status === "success") return activity;
  const details = { activityId, changed: "unknown" } as const;
  if (status === "cancelled") {
    const message = "The work was cancelled in Arcane. What it had done by then stays.";
    throw new Failure("activity_cancelled", message, details);
  }
  if (status !== "failed") {
    throw outcomeUnknown(`The activity has the status ${JSON.stringify(status)}.`, details);
  }
  const said = textOf(error) ?? textOf(latestMessage) ?? "the work failed";
  throw reported(said, isPlainRefusal(said) ? "partly" : "unknown").with({ activityId });
}
