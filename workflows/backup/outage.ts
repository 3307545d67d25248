/**
 * Stops containers for work on their volumes, and starts them again whatever becomes of that work.
 * They are never removed, so each keeps its anonymous volumes and its image.
 *
 * Callers need `container.stop`, `start`, `list`, `get` and `logs` in their `uses`.
 *
 * @module
 */

import { Failure, Refusal, type Step } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll, outcomeOf, read, tryRead } from "../calls.ts";
import {
  exitCodeOf,
  isAlive,
  isArcane,
  isFailing,
  nameOf,
  PROJECT_LABEL,
  SERVICE_LABEL,
  SWARM_SERVICE_LABEL,
} from "../container/status.ts";
import { dependantsOf } from "../container/neighbours.ts";
import { isInternal } from "../storage/kinds.ts";
import { watchContainers, watchFailure } from "../deploy/watch.ts";
import { CONTAINER, CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { atMost } from "../wording.ts";
import { patiently } from "./patience.ts";

export const ONE_OFF_LABEL = "com.docker.compose.oneoff";
const DEPENDS_LABEL = "com.docker.compose.depends_on";

/** Arcane gives a container 30 s to stop. */
const STOPPING = { timeoutMs: 90_000 };
const KILLED = 137;
const HEALTH_WAIT_MS = 120_000;
/** After the call's deadline, all of the putting back has a minute. */
const LATE_HEALTH_WAIT_MS = 15_000;

export interface Outage {
  /** In the order of starting. Those of one round don't depend on each other. */
  rounds: ListedContainer[][];
  note: string[];
  stops: Step[];
  starts: Step[];
}

export function writesTo({ mounts }: ListedContainer, volumes: string[]): boolean {
  return mounts.some(({ name, rw }) => rw && name !== undefined && volumes.includes(name));
}

/** The running ones that `isWanted` picks, and all that depend on them. Refuses a stop that is for good. */
export async function planOutage(
  call: WorkflowCall,
  all: ListedContainer[],
  isWanted: (container: ListedContainer) => boolean,
): Promise<Outage> {
  const alive = all.filter((one) => isAlive(one) && !isInternal(one)).toSorted((a, b) =>
    nameOf(a).localeCompare(nameOf(b))
  );
  const chosen = new Set(alive.filter(isWanted));
  for (const container of chosen) {
    for (const other of dependantsOf(container, alive)) chosen.add(other);
  }
  await Promise.all([...chosen].map((container) => refuseLastingStop(call, container)));
  const rounds = inRounds([...chosen]);
  const names = rounds.flat().map(nameOf);
  const steps = (action: Step["action"]): Step[] =>
    names.map((containerId) => ({ action, params: { containerId } }));
  return {
    rounds,
    note: names.length ? [`Stops ${atMost(20, names).join(", ")}.`] : [],
    stops: steps("container.stop").reverse(),
    starts: steps("container.start"),
  };
}

function awaitsHealthOf(
  { labels: own = {} }: ListedContainer,
  { labels = {} }: ListedContainer,
): boolean {
  return own[PROJECT_LABEL] === labels[PROJECT_LABEL] &&
    (own[DEPENDS_LABEL] ?? "").split(",")
      .some((entry) => entry.startsWith(`${labels[SERVICE_LABEL]}:service_healthy`));
}

function inRounds(containers: ListedContainer[]): ListedContainer[][] {
  if (!containers.length) return [];
  const waiting = containers.flatMap((one) => dependantsOf(one, containers));
  const free = containers.filter((one) => !waiting.includes(one));
  if (!free.length) return [containers];
  return [free, ...inRounds(containers.filter((one) => !free.includes(one)))];
}

async function refuseLastingStop(call: WorkflowCall, container: ListedContainer): Promise<void> {
  const { id: containerId, labels = {} } = container;
  const isService = labels[SERVICE_LABEL] && labels[ONE_OFF_LABEL] !== "True";
  const why = isArcane(container)
    ? "it is Arcane itself, which could not start it again"
    : labels[SWARM_SERVICE_LABEL]
    ? "Swarm would replace it at once. Scale its service to 0 first"
    : !isService && (await tryRead(call, CONTAINER, { containerId }))?.hostConfig?.autoRemove
    ? "Docker would delete it (--rm). Let it end first"
    : undefined;
  if (why) throw new Refusal("conflict", `${nameOf(container)} would have to stop, but ${why}.`);
}

/**
 * Gives what `work` gave, with the containers still stopped. If it fails, `undo` runs, they are
 * started again, and the failure says how both went.
 */
export async function stopFor<T>(
  call: WorkflowCall,
  outage: Outage,
  work: (warnings: string[]) => Promise<T>,
  undo?: (call: WorkflowCall) => Promise<string[]>,
): Promise<T> {
  const asked = new Set<ListedContainer>();
  try {
    return await work(await stop(call, outage, asked));
  } catch (error) {
    const rounds = outage.rounds.map((round) => round.filter((one) => asked.has(one)));
    const undone = undo ? await call.putBack(undo).catch((fault) => [fault.message]) : [];
    const down = await start(call, rounds);
    if (!(error instanceof Failure)) throw error;
    const names = atMost(20, rounds.flat().map(nameOf)).join(", ");
    const restart = down?.message ?? (names && `Started again: ${names}.`);
    throw error.with({
      message: [error.message, ...undone, restart].filter(Boolean).join("\n"),
      changed: asked.size && error.changed === "no" ? "partly" : error.changed,
      next: [...down?.next ?? [], ...error.next],
    });
  }
}

/** Starts them after work that succeeded, and throws unless they stay up. `done` says what was. */
export async function resume(
  call: WorkflowCall,
  { rounds }: Outage,
  done: string,
): Promise<{ restarted?: { container: string; state: string }[]; warnings: string[] }> {
  if (!rounds.length) return { warnings: [] };
  const down = await start(call, rounds);
  if (down) throw down.with({ message: `${done}\n${down.message}` });
  const targets = rounds.flat().map((one) => ({ containerId: one.id, wasFailing: isFailing(one) }));
  const watch = await watchContainers(call, targets);
  if (!watch) return { warnings: ["Whether the containers stay up was not checked."] };
  if (watch.failed) throw watchFailure(call, watch, `${done} But not every container stays up:`);
  const restarted = watch.containers.map(({ name, state }) => ({ container: name, state }));
  return { restarted, warnings: watch.warnings };
}

async function stop(
  call: WorkflowCall,
  { rounds }: Outage,
  asked: Set<ListedContainer>,
): Promise<string[]> {
  for (const round of rounds.toReversed()) {
    call.progress(`Stopping ${round.map(nameOf).join(", ")}`);
    const outcomes = await Promise.allSettled(round.map(async (container) => {
      asked.add(container);
      await call.bare("container.stop", { containerId: container.id }, STOPPING).catch((error) => {
        if (error instanceof Refusal || error.status === 403) asked.delete(container);
        throw error;
      });
    }));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
  const after = rounds.length ? await tryRead(call, CONTAINERS) : [];
  return (after ?? [])
    .filter((one) => exitCodeOf(one) === KILLED && rounds.flat().some(({ id }) => id === one.id))
    .map((one) =>
      `${
        nameOf(one)
      } did not stop by itself and was killed. Its files are as after a power cut, which databases mend at their next start.`
    );
}

/** Tries every one, whatever becomes of the others. Gives a failure if any is still down. */
function start(outer: WorkflowCall, rounds: ListedContainer[][]): Promise<Failure | undefined> {
  const all = rounds.flat();
  if (!all.length) return Promise.resolve(undefined);
  const down = new Map(all.map((one) => [one, "time ran out"]));
  const began = performance.now();
  const isPatient = (): boolean =>
    performance.now() - began < (outer.signal.aborted ? LATE_HEALTH_WAIT_MS : HEALTH_WAIT_MS);

  async function startOne(call: WorkflowCall, container: ListedContainer): Promise<void> {
    const containerId = container.id;
    const failure = await patiently(
      call,
      began,
      () => call.bare("container.start", { containerId }),
    );
    if (failure) return void down.set(container, failure.message);
    down.delete(container);
    if (!all.some((other) => awaitsHealthOf(other, container))) return;
    while (isPatient()) {
      const seen = await outcomeOf(call, read(call, CONTAINER, { containerId }));
      if (seen instanceof Failure || seen.state.health?.status !== "starting") return;
      await nextPoll(call);
    }
  }

  return outer.putBack(async (call) => {
    for (const round of rounds.filter(({ length }) => length)) {
      call.progress(`Starting ${round.map(nameOf).join(", ")}`);
      await Promise.allSettled(round.map((container) => startOne(call, container)));
    }
    if (!down.size) return undefined;
    const { environmentId } = call.args;
    const reasons = [...down].map(([one, why]) => `${nameOf(one)} is still stopped: ${why}`);
    return new Failure("service_failed", atMost(10, reasons).join("\n"), {
      changed: "partly",
      next: [...down.keys()].slice(0, 3).map((one) => ({
        action: "container.start",
        params: { containerId: nameOf(one), environmentId },
      })),
    });
  });
}
