/**
 * Inspects containers and reads their logs. That costs two requests each, so the services that a
 * list shows as well share one read of the project's log, and only those that complain there are
 * examined.
 *
 * @module
 */

import { unfolded } from "../../api/live/log_fold.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll, tryFind } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { cameBackLately } from "../container/restart_loop.ts";
import { healthOf, nameOf } from "../container/status.ts";
import { CONTAINER } from "../replies/container.ts";
import { CONTAINER_LOG } from "../replies/log.ts";
import { source } from "../replies/source.ts";
import { isCurrent } from "./causes/not_applied.ts";
import { hasComeBack, keepsEnding } from "./endings.ts";
import { gravestFirst } from "./members.ts";
import { type LogLine, soundsTroubled } from "./present.ts";
import { containerOf, type Observation } from "./subject.ts";

const PROJECT_LOG = source("project.logs", CONTAINER_LOG.shape);
const OWN_LINES = 150;
const SHARED_LINES = 500;
const FEWEST_SHARING = 3;
const MOST_EXAMINED = 12;
/** Of those whose lines a talkative service has crowded out of the project's log. */
const MOST_CROWDED_OUT = 2;
const LOOKS = 3;
const MOST_LOOKS = 3;

/** Gives the names of the services that it left out. `focus` has been inspected and watched. */
export async function observeAll(
  call: WorkflowCall,
  seen: Observation[],
  saved?: LoadedProject,
  focus?: Observation,
): Promise<string[]> {
  const existing = seen.filter(containerOf).toSorted((a, b) =>
    Number(b === focus) - Number(a === focus) || gravestFirst(a.listed, b.listed)
  );
  const well = existing.filter((one) => one !== focus && looksWell(one, seen));
  const doubtful = well.length >= FEWEST_SHARING ? well.filter(mayHaveRestarted) : [];
  await Promise.all(doubtful.slice(0, MOST_EXAMINED).map((one) => inspect(call, one)));
  const steady = well.filter(({ inspected }) => !inspected || !hasComeBack(inspected));
  const sharing = steady.length >= FEWEST_SHARING ? steady : [];
  const first = existing.filter((one) => !sharing.includes(one));
  const [isWhole] = await Promise.all([
    sharing.length > 0 && readSharedLog(call, saved!, sharing),
    ...first.slice(0, MOST_EXAMINED).map((one) => examine(call, one)),
  ]);

  const suspect = sharing.filter(({ log = [] }) =>
    log.slice(-30).some(({ text }) => soundsTroubled(text))
  );
  const unheard = isWhole
    ? []
    : sharing.filter((one) => !one.log?.length && !suspect.includes(one));
  const room = Math.max(0, MOST_EXAMINED - first.length);
  const second = [...suspect, ...unheard.slice(0, MOST_CROWDED_OUT)].slice(0, room);
  await Promise.all(second.map((one) => examine(call, one)));
  // These lines have no time, so they can't speak of the present.
  for (const one of suspect.slice(room)) one.log = undefined;
  await catchLoops(call, existing.filter((one) => one !== focus));
  return [...first.slice(MOST_EXAMINED), ...suspect, ...unheard]
    .filter((one) => !second.includes(one)).map(({ name }) => name);
}

function looksWell(one: Observation, all: Observation[]): boolean {
  const { listed } = one;
  const modes = all.map((other) => other.listed?.hostConfig?.networkMode);
  return listed?.state === "running" && isCurrent(one) &&
    (healthOf(listed) ?? "healthy") === "healthy" &&
    !listed.image.startsWith("sha256:") &&
    !listed.hostConfig?.networkMode?.startsWith("container:") &&
    !modes.includes(`container:${listed.id}`);
}

function mayHaveRestarted({ saved, listed }: Observation): boolean {
  const hasPolicy = (saved?.restart ?? "no") !== "no" || saved?.definition.deploy !== undefined;
  return hasPolicy && /^Up (?:Less|\d+ second|About a minute|\d minutes)/.test(listed!.status);
}

/** Whether the log came whole. */
async function readSharedLog(
  call: WorkflowCall,
  { project, model }: LoadedProject,
  sharing: Observation[],
): Promise<boolean> {
  const log = await tryFind(call, PROJECT_LOG, { projectId: project.id, tail: SHARED_LINES });
  if (!log) return false;
  const all = unfolded(log.lines);
  const bySource = Map.groupBy(all, ({ text }) => /^\[([^\]]+)\]/.exec(text)?.[1]);
  for (const one of sharing) {
    const container = nameOf(one.listed!);
    const names = [container.replace(`${model.name}-`, ""), container, one.name];
    const own = names.map((name) => bySource.get(name)).find(Boolean) ?? [];
    one.log = own.map(({ text, count }) => ({
      text: withoutSource(text.replace(/^\S+ ?/, "")),
      count,
    }));
  }
  return !log.incomplete && all.reduce((sum, { count }) => sum + count, 0) < SHARED_LINES;
}

async function inspect(call: WorkflowCall, seen: Observation): Promise<void> {
  seen.inspected ??= await tryFind(call, CONTAINER, { containerId: containerOf(seen)!.id });
}

export async function examine(call: WorkflowCall, seen: Observation): Promise<void> {
  await inspect(call, seen);
  if ((seen.inspected?.state.status ?? seen.listed?.state) === "created") return;
  const log = await tryFind(call, CONTAINER_LOG, {
    containerId: containerOf(seen)!.id,
    tail: OWN_LINES,
  });
  seen.log = log && linesOf(log.lines);
  seen.printed = log;
  seen.loops ||= keepsEnding(seen);
}

export function linesOf(folded: string[]): LogLine[] {
  return unfolded(folded).map(({ text, time, count, period }) => (
    { text: withoutSource(text), time: time ? Date.parse(time) : undefined, count, period }
  ));
}

function withoutSource(text: string): string {
  return text.replace(/^\[stderr\] /, "");
}

/** A container that is between two crashes shows as running, and has no exit code. */
async function catchLoops(call: WorkflowCall, all: Observation[]): Promise<void> {
  const isOpen = ({ inspected, loops }: Observation): boolean =>
    inspected !== undefined && hasComeBack(inspected) && cameBackLately(inspected) && !loops;
  const isLoud = ({ log = [] }: Observation): number =>
    Number(log.some(({ text }) => soundsTroubled(text)));
  for (let look = 0, left = MOST_LOOKS; look < LOOKS && left > 0 && all.some(isOpen); look++) {
    await nextPoll(call);
    // One look, at the end, would tell as much of a loop. Earlier ones end the wait sooner.
    const suspects = all.filter(isOpen).sort((a, b) => isLoud(b) - isLoud(a));
    if (suspects.length > 1 && look < LOOKS - 1) continue;
    await Promise.all(suspects.slice(0, left).map((one) => lookAgain(call, one)));
    left -= suspects.length;
  }
}

async function lookAgain(call: WorkflowCall, seen: Observation): Promise<void> {
  const { id, state } = seen.inspected!;
  const later = await tryFind(call, CONTAINER, { containerId: id });
  if (!later) return;
  // While it runs it keeps the earlier start, which is the one that its log was read for.
  if (later.state.status === "running") seen.loops = later.state.startedAt !== state.startedAt;
  else seen.inspected = later;
}
