/**
 * Arcane's own updater. Its answer counts images and containers together, calls a dry run's
 * updates "skipped", and says "updated" of a container that then crashes. So the containers are
 * compared before and after, and watched.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { fieldsOf, listOf, textOf } from "../../base/json.ts";
import { compareVersions } from "../../base/version.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryFind } from "../calls.ts";
import { watchContainers, watchFailure } from "../deploy/watch.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { PROJECTS } from "../replies/project.ts";
import { hasOptOutLabel, readOptOuts } from "../upgrade/opt_out.ts";
import { named } from "../wording.ts";
import { findContainer } from "./neighbours.ts";
import { foreseeReplacement, imageReferences } from "./replacement.ts";
import { NOT_WATCHED } from "./start.ts";
import { isArcane, nameOf, PROJECT_LABEL, SWARM_SERVICE_LABEL } from "./status.ts";

const IGNORES_OPT_OUT_FROM = "2.17.1";

interface Item {
  resourceName: string;
  status: "would_update" | "updated" | "skipped" | "failed";
  image?: string;
  state?: string;
  /** The image that it ran before, as a pull can name it. */
  goBackTo?: string;
  error?: string;
}

export async function runUpdater(call: WorkflowCall): Promise<Plan> {
  const all = await tryFind(call, CONTAINERS);
  if (!all) return { apply: () => call.send() };
  const going = await candidates(call, all);
  const isOne = call.action === "updater.container_update";
  // Arcane finds a container only by its ID.
  const containerId = isOne ? findContainer(all, String(call.args.containerId))?.id : undefined;
  const params = containerId ? { ...call.args, containerId } : call.args;
  const requests = [{ action: call.action, params }];
  if (call.args.dryRun) return { requests, apply: () => dryRun(call, going) };

  // Arcane replaces itself by another road, which brings it back.
  const { losses, warnings, note } = await foreseeReplacement(
    call,
    going.filter((one) => !isArcane(one)),
    all,
  );
  const referenceOf = await imageReferences(call);
  const oldImages = named(going.map(({ imageId }) => referenceOf(imageId)));
  const effects = [
    `Recreates, if there is a newer image: ${named(going.map(nameOf))}.`,
    `Then deletes the old images, so only the registry can give them back: ${oldImages}.`,
  ];
  return {
    changes: going.map((one) => ({ change: "update", container: nameOf(one), image: one.image })),
    losses,
    warnings,
    note: going.length ? [...effects, ...note] : [],
    requests,
    apply: () => update(call, params, all, going, referenceOf),
  };
}

/** The containers that the call can reach. A whole run takes those with a known update. */
async function candidates(call: WorkflowCall, all: ListedContainer[]): Promise<ListedContainer[]> {
  const { containerId, resourceIds, type, automatic } = call.args;
  const ids = [containerId ?? [], listOf(resourceIds)].flat().map(String);
  const version = await call.version();
  const heedsOptOut = automatic || call.args.jobId ||
    (version && compareVersions(version, IGNORES_OPT_OUT_FROM) < 0);
  // Arcane's list of excluded containers holds only for a whole run.
  const hasOptedOut = ids.length ? hasOptOutLabel : await readOptOuts(call);
  const projects = type === "project" ? await tryFind(call, PROJECTS) ?? [] : [];
  const isNamed = (container: ListedContainer) => (id: string): boolean => {
    if (type === "image") return container.image === id || container.imageId.includes(id);
    if (type !== "project") return findContainer(all, id) === container;
    const name = projects.find((project) => project.id === id)?.name ?? id;
    return container.labels?.[PROJECT_LABEL] === name.toLowerCase();
  };
  return all.filter((container) => {
    const { labels = {}, state, updateInfo } = container;
    if ((heedsOptOut && hasOptedOut(container)) || labels[SWARM_SERVICE_LABEL]) return false;
    return ids.length ? ids.some(isNamed(container)) : state === "running" && updateInfo?.hasUpdate;
  });
}

async function dryRun(call: WorkflowCall, going: ListedContainer[]): Promise<Output> {
  const reply = await call.send();
  const items = going.filter(({ updateInfo }) => updateInfo?.hasUpdate).map((one): Item => (
    { resourceName: nameOf(one), status: "would_update", image: one.image }
  ));
  const data = { dryRun: true, wouldUpdate: items.length, updated: 0, items };
  return { ...reply, data, next: [] };
}

async function update(
  call: WorkflowCall,
  params: Args,
  before: ListedContainer[],
  going: ListedContainer[],
  referenceOf: (imageId: string) => string,
): Promise<Output> {
  const outcome = await outcomeOf(call, call.send(params));
  if (!(outcome instanceof Failure) && outcome.started) return outcome;
  const after = await tryFind(call, CONTAINERS);
  const isOver = !(outcome instanceof Failure) || outcome.reason !== "outcome_unknown";
  if (!after || !isOver) {
    if (outcome instanceof Failure) throw outcome;
    return { ...outcome, warnings: [NOT_WATCHED] };
  }

  const nowOf = (old: ListedContainer): ListedContainer | undefined =>
    after.find(({ names }) => names.includes(nameOf(old)));
  const replaced = before.filter((old) =>
    nowOf(old) ? nowOf(old)!.id !== old.id : going.includes(old)
  );
  const targets = replaced.map((old) => ({ containerId: nameOf(old) }));
  const watch = targets.length ? await watchContainers(call, targets) : undefined;
  const said = listOf(fieldsOf(outcome.data).items).map(fieldsOf);
  const items = [...new Set([...replaced, ...going])].map((old): Item => {
    const item = { resourceName: nameOf(old), image: old.image };
    if (!replaced.includes(old)) {
      const told = said.find(({ resourceName }) => resourceName === item.resourceName);
      return { ...item, status: "skipped", error: textOf(told?.error) };
    }
    const { state, failed } = watch?.containers[replaced.indexOf(old)] ?? {};
    const goBackTo = nowOf(old)?.imageId === old.imageId ? undefined : referenceOf(old.imageId);
    return { ...item, status: failed ? "failed" : "updated", state, goBackTo };
  });
  const [updated, skipped, failed] = ["updated", "skipped", "failed"]
    .map((wanted) => items.filter(({ status }) => status === wanted).length);
  const data = { checked: items.length, updated, skipped, failed, items };

  if (outcome instanceof Failure) {
    throw outcome.with({ data, changed: replaced.length ? "partly" : outcome.changed });
  }
  if (watch?.failed) {
    const failure = watchFailure(call, watch, "Arcane replaced them, but not all stayed up:");
    throw failure.with({ data: { ...data, ...fieldsOf(failure.data) } });
  }
  const warnings = watch?.warnings ?? (targets.length ? [NOT_WATCHED] : []);
  return { ...outcome, data: { ...data, watchedSeconds: watch?.seconds }, warnings };
}
