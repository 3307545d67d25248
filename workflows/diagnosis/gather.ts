/** Reads the facts of one diagnosis, each once. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { tryRead } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { nameOf } from "../container/status.ts";
import { readHistory, unfinishedChange } from "../history/store.ts";
import { ACTIVITIES, type Activity } from "../replies/activity.ts";
import type { ListedContainer } from "../replies/container.ts";
import { wasStopped } from "./endings.ts";
import type { Facts } from "./facts.ts";
import { readFurther } from "./further_reads.ts";
import { lenderOf, linksOf } from "./links.ts";
import { examine, observeAll } from "./observe.ts";
import { quoting } from "./quoting.ts";
import { containerOf, hasCrashed, isKnownAs, type Observation, subjectOf } from "./subject.ts";

const STARTS =
  /^(?:project_(?:deploy|redeploy|pull|restart)|container_(?:start|restart|redeploy))$/;
const MOST_PEERS = 2;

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
  /** The services whose logs were too many to read. */
  unchecked: string[];
}

export async function gather(call: WorkflowCall, scene: Scene): Promise<Gathered> {
  const { saved, seen, focus } = scene;
  const readsHistory = saved && scene.failure === undefined && call.keepsHistory;
  const [activities = [], history, unchecked] = await Promise.all([
    tryRead(call, ACTIVITIES),
    readsHistory ? readHistory(call, saved.project.id) : undefined,
    observeAll(call, seen, saved, focus),
  ]);
  for (const one of seen) one.wasStopped = wasStopped(one, seen, activities);
  const others = othersOf(scene);
  await examinePeers(call, factsOf(scene, others), others ?? []);

  const failure = scene.failure ?? lastFailure(activities, scene);
  // An old error can quote a value that the files no longer have.
  const former = failure && saved?.files && await call.secretsOf({ projectId: saved.project.id });
  const facts = { ...factsOf(scene, others, former || []), failure };
  if (history && !(history instanceof Failure)) {
    facts.unfinished = unfinishedChange(history.changes);
  }
  return { facts: { ...facts, ...await readFurther(call, facts) }, unchecked };
}

/** The facts of a deploy that has not begun: the saved services, beside what the host has now. */
export async function gatherPlanned(call: WorkflowCall, scene: Scene): Promise<Facts> {
  const seen = scene.seen.map(({ name, saved, listed }) =>
    saved ? { name, saved, present: listed } : { name, listed }
  );
  const facts = { ...factsOf({ ...scene, seen }, othersOf(scene)), isPlanned: true };
  return { ...facts, ...await readFurther(call, facts) };
}

function othersOf({ containers, seen }: Scene): Observation[] | undefined {
  const own = new Set(seen.map((one) => containerOf(one)?.id));
  return containers?.filter(({ id }) => !own.has(id)).map((listed) => ({
    name: nameOf(listed),
    listed,
  }));
}

function factsOf({ saved, seen }: Scene, others?: Observation[], secrets: string[] = []): Facts {
  const now = Date.now();
  const inspected = [...seen, ...others ?? []].map((one) => one.inspected);
  return {
    now,
    saved,
    subjects: seen.map((one) => subjectOf(one, now, saved?.model)),
    others: others?.map((one) => subjectOf(one, now)),
    quote: quoting([...secrets, ...secretsIn([saved?.project, ...inspected])]),
  };
}

/** Of the containers outside, those that lend their network and those that a failing one names. */
async function examinePeers(
  call: WorkflowCall,
  facts: Facts,
  others: Observation[],
): Promise<void> {
  const peers = [
    ...facts.subjects.map((one) => lenderOf(one, facts)),
    ...linksOf(facts).map(({ from, to }) => hasCrashed(from) || from.signs.length ? to : undefined),
  ].map((peer) => peer?.listed);
  const wanted = others.filter(({ listed }) => peers.includes(listed)).slice(0, MOST_PEERS);
  await Promise.all(wanted.map((one) => examine(call, one)));
}

function lastFailure(activities: Activity[], { saved, seen }: Scene): string | undefined {
  const last = activities.find(({ type, resourceId }) =>
    STARTS.test(type) && resourceId &&
    (resourceId === saved?.project.id || seen.some((one) => isKnownAs(one, resourceId)))
  );
  return last?.status === "failed" ? last.error : undefined;
}
