/** Puts a project's files and images back as they were before a change. It restores no data. @module */

import { Failure, Refusal, type Step } from "../../base/failure.ts";
import { counted } from "../../base/text.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { isAlive, nameOf } from "../container/status.ts";
import { type DeployForecast, forecastDeploy } from "../deploy/forecast.ts";
import { deployAndWatch } from "../deploy/verify.ts";
import { watchContainers, watchFailure } from "../deploy/watch.ts";
import { FROM_GIT, planFiles, stepOnProject } from "../project/files.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { type Image, IMAGES } from "../replies/image.ts";
import { releaseName, tagOf } from "../upgrade/reference.ts";
import { PIN_IN_GIT } from "../upgrade/sources.ts";
import { atMost, named, shortId, unlessEmpty } from "../wording.ts";
import { earlierFiles, pathsOf } from "./earlier.ts";
import { hasWorkspace, readText, refuseHistoryPath } from "./folder.ts";
import type { Change, ServiceBefore, Text } from "./format.ts";
import { type OldImage, type WayBack, withOldImages } from "./images_back.ts";
import { requireHistory } from "./list.ts";
import type { Recording } from "./record.ts";
import { mainTexts, readFiles, servicesNow } from "./state.ts";
import { unfinishedChanges } from "./store.ts";

type Services = Record<string, ServiceBefore>;

export async function undoChange(call: WorkflowCall): Promise<Plan> {
  const changes = await requireHistory(call);
  const since = changes.slice(placeOf(call, changes));
  const [target] = since;
  const loaded = (await loadProject(call))!;
  const now = await servicesNow(call, loaded.project);
  const earlier = earlierFiles(since, await presentTexts(call, since));
  const oldName = since.find(({ rename }) => rename)?.rename?.from;
  const name = oldName === loaded.project.name ? undefined : oldName;
  const unfinished = unfinishedChanges(since);
  const deploys = name === undefined && wasDeployed(target.services, now, unfinished);

  const images = deploys ? await tryRead(call, IMAGES) ?? [] : [];
  const old = deploys ? oldImages(target.services, now) : [];
  const back = await withOldImages(call, loaded, earlier.files, old, images);
  const replaced = old.filter((one) => now[one.service]?.imageId !== one.imageId);
  const stopped = await leftStopped(call, unfinished);
  const files = await withoutUnchanged(call, since, back.files);
  const isIdle = !Object.keys(files).length && name === undefined && !replaced.length;
  if (isIdle && !unfinished.length) throw nothingToUndo(call, changes, target);

  const forecast = deploys ? await forecastUndo(call, loaded, back.loaded) : undefined;
  const facts = { undoes: target.id };
  const mayDeploy = deploys || unfinished.some((change) => change.deploys);
  const intent = { files, images: mayDeploy, isOurs: true, facts };
  const { record, write, ...save } = await planFiles(call, intent, name);
  const up = forecast && upStep(call, forecast);
  const starts = stopped.map(({ id }): Step => ({
    action: "container.start",
    params: { containerId: id },
  }));
  const remarks = [
    ...earlier.masked.map((path) => `The hidden values of ${path} stay as they are now.`),
    ...await emptiedFiles(call, files),
    ...imageRemarks(back, replaced, images),
    ...backupRemarks(since),
    ...loaded.project.gitOpsManagedBy && Object.keys(files).length
      ? [back.pinned.length ? PIN_IN_GIT : FROM_GIT]
      : [],
  ];

  async function undo(recording: Recording): Promise<Output> {
    await write(recording);
    const running = await outcomeOf(call, bringUp(call, up, forecast, stopped));
    if (running instanceof Failure) {
      throw running.with({
        message: `The files are back as they were before ${target.id}, but: ${running.message}`,
        changed: running.changed === "no" ? "partly" : running.changed,
      });
    }
    const data = {
      undone: `${target.id} (${target.action})`,
      files: unlessEmpty(Object.keys(files)),
      name,
      pinned: unlessEmpty(back.pinned.map(({ service }) => service)),
      deployed: up !== undefined,
      ...running.data,
      changeId: recording.id,
    };
    return { data, warnings: running.warnings, next: [] };
  }

  return {
    changes: [...save.changes!, ...replaced.map(({ service, image }) => ({ service, image }))],
    losses: [...save.losses, ...forecast?.losses ?? []],
    warnings: [...save.warnings, ...remarks, ...forecast?.warnings ?? []],
    note: [
      summary(since, unfinished.includes(target)),
      ...Object.keys(files).length ? [`Puts back ${named(Object.keys(files))}.`] : [],
      ...name === undefined ? [] : [`Renames the project back to ${name}.`],
      ...earlier.editedElsewhere.map((path) =>
        `${path} was also edited elsewhere since then, and that edit is taken back too.`
      ),
      ...save.note,
      ...forecast ? ["Deploys the project.", ...forecast.note] : ["Deploys nothing."],
      ...stopped.length ? [`Starts ${named(stopped.map(nameOf))}.`] : [],
      ...remarks,
    ],
    requests: [...save.requests, ...up ? [up] : [], ...starts],
    async apply() {
      const [output, late] = await record.around(async (recording) =>
        [await undo(recording), recording.warnings] as const
      );
      const elsewhere = earlier.editedElsewhere.map((path) =>
        `An edit of ${path} that was made elsewhere is taken back too. Undo this to get it back.`
      );
      return { ...output, warnings: [...output.warnings ?? [], ...elsewhere, ...late] };
    },
  };
}

function placeOf(call: WorkflowCall, changes: Change[]): number {
  const given = (call.args.changeId as string | undefined)?.trim().toLowerCase();
  const place = given ? changes.findIndex(({ id }) => id === given) : changes.length - 1;
  if (place >= 0) return place;
  if (!changes.length) {
    throw new Refusal(
      "not_undoable",
      "The project's history is empty. It has only changes that were made through arcane-mcp.",
    );
  }
  const ids = atMost(20, changes.map(({ id }) => id).reverse()).join(", ");
  throw new Refusal("not_found", `The history has no such change. Newest first, it has ${ids}.`, {
    next: [stepOnProject(call, "project.history")],
  });
}

function nothingToUndo(call: WorkflowCall, changes: Change[], target: Change): Refusal {
  const previous = changes[changes.indexOf(target) - 1];
  return new Refusal(
    "not_undoable",
    `The files and images are already as they were before ${target.id} (${target.action}).` +
      (previous ? ` The change before it is ${previous.id} (${previous.action}).` : ""),
    { next: [stepOnProject(call, "project.history")] },
  );
}

function summary([{ id, action, time }, ...later]: Change[], isUnfinished: boolean): string {
  const when = time.replace(/:\d\d(\.\d+)?Z$/, "Z");
  const state = isUnfinished ? ", which has not ended and may still be running" : "";
  const more = later.length ? `, and the ${counted(later.length, "change")} after it` : "";
  return `Undoes ${action} of ${when} (${id})${state}${more}.`;
}

async function presentTexts(call: WorkflowCall, since: Change[]): Promise<Map<string, Text>> {
  const texts = mainTexts(await readFiles(call));
  for (const path of pathsOf(since).filter((path) => !texts.has(path))) {
    refuseHistoryPath(path);
    const text = await readText(call, path);
    if (text instanceof Failure) {
      throw text.with({ message: `${path} can't be read, so it is not put back: ${text.message}` });
    }
    texts.set(path, text);
  }
  return texts;
}

/** A pin can bring an earlier text back to the present one. */
async function withoutUnchanged(
  call: WorkflowCall,
  since: Change[],
  files: Record<string, Text>,
): Promise<Record<string, Text>> {
  const present = await presentTexts(call, since);
  return Object.fromEntries(
    Object.entries(files).filter(([path, text]) => text !== present.get(path)),
  );
}

/** Other containers than there were show it. A project that has been taken down stays down. */
function wasDeployed(before: Services, now: Services, unfinished: Change[]): boolean {
  const idsOf = (services: Services): string =>
    Object.values(services).flatMap(({ containers }) => containers).sort().join();
  const wasCutOff = unfinished.some(({ deploys }) => deploys) &&
    Object.values(before).some(({ running }) => running);
  return idsOf(before) !== idsOf(now) && (idsOf(now) !== "" || wasCutOff);
}

function oldImages(before: Services, now: Services): OldImage[] {
  return Object.entries(before).flatMap(([service, { image, imageId, digest }]) => {
    const present = now[service];
    const isNewRelease = present && present.imageId !== imageId &&
      tagOf(present.image) === tagOf(image);
    return imageId
      ? [{ service, image, imageId, digest, bad: isNewRelease ? present.digest : undefined }]
      : [];
  });
}

/** The containers that a change stopped and, being cut off, never started. */
async function leftStopped(call: WorkflowCall, unfinished: Change[]): Promise<ListedContainer[]> {
  const ids = unfinished.flatMap(({ stops = [] }) => stops);
  const all = ids.length ? await tryRead(call, CONTAINERS) ?? [] : [];
  return [...new Set(ids)].flatMap((id) => all.find((one) => one.id === id && !isAlive(one)) ?? []);
}

/** A service that the undone changes added goes too, unless other orphans would go with it. */
async function forecastUndo(
  call: WorkflowCall,
  present: LoadedProject,
  restored: LoadedProject,
): Promise<DeployForecast> {
  const options = { pullPolicy: "missing", canForce: true };
  const forecast = await forecastDeploy(call, restored, options);
  const orphans = forecast.services.filter(({ change }) => change === "orphan");
  const areAdded = orphans.length > 0 &&
    orphans.every(({ service }) => present.model.services.some(({ name }) => name === service));
  return areAdded
    ? await forecastDeploy(call, restored, { ...options, removeOrphans: true })
    : forecast;
}

function upStep({ args: { projectId } }: WorkflowCall, forecast: DeployForecast): Step {
  const removes = forecast.services.some(({ change, atRisk }) =>
    change === "orphan" && atRisk.length
  );
  const params = {
    projectId,
    pullPolicy: "missing",
    removeOrphans: removes || undefined,
    forceRecreate: forecast.mustForce || undefined,
  };
  return { action: "project.up", params };
}

async function bringUp(
  call: WorkflowCall,
  up: Step | undefined,
  forecast: DeployForecast | undefined,
  stopped: ListedContainer[],
): Promise<{ data: Record<string, unknown>; warnings: string[] }> {
  const deployed = up &&
    await deployAndWatch(call, () => call.bare(up.action, up.params), { forecast });
  const own = forecast?.services.flatMap(({ containers }) => containers.map(({ id }) => id)) ?? [];
  const others = stopped.filter(({ id }) => !own.includes(id));
  for (const { id } of others) await call.bare("container.start", { containerId: id });
  const targets = others.map(({ id }) => ({ containerId: id }));
  const started = others.length ? await watchContainers(call, targets) : undefined;
  if (started?.failed) throw watchFailure(call, started, "Not every container stays up:");
  const watches = [deployed, started].filter((watch) => watch !== undefined);
  const services = watches.flatMap(({ containers }) => containers)
    .map(({ name: service, state }) => ({ service, state }));
  return {
    data: { services: unlessEmpty(services), watchedSeconds: watches[0]?.seconds },
    warnings: watches.flatMap(({ warnings }) => warnings),
  };
}

async function emptiedFiles(call: WorkflowCall, files: Record<string, Text>): Promise<string[]> {
  const added = Object.keys(files).filter((path) => files[path] === null);
  if (!added.length || await hasWorkspace(call)) return [];
  return [`Arcane before 2.8 can't delete a file, so ${named(added)} is left empty.`];
}

function imageRemarks(
  { pinned, unpinnable }: WayBack,
  replaced: OldImage[],
  images: Image[],
): string[] {
  const gone = replaced.filter((one) =>
    !unpinnable.includes(one) && images.length && !images.some(({ id }) => id === one.imageId)
  );
  return [
    ...pinned.map(({ service, image, digest, bad }) =>
      `${service} is pinned to ${releaseName(images, image, digest!)} in the Compose file. ` +
      "An upgrade lifts the pin" +
      (bad ? ` for a release newer than ${releaseName(images, image, bad)}.` : ".")
    ),
    ...unpinnable.map(({ service, imageId }) =>
      `${service} does not go back to image ${shortId(imageId)}: it was built or loaded on the ` +
      "host, or its image is not set in the project's own files."
    ),
    ...gone.map(({ service }) => `The old image of ${service} has left the host, so it is pulled.`),
  ];
}

function backupRemarks(since: Change[]): string[] {
  const first = Map.groupBy(since.flatMap(({ backups = [] }) => backups), ({ volume }) => volume);
  return [...first].map(([volume, [{ backupId }]]) =>
    `No data is restored. Volume ${volume} was saved before the upgrade as backup ${backupId}, ` +
    "for volume_backup.restore."
  );
}
