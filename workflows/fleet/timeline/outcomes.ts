/**
 * Joins work with what became of its containers. Arcane calls a deploy a success as soon as Compose
 * returns, and a start or an exit that work explains is no news of its own.
 *
 * @module
 */

import { atMost } from "../../wording.ts";
import { composeNameOf } from "../containers.ts";
import type { Work } from "./activities.ts";
import type { Life } from "./containers.ts";
import type { Entry } from "./entry.ts";

const STARTS = /_(deploy|redeploy|start|restart)$|^auto_update$/;
const MOVES = /_(deploy|redeploy|start|restart|stop|kill|down|destroy)$|^auto_update$/;
/** Clocks and Docker's rough words are out by this much. */
const SLACK_MS = { exact: 1500, rough: 60_000 };
/** A crash this soon after a start is the start's outcome. */
const SOON_MS = 60_000;
/** Containers of one project that start this close together were started together. */
const TOGETHER_MS = 10_000;

function concerns({ resourceType, resourceId, name }: Work, life: Life): boolean {
  if (resourceType === "project") return composeNameOf({ name }) === life.project;
  return resourceType === "container" && (life.name === name || life.id === resourceId);
}

function isDuring({ at, endedAt }: Work, time: number | undefined, { isRough }: Life): boolean {
  const slack = isRough ? SLACK_MS.rough : SLACK_MS.exact;
  return time !== undefined && time >= at - slack && time <= endedAt + slack;
}

/** Corrects the outcomes of `work`, and gives the starts and exits that it does not explain. */
export function reconcile(work: Work[], lives: Life[], since: number): Entry[] {
  const moves = work.filter(({ type }) => MOVES.test(type)).sort((a, b) => b.at - a.at);
  const casualties = new Map<Work, Life[]>();
  const entries = lives.flatMap((life) => {
    const own = moves.filter((one) => concerns(one, life));
    const [latest] = own;
    const isCasualty = life.failing && latest?.outcome === "succeeded" &&
      STARTS.test(latest.type) &&
      isItsDoing(latest, life);
    if (isCasualty) casualties.getOrInsert(latest, []).push(life);
    if (isCasualty && life.state === "exited") return [];
    return momentsOf(life)
      .filter(({ at }) => at >= since && !own.some((one) => isDuring(one, at, life)))
      .map((entry) => ({ entry, life }));
  });
  for (const [one, failing] of casualties) {
    one.outcome = "failed";
    one.detail = `Arcane says success, but ${
      atMost(3, failing.map((life) => `${life.name} is ${life.failing}`)).join("; ")
    }`;
  }
  return together(entries);
}

/** The work made or started the container, and it has not run well for long since. */
function isItsDoing(work: Work, life: Life): boolean {
  if (!isDuring(work, life.createdAt, life) && !isDuring(work, life.startedAt, life)) {
    return life.state === "restarting" && work.resourceType === "container";
  }
  if (life.state !== "exited") return true;
  const wasStopped = [130, 137, 143].includes(life.exitCode ?? 0);
  return !wasStopped && (life.exitedAt ?? 0) - work.endedAt < SOON_MS;
}

function momentsOf(life: Life): Entry[] {
  const { name, state, failing, exitCode, createdAt, startedAt, exitedAt, isRough } = life;
  const detail = isRough ? "time is approximate" : undefined;
  const entry = (
    at: number,
    change: string,
    outcome?: string,
  ): Entry[] => [{ at, name, change, outcome, detail }];
  if (state === "created") return entry(createdAt, "container created", "never started");
  if (state === "running" || state === "paused") {
    const change = exitedAt ? "container started again" : "container started";
    return startedAt ? entry(startedAt, change, failing ?? state) : [];
  }
  const outcome = state === "exited" ? `exit ${exitCode ?? 0}` : failing;
  return exitedAt ? entry(exitedAt, "container exited", outcome) : [];
}

function together(moments: { entry: Entry; life: Life }[]): Entry[] {
  const groups: { entry: Entry; life: Life }[][] = [];
  const open = new Map<string, typeof groups[number]>();
  for (const moment of moments.sort((a, b) => a.entry.at - b.entry.at)) {
    const { entry: { at, change, outcome }, life: { project, id } } = moment;
    const key = JSON.stringify([project ?? id, change, outcome]);
    const group = open.get(key);
    if (group && at - group[0].entry.at < TOGETHER_MS) group.push(moment);
    else groups.push(open.set(key, [moment]).get(key)!);
  }
  return groups.map((group) => ({
    ...group[0].entry,
    name: atMost(3, group.map(({ life }) => life.name)).join(", "),
  }));
}
