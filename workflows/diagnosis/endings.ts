/** How a container last ended. Arcane gives no restart count and no out-of-memory flag. @module */

import { lastExitOf } from "../container/restart_loop.ts";
import type { Activity } from "../replies/activity.ts";
import type { Container } from "../replies/container.ts";
import { shapeOf, soundsTroubled } from "./present.ts";
import { isKnownAs, type Observation } from "./subject.ts";

/** Docker gives a container ten seconds to stop, and Arcane thirty. */
const ONE_STOP_MS = 35_000;
const LAST_WORDS_MS = 3000;
/** Docker's longest pause before it restarts a container is a minute. */
const LONGEST_PAUSE_MS = 61_000;
const GOODBYE = /SIGTERM|SIGINT|signal 15|shutting down|graceful|\bstopping\b/i;

function restartsItself({ hostConfig }: Container): boolean {
  return !["", "no"].includes(hostConfig?.restartPolicy ?? "");
}

/** It runs, and its last end was followed by a start as quickly as a restart policy gives one. */
export function hasComeBack(container: Container): boolean {
  const { status, startedAt = "" } = container.state;
  return status === "running" && restartsItself(container) &&
    Date.parse(startedAt) - Date.parse(lastExitOf(container) ?? "") < LONGEST_PAUSE_MS;
}

/** A slow loop: its last runs ended on the same error, and this one is not yet as old as they got. */
export function keepsEnding({ inspected, log = [] }: Observation): boolean {
  if (!inspected || !hasComeBack(inspected)) return false;
  const [exit, start] = [lastExitOf(inspected)!, inspected.state.startedAt!].map(Date.parse);
  const earlier = log.filter(({ time = Infinity }) => time <= exit);
  const last = earlier.at(-1);
  if (!last?.time || exit - last.time > LAST_WORDS_MS || GOODBYE.test(last.text)) return false;
  if (!earlier.slice(-20).some(({ text }) => soundsTroubled(text))) return false;
  const before = earlier.slice(0, -1).findLast(({ text }) => shapeOf(text) === shapeOf(last.text));
  const period = before?.time ? last.time - before.time : last.period ?? 0;
  return Date.now() - start < period - (start - exit);
}

/** Exit code 137 is also what a stop leaves of a program that ignores SIGTERM. */
export function wasStopped(seen: Observation, all: Observation[], activities: Activity[]): boolean {
  const { inspected, saved, log = [] } = seen;
  if (inspected?.state.status !== "exited") return false;
  const sinceEnd = (time = ""): number =>
    Date.parse(time) - Date.parse(inspected.state.finishedAt ?? "");
  const isNear = (time?: string): boolean => Math.abs(sinceEnd(time)) < ONE_STOP_MS;
  const siblings = all.filter((one) => one !== seen && one.listed);
  const endedWithIt = ({ name, inspected: { state } = inspected }: Observation): boolean =>
    state !== inspected.state && isNear(state.finishedAt) &&
    [0, 137, 143].includes(state.exitCode ?? 0) &&
    // A job that it depends on ends first. A stop would have ended that one last.
    !(saved?.dependsOn[name] && !state.exitCode && sinceEnd(state.finishedAt) < 0);
  // With this policy, Docker would have started it again.
  return /always|unless/.test(inspected.hostConfig?.restartPolicy ?? "") ||
    log.slice(-3).some(({ text }) => GOODBYE.test(text)) ||
    activities.some(({ type, resourceId = "", startedAt }) =>
      /^container_(?:stop|kill)$/.test(type) && isKnownAs(seen, resourceId) && isNear(startedAt)
    ) ||
    siblings.every(({ listed }) => listed!.state === "exited") && siblings.some(endedWithIt);
}
