/**
 * Watches containers that have just been started. Arcane reports success as soon as they run,
 * which says nothing of the next few seconds. Each look is one list, however many are watched.
 *
 * Callers need `container.list`, `container.get` and `container.logs` in their `uses`.
 *
 * @module
 */

import { Failure, type Step } from "../../base/failure.ts";
import { clip } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { findContainer } from "../container/neighbours.ts";
import { startedAgain } from "../container/restart_loop.ts";
import { healthOf, isFailing, nameOf, stateOf, uptimeOf } from "../container/status.ts";
import { endOfLog } from "../logs/logs.ts";
import {
  CONTAINER,
  type Container,
  CONTAINERS,
  type ListedContainer,
} from "../replies/container.ts";
import { atMost } from "../wording.ts";
import { restartedBetween } from "./restarts.ts";

const STEADY_SECONDS = 6;
/** How long a first health check is waited for, unless the watch is longer. */
const PENDING_SECONDS = 12;
const DEFAULT_CHECK_SECONDS = 30;
const LONGEST_CHECK_SECONDS = 60;
/** Up to this many are also inspected before and after, which misses no restart. */
const INSPECTED = 3;
const EXPLAINED = 3;
const LOG_LINES = 10;
const MAX_LINE_CHARS = 400;
const LISTED_STATES = 12;

export interface Target {
  /** Its ID, the start of that, or its name. Absent for a service that has no container. */
  containerId?: string;
  /** What results call it, such as its service. By default, the container's name. */
  name?: string;
  /** It ran before and was left alone, so it is looked at but not waited for. */
  isUntouched?: boolean;
  /** It was failing before. Its record says so still, but it does not end the watch. */
  wasFailing?: boolean;
  /** It is no one-off, so it fails by ending, even with exit code 0. */
  mustRun?: boolean;
  /** Docker deletes it when it exits, so that it is gone is no failure. */
  removesItself?: boolean;
}

export interface Watched {
  name: string;
  /** Such as `running, healthy`, `exited, exit 0` or `crashed, and Docker restarted it`. */
  state: string;
  failed: boolean;
  target: Target;
  container?: ListedContainer;
  /** The end of its log, and what its health check said. Only for the first few that failed. */
  log?: string[];
  healthCheck?: string;
}

export interface Watch {
  /** In the order of the targets. */
  containers: Watched[];
  /** Whether one failed that was not failing before. */
  failed: boolean;
  /** How long they were watched. */
  seconds: number;
  warnings: string[];
}

/**
 * Ends when one has failed or all have stayed up for `seconds`: by default `watchSeconds`, or 6.
 * Undefined when the containers can't be listed.
 */
export async function watchContainers(
  call: WorkflowCall,
  targets: Target[],
  seconds = call.args.watchSeconds as number | undefined,
): Promise<Watch | undefined> {
  const first = await tryRead(call, CONTAINERS);
  if (!first) return undefined;
  const began = performance.now();
  const elapsed = (): number => (performance.now() - began) / 1000;
  const crashed = new Set<string>();
  let list = first;
  let states = statesOf(targets, list, crashed);

  const started = states.filter(({ target, container }) =>
    !target.isUntouched && container?.state !== "exited" &&
    (seconds !== undefined || container?.state !== "running" ||
      uptimeOf(container) < STEADY_SECONDS)
  );
  const steady = started.length ? seconds ?? STEADY_SECONDS : 0;
  const stale = states.filter(hasOldHealth);
  const patience = stale.length && seconds !== 0 ? await nextCheckIn(call, stale) : 0;
  const isDecided = (): boolean =>
    states.some((one) =>
      isBlamed(one) && !(stale.some(({ target }) => target === one.target) && isUnhealthy(one)) &&
      // The first list can be from before the start.
      !(list === first && (one.container?.state ?? "created") === "created" &&
        one.target.containerId)
    );
  const end = (): number =>
    Math.max(
      steady,
      states.some(awaitsHealth) && seconds !== 0 ? PENDING_SECONDS : 0,
      states.some(isBlamed) ? Math.max(patience, list === first ? 1 : 0) : 0,
    );

  const few = started.length <= INSPECTED && steady > 0 && !isDecided() ? started : [];
  const atFirst = await inspectAll(call, few);
  for (let gap = 1; !isDecided() && elapsed() < end(); gap++) {
    call.progress("Watching that what was started stays up");
    const longest = Math.max(3, end() / 10);
    await call.wait(1000 * Math.min(gap, longest, end() - elapsed()));
    const previous = list;
    const next = await tryRead(call, CONTAINERS);
    if (!next) return undefined;
    list = next;
    for (const earlier of [first, previous]) {
      for (const id of restartedBetween(earlier, list)) crashed.add(id);
    }
    states = statesOf(targets, list, crashed);
  }
  const watched = Math.round(elapsed());

  if (!states.some(isBlamed)) {
    for (const [id, last] of await inspectAll(call, few)) {
      const before = atFirst.get(id);
      const ranBefore = before?.state.status === "running";
      if (last.state.status === "restarting" || (ranBefore && startedAgain(before, last))) {
        crashed.add(id);
      }
    }
    states = statesOf(targets, list, crashed);
  }
  await explain(call, states.filter(isBlamed));
  const failed = states.some(isBlamed);
  return { containers: states, failed, seconds: watched, warnings: warningsOf(states) };
}

/** The containers as they are now, with the logs of those that have failed. `fallen` names one that was seen to fail, and may be back. */
export async function lookAt(
  call: WorkflowCall,
  targets: Target[],
  fallen?: string,
): Promise<Watch | undefined> {
  const list = await tryRead(call, CONTAINERS);
  if (!list) return undefined;
  const containers = statesOf(
    targets,
    list,
    new Set(list.filter((one) => nameOf(one) === fallen).map(({ id }) => id)),
  );
  await explain(call, containers.filter(isBlamed));
  return { containers, failed: containers.some(isBlamed), seconds: 0, warnings: [] };
}

/** The error for a watch that failed. `verdict` is its first sentence. */
export function watchFailure(call: WorkflowCall, { containers }: Watch, verdict: string): Failure {
  const worstFirst = containers.toSorted((a, b) => Number(b.failed) - Number(a.failed));
  const states = atMost(LISTED_STATES, worstFirst.map(({ name, state }) => `${name} - ${state}`));
  const broken = containers.find((one) => isBlamed(one) && one.container)?.container;
  const { environmentId } = call.args;
  const next: Step[] = broken
    ? [{ action: "container.diagnose", params: { containerId: nameOf(broken), environmentId } }]
    : [];
  const logs = containers.flatMap(({ container, log, healthCheck }) =>
    container && (log?.length || healthCheck)
      ? [{ container: nameOf(container), healthCheck, lines: log }]
      : []
  );
  return new Failure("service_failed", `${verdict} ${states.join("; ")}.`, {
    changed: "partly",
    next,
    data: logs.length ? { logs } : undefined,
  });
}

function statesOf(targets: Target[], list: ListedContainer[], crashed: Set<string>): Watched[] {
  return targets.map((target) => {
    const container = target.containerId ? findContainer(list, target.containerId) : undefined;
    const name = target.name ?? (container ? nameOf(container) : target.containerId ?? "");
    if (!container) {
      const state = target.removesItself ? "ended, and was removed" : "has no container";
      return { name, target, state, failed: !target.removesItself };
    }
    const failed = (target.mustRun && container.state === "exited") || isFailing(container) ||
      ["created", "paused"].includes(container.state);
    if (failed || !crashed.has(container.id)) {
      return { name, target, container, state: stateOf(container), failed };
    }
    return { name, target, container, state: "crashed, and Docker restarted it", failed: true };
  });
}

function isBlamed({ failed, target }: Watched): boolean {
  return failed && !target.wasFailing;
}

function isUnhealthy({ container }: Watched): boolean {
  return container?.state === "running" && healthOf(container) === "unhealthy";
}

function awaitsHealth({ container }: Watched): boolean {
  return container !== undefined && healthOf(container) === "starting";
}

/** Its last check may be from before the start that mended what it depends on. */
function hasOldHealth(one: Watched): boolean {
  if (!isBlamed(one) || !isUnhealthy(one)) return false;
  return one.target.isUntouched || uptimeOf(one.container!) === Infinity;
}

/** The seconds within which each of these is checked again, with what it depends on up. */
async function nextCheckIn(call: WorkflowCall, stale: Watched[]): Promise<number> {
  const inspected = await inspectAll(call, stale.slice(0, INSPECTED));
  const intervals = [...inspected.values()].map(({ config }) =>
    (config?.healthcheck?.interval ?? 0) / 1e9 || DEFAULT_CHECK_SECONDS
  );
  const longest = intervals.length ? Math.max(...intervals) : DEFAULT_CHECK_SECONDS;
  return STEADY_SECONDS + Math.min(longest, LONGEST_CHECK_SECONDS);
}

/** Those that can be inspected. The list has the last word on the others. */
async function inspectAll(call: WorkflowCall, some: Watched[]): Promise<Map<string, Container>> {
  const ids = some.flatMap(({ container }) => container?.id ?? []);
  const all = await Promise.all(
    ids.map((containerId) => outcomeOf(call, read(call, CONTAINER, { containerId }))),
  );
  return new Map(all.flatMap((one, index) => one instanceof Failure ? [] : [[ids[index], one]]));
}

async function explain(call: WorkflowCall, failed: Watched[]): Promise<void> {
  const ran = failed.filter(({ container }) => container && container.state !== "created");
  await Promise.all(
    ran.slice(0, EXPLAINED).map(async (one) => {
      const { id } = one.container!;
      const [lines, inspected] = await Promise.all([
        endOfLog(call, id, LOG_LINES),
        inspectAll(call, isUnhealthy(one) ? [one] : []),
      ]);
      const said = inspected.get(id)?.state.health?.log.at(-1)?.output?.trim();
      one.log = lines?.map((line) => clip(line, MAX_LINE_CHARS));
      one.healthCheck = said ? clip(said, MAX_LINE_CHARS) : undefined;
    }),
  );
}

function warningsOf(states: Watched[]): string[] {
  return states.flatMap((one) => {
    if (awaitsHealth(one)) return `${one.name} has not passed its health check yet.`;
    if (one.failed && one.target.wasFailing) return `${one.name} was failing before, and still is.`;
    const isGone = !one.container && one.target.removesItself;
    return isGone ? `${one.name} ended and was removed, so its exit code is not known.` : [];
  });
}
