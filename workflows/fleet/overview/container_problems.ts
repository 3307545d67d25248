/** Which of an environment's containers are in trouble, and how badly. @module */

import { readableSize } from "../../../base/size.ts";
import { counted } from "../../../base/text.ts";
import { read } from "../../calls.ts";
import { cameBackLately, observe } from "../../container/restart_loop.ts";
import { exitCodeOf, isFailing, nameOf, stateOf, uptimeOf } from "../../container/status.ts";
import { ACTIVITIES, type Activity } from "../../replies/activity.ts";
import { CONTAINER, type Container, type ListedContainer } from "../../replies/container.ts";
import type { Host } from "../host.ts";

/** Worst first. */
export const SEVERITIES = ["unreachable", "down", "degraded", "ended", "doubtful"] as const;

export interface Trouble {
  severity: typeof SEVERITIES[number];
  problem: string;
}

export interface Troubles {
  /** By container ID. */
  troubles: Map<string, Trouble>;
  /** Those that were inspected on the way. */
  inspected: Container[];
}

/** By SIGINT and SIGTERM. */
const STOPPED_ON_REQUEST = [130, 143];
/** By SIGKILL: for want of memory, or after it ignored a request to stop. */
const KILLED = 137;
const MAX_INSPECTED = 60;
/** How far an exit may be from the end of the stop that caused it. */
const STOP_MS = 30_000;

export async function containerTroubles(
  host: Host,
  containers: ListedContainer[],
): Promise<Troubles> {
  const troubles = new Map<string, Trouble>();
  for (const container of containers) {
    const trouble = listedTrouble(container);
    if (trouble) troubles.set(container.id, trouble);
  }
  // A restart loop shows as running now and then. An old container that has just started is the
  // likeliest to be in one.
  const suspects = containers
    .filter((one) => !troubles.has(one.id) && (uptimeOf(one) < Infinity || wasKilled(one)))
    .sort((a, b) => a.created - b.created)
    .map((one) => ({ id: one.id, name: nameOf(one), wasKilled: wasKilled(one) }));
  if (suspects.length > MAX_INSPECTED) {
    const rest = counted(suspects.length - MAX_INSPECTED, "more container");
    host.skip(`the check for crashes of ${rest} that just started or were killed`);
  }

  let activities: Promise<Activity[] | undefined> | undefined;
  const stops = () => activities ??= host.call.attempt("activities", read(host.call, ACTIVITIES));
  const seen = await host.each(
    "the check for crashes",
    suspects.slice(0, MAX_INSPECTED),
    async (one) => {
      const { container, restarting } = await observe(
        host.call,
        () => read(host.call, CONTAINER, { containerId: one.id }),
      );
      const trouble: Trouble | undefined = restarting
        ? { severity: "down", problem: "restarting" }
        : one.wasKilled ||
            container.state.exitCode === KILLED && container.state.status === "exited"
        ? await killTrouble(container, stops)
        : startTrouble(container);
      if (trouble) troubles.set(one.id, trouble);
      return container;
    },
  );
  return { troubles, inspected: [...seen.values()] };
}

function wasKilled(container: ListedContainer): boolean {
  return container.state === "exited" && exitCodeOf(container) === KILLED;
}

function listedTrouble(container: ListedContainer): Trouble | undefined {
  const problem = stateOf(container);
  if (["paused", "created"].includes(container.state)) return { severity: "doubtful", problem };
  if (!isFailing(container) || wasKilled(container)) return;
  if (container.state === "running") return { severity: "degraded", problem };
  if (container.state !== "exited") return { severity: "down", problem };
  if (!STOPPED_ON_REQUEST.includes(exitCodeOf(container)!)) return { severity: "ended", problem };
}

function startTrouble(container: Container): Trouble | undefined {
  const { status, exitCode } = container.state;
  if (status === "exited" && exitCode && !STOPPED_ON_REQUEST.includes(exitCode)) {
    return { severity: "ended", problem: `exited, exit ${exitCode}` };
  }
  if (cameBackLately(container)) {
    return { severity: "doubtful", problem: "restarted within the last minute" };
  }
}

/** Arcane does not pass on Docker's out-of-memory flag, so it is inferred. */
async function killTrouble(
  { id, name, hostConfig, state }: Container,
  activities: () => Promise<Activity[] | undefined>,
): Promise<Trouble | undefined> {
  // After a crash, Docker would have started it again.
  if (["always", "unless-stopped"].includes(hostConfig?.restartPolicy ?? "")) return;
  if (!hostConfig?.memory || state.status !== "exited") return;
  const wasStopped = (await activities())?.some(({ type, resourceId = "", startedAt }) =>
    /^container_(stop|kill)$/.test(type) &&
    (resourceId === name || resourceId !== "" && id.startsWith(resourceId)) &&
    Math.abs(Date.parse(state.finishedAt ?? startedAt) - Date.parse(startedAt)) < STOP_MS
  );
  if (wasStopped) return;
  const limit = readableSize(hostConfig.memory);
  return {
    severity: "ended",
    problem: `exited, exit ${KILLED}, perhaps over its ${limit} of memory`,
  };
}
