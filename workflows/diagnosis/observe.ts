/** Inspects containers and reads their logs, once each unless a restart loop has to be caught. @module */

import { unfolded } from "../../api/live/log_fold.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { nextPoll, tryFind } from "../calls.ts";
import { cameBackLately, lastExitOf } from "../container/restart_loop.ts";
import type { Activity } from "../replies/activity.ts";
import { CONTAINER, type Container } from "../replies/container.ts";
import { CONTAINER_LOG } from "../replies/log.ts";
import type { LogLine } from "./present.ts";
import { containerOf, type Observation } from "./subject.ts";

const LOG_LINES = 150;
const LOOKS = 3;
/** Docker gives a container ten seconds to stop, and Arcane thirty. */
const ONE_STOP_MS = 35_000;
const STOPS = ["container_stop", "container_kill", "project_down"];
const GOODBYE = /SIGTERM|SIGINT|signal 15|shutting down|graceful|\bstopping\b/i;

export async function inspect(call: WorkflowCall, seen: Observation): Promise<void> {
  seen.inspected ??= await tryFind(call, CONTAINER, { containerId: containerOf(seen)!.id });
  call.hide(secretsIn(seen.inspected));
}

export async function readLog(call: WorkflowCall, seen: Observation): Promise<void> {
  if ((seen.inspected?.state.status ?? seen.listed?.state) === "created") return;
  const log = await tryFind(call, CONTAINER_LOG, {
    containerId: containerOf(seen)!.id,
    tail: LOG_LINES,
  });
  seen.log = log && linesOf(log.lines);
  seen.loops ||= keepsEnding(seen);
}

export function linesOf(folded: string[]): LogLine[] {
  return unfolded(folded).map(({ text, time, count }) => (
    { text, time: time ? Date.parse(time) : undefined, count }
  ));
}

/** A container that is between two crashes shows as running. */
export function mayLoop({ inspected, loops }: Observation): boolean {
  return !loops && inspected !== undefined && restartsItself(inspected) &&
    cameBackLately(inspected);
}

function restartsItself({ hostConfig }: Container): boolean {
  return !["", "no"].includes(hostConfig?.restartPolicy ?? "");
}

export async function catchLoops(call: WorkflowCall, suspects: Observation[]): Promise<void> {
  for (let look = 0; look < LOOKS && suspects.some(mayLoop); look++) {
    await nextPoll(call);
    await Promise.all(
      suspects.filter(mayLoop).map(async (seen) => {
        const { id, state } = seen.inspected!;
        const later = await tryFind(call, CONTAINER, { containerId: id });
        seen.loops = later?.state.status === "running" && later.state.startedAt !== state.startedAt;
        // The log was read for the earlier start.
        if (later?.state.status !== "running") seen.inspected = later ?? seen.inspected;
      }),
    );
  }
}

/** A slow loop: the last runs ended on the same line, and this one is not yet older than they got. */
function keepsEnding({ inspected, log = [] }: Observation): boolean {
  if (inspected?.state.status !== "running" || !restartsItself(inspected)) return false;
  const [exit, start] = [lastExitOf(inspected), inspected.state.startedAt].map((at) =>
    Date.parse(at ?? "")
  );
  const earlier = log.filter(({ time = Infinity }) => time <= exit);
  const last = earlier.at(-1);
  if (!last?.time || exit - last.time > 3000 || GOODBYE.test(last.text)) return false;
  const shapeOf = (text: string): string => text.replace(/\d+/g, "0");
  const before = earlier.slice(0, -1).findLast(({ text }) => shapeOf(text) === shapeOf(last.text));
  const period = before?.time ? last.time - before.time : last.period ?? 0;
  return Date.now() - start < period - (start - exit);
}

/** Exit code 137 is also what a stop leaves of a program that ignores SIGTERM. */
export function wasStopped(seen: Observation, all: Observation[], activities: Activity[]): boolean {
  const { inspected, log = [] } = seen;
  if (inspected?.state.status !== "exited") return false;
  const isNear = (time = "", within = ONE_STOP_MS): boolean =>
    Math.abs(Date.parse(time) - Date.parse(inspected.state.finishedAt ?? "")) < within;
  const others = all.filter((one) => one !== seen).flatMap(({ inspected }) =>
    inspected?.state ?? []
  );
  // Docker would have started it again.
  return /always|unless/.test(inspected.hostConfig?.restartPolicy ?? "") ||
    log.slice(-3).some(({ text }) => GOODBYE.test(text)) ||
    activities.some(({ type, startedAt }) => STOPS.includes(type) && isNear(startedAt)) ||
    others.every(({ status }) => status === "exited") &&
      others.some(({ finishedAt, exitCode = 0 }) =>
        isNear(finishedAt) && [0, 137, 143].includes(exitCode)
      );
}
