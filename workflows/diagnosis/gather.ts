/**
 * Reads the facts. Every diagnosis reads the containers, their logs and Arcane's activities. The
 * rest is read only where those leave a rule with a question.
 *
 * @module
 */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { nameOf } from "../container/status.ts";
import { readHistory, unfinishedChange } from "../history/store.ts";
import { ACTIVITIES, type Activity } from "../replies/activity.ts";
import type { ListedContainer } from "../replies/container.ts";
import { IMAGE, IMAGES } from "../replies/image.ts";
import { NETWORKS } from "../replies/network.ts";
import { PROJECT_RUNTIME } from "../replies/project.ts";
import { source, text } from "../replies/source.ts";
import { FAILED_PULL } from "./causes/image_missing.ts";
import { externalNetworksOf } from "./causes/network_missing.ts";
import { unheardPorts } from "./causes/wrong_port.ts";
import type { Facts } from "./facts.ts";
import { lenderOf, linksOf } from "./links.ts";
import { catchLoops, inspect, mayLoop, readLog, wasStopped } from "./observe.ts";
import { readPaths } from "./paths.ts";
import { quoting } from "./quoting.ts";
import { gravestFirst } from "./members.ts";
import { containerOf, hasCrashed, isUp, type Observation, signOf, subjectOf } from "./subject.ts";

const HOST = source("system.info", z.looseObject({ Architecture: text }));
const STARTS =
  /^(?:project_(?:deploy|redeploy|pull|restart)|container_(?:start|restart|redeploy))$/;
const MOST_OBSERVED = 15;
const MOST_PEERS = 2;
const MOST_LOOP_SUSPECTS = 2;
const MOST_IMAGES = 2;

export interface Scene {
  saved?: LoadedProject;
  /** What is diagnosed. */
  seen: Observation[];
  /** Every container of the host. */
  containers?: ListedContainer[];
  /** The error of a deploy that has just failed. Its own unfinished record is then no finding. */
  failure?: string;
  /** The container that is asked about, which has been watched already. */
  focus?: Observation;
}

export interface Gathered {
  facts: Facts;
  /** The services whose containers were too many to inspect. */
  unchecked: string[];
}

export async function gather(call: WorkflowCall, scene: Scene): Promise<Gathered> {
  const { saved, seen, focus } = scene;
  const existing = seen.filter(containerOf).toSorted((a, b) =>
    Number(b === focus) - Number(a === focus) || gravestFirst(a.listed, b.listed)
  );
  const observed = existing.slice(0, MOST_OBSERVED);
  const [activities = [], history] = await Promise.all([
    tryRead(call, ACTIVITIES),
    saved && scene.failure === undefined && call.keepsHistory
      ? readHistory(call, saved.project.id)
      : undefined,
    ...observed.map(async (one) => {
      await inspect(call, one);
      await readLog(call, one);
    }),
  ]);
  await catchLoops(
    call,
    observed.filter((one) => one !== focus && mayLoop(one)).slice(0, MOST_LOOP_SUSPECTS),
  );
  for (const one of observed) one.wasStopped = wasStopped(one, seen, activities);

  const others = othersOf(scene);
  await inspectPeers(call, factsOf(scene, others), others ?? []);
  const facts = factsOf(scene, others);
  facts.failure = scene.failure ?? lastFailure(activities, scene);
  if (history && !(history instanceof Failure)) {
    facts.unfinished = unfinishedChange(history.changes);
  }
  await readTheRest(call, facts);
  return { facts, unchecked: existing.slice(MOST_OBSERVED).map(({ name }) => name) };
}

/** The facts of a deploy that has not begun: the saved services, beside what the host has now. */
export async function gatherPlanned(call: WorkflowCall, scene: Scene): Promise<Facts> {
  const facts = { ...factsOf(scene, othersOf(scene)), isPlanned: true };
  facts.subjects = scene.seen.map((one) =>
    one.saved
      ? {
        ...subjectOf({ name: one.name, saved: one.saved }, facts.now, scene.saved?.model),
        present: one.listed,
      }
      : subjectOf(one, facts.now)
  );
  await readTheRest(call, facts);
  return facts;
}

function othersOf({ containers, seen }: Scene): Observation[] | undefined {
  const own = new Set(seen.map((one) => containerOf(one)?.id));
  return containers?.filter(({ id }) => !own.has(id)).map((listed) => ({
    name: nameOf(listed),
    listed,
  }));
}

function factsOf({ saved, seen }: Scene, others?: Observation[]): Facts {
  const now = Date.now();
  const inspected = [...seen, ...others ?? []].map((one) => one.inspected);
  return {
    now,
    saved,
    subjects: seen.map((one) => subjectOf(one, now, saved?.model)),
    others: others?.map((one) => subjectOf(one, now)),
    quote: quoting(secretsIn([saved?.project, ...inspected])),
  };
}

/** Of the containers outside, those whose network is borrowed and those that a failing link leads to. */
async function inspectPeers(
  call: WorkflowCall,
  facts: Facts,
  others: Observation[],
): Promise<void> {
  const peers = [
    ...facts.subjects.map((one) => lenderOf(one, facts)),
    ...linksOf(facts).map(({ from, to }) => hasCrashed(from) || from.signs.length ? to : undefined),
  ].map((peer) => peer?.listed);
  const wanted = others.filter(({ listed }) => peers.includes(listed)).slice(0, MOST_PEERS);
  await Promise.all(wanted.map((one) => inspect(call, one).then(() => readLog(call, one))));
}

function lastFailure(activities: Activity[], { saved, seen }: Scene): string | undefined {
  const own = [
    saved?.project.id,
    ...seen.flatMap((
      one,
    ) => [
      containerOf(one)?.id,
      containerOf(one)?.id.slice(0, 12),
      one.listed && nameOf(one.listed),
    ]),
  ];
  const last = activities.find(({ type, resourceId }) =>
    resourceId && own.includes(resourceId) && STARTS.test(type)
  );
  return last?.status === "failed" ? last.error : undefined;
}

async function readTheRest(call: WorkflowCall, facts: Facts): Promise<void> {
  const { saved, subjects, failure = "" } = facts;
  const needsNetworks = subjects.some((one) =>
    externalNetworksOf(one, facts).some((name) => !isUp(one) || !one.networks.includes(name)) ||
    one.inspected && one.condition !== "looping" && !isUp(one) &&
      (one.exitCode === 128 || /network/.test(failure) ||
        one.condition === "stopped" && !subjects.some(isUp))
  );
  const needsTags = FAILED_PULL.test(failure) ||
    subjects.some(({ saved, listed }) =>
      saved?.pullPolicy === "never" && saved.image !== listed?.image ||
      saved && listed?.image.startsWith("sha256:")
    );
  const foreign = subjects.filter((one) =>
    signOf(one, "wrongFormat") ||
    hasCrashed(one) && one.log?.length === 0 && [1, 132, 255].includes(one.exitCode ?? 0)
  );
  const imageIds = [...foreign, ...subjects.filter((one) => unheardPorts(one).length)]
    .map((one) => containerOf(one)!.imageId);
  const mayBeUnloadable = saved?.model.unset.some(({ isRequired }) => isRequired) &&
    !saved.model.services.some(({ isResolved }) => isResolved);

  const [networks, listed, host, runtime, paths, ...images] = await Promise.all([
    needsNetworks ? tryRead(call, NETWORKS) : undefined,
    needsTags ? tryRead(call, IMAGES) : undefined,
    foreign.length ? tryRead(call, HOST) : undefined,
    mayBeUnloadable ? tryRead(call, PROJECT_RUNTIME, { projectId: saved!.project.id }) : undefined,
    readPaths(call, facts),
    ...[...new Set(imageIds)].slice(0, MOST_IMAGES).map((imageId) =>
      outcomeOf(call, read(call, IMAGE, { imageId }))
    ),
  ]);
  Object.assign(
    facts,
    {
      networks,
      imageTags: listed?.flatMap(({ repoTags }) => repoTags),
      architecture: host?.Architecture,
      isUnloadable: runtime?.runtimeServices.every(({ serviceConfig }) => !serviceConfig),
      paths,
      images: new Map(
        images.flatMap((image) => image instanceof Failure ? [] : [[image.id, image]]),
      ),
    } satisfies Partial<Facts>,
  );
}
