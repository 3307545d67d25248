/**
 * Carries a move out. All that can be done while the source runs is done first. The source is only
 * ever stopped and read, and on any failure the target is cleared and the source started again.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { Helper } from "../backup/archive/helper.ts";
import type { Leftover, Leftovers } from "../backup/archive/leftovers.ts";
import { countFiles } from "../backup/archive/listing.ts";
import { type Outage, stopFor } from "../backup/outage.ts";
import { composeLabelsOf, type DataVolume, type ProjectData } from "../backup/project_data.ts";
import { read } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { isAlive, PROJECT_LABEL, SERVICE_LABEL } from "../container/status.ts";
import { HISTORY_FOLDER } from "../history/folder.ts";
import { CONTAINERS } from "../replies/container.ts";
import type { Environment } from "../replies/environment.ts";
import { named, unlessEmpty } from "../wording.ts";
import {
  canPin,
  findAgain,
  makePlaceholder,
  pinImages,
  PLACEHOLDER_FILE,
  requireSameReading,
} from "./arrival.ts";
import { Carrier } from "./carrier.ts";
import { bindFolder, isInside, onHost } from "./folder.ts";
import { type Arrived, bringImages, type Wanted } from "./images.ts";
import { volumesToMake } from "./obstacles.ts";

export interface Move {
  call: WorkflowCall;
  /** The same call, on the other host. */
  target: WorkflowCall;
  leftovers: Leftovers;
  host: Environment;
  data: ProjectData;
  /** The project's folder, as the source's Docker sees it. */
  folder: string;
  volumes: DataVolume[];
  images: Wanted[];
  outage: Outage;
}

export async function move(parts: Move): Promise<Output> {
  const { call, target, leftovers, host, data, folder, volumes, outage } = parts;
  const [from, to] = [call, target].map((side) => new Helper(side, leftovers));
  const carrier = new Carrier(from, to);
  /** What stays on the target if all goes well. */
  const made: Leftover[] = [];

  const images = await bringImages(to, parts.images, made);
  const pinned = images.filter(({ needsPin }) => needsPin);
  requirePinnable(data, pinned);
  call.progress(`Making the project on ${host.name}`);
  const source = await bindFolder(from, folder, data.project.composeFileName ?? PLACEHOLDER_FILE);
  const placeholder = await makePlaceholder(to, data);
  made.push(placeholder.leftover);
  const path = placeholder.project.path!;
  const newFolder = onHost(path, await read(target, CONTAINERS, { includeInternal: true }));
  const destination = await bindFolder(to, newFolder, PLACEHOLDER_FILE, placeholder.mark);

  async function copyFolder(): Promise<LoadedProject> {
    const listing = await carrier.carry("the project's folder", source.name, destination.name);
    const unwanted = [
      ...listing.has(HISTORY_FOLDER) ? [HISTORY_FOLDER] : [],
      ...listing.has(PLACEHOLDER_FILE) ? [] : [PLACEHOLDER_FILE],
    ];
    for (const name of unwanted) await to.run("delete", [`${destination.name}:/data`], [name]);
    const copy = await findAgain(target, placeholder);
    requireSameReading(data, copy, { old: [folder, data.project.path!], own: [newFolder, path] });
    await pinImages(target, copy, pinned);
    return copy;
  }

  const early = isWrittenTo(parts) ? undefined : await copyFolder();
  return await stopFor(call, outage, async (warnings) => {
    const { id: projectId, name } = (early ?? await copyFolder()).project;
    const copied = [];
    for (const volumeName of volumesToMake(data)) {
      made.push(leftovers.note(target, `volume ${volumeName}`, ["volume.delete", { volumeName }]));
      const volume = volumes.find(({ name }) => name === volumeName);
      if (!volume) continue;
      const labels = { ...ownLabelsOf(volume), ...composeLabelsOf(volume) };
      await target.bare("volume.create", { name: volumeName, labels });
      copied.push({
        volumeName,
        files: countFiles(await carrier.carry(volumeName, volumeName, volumeName)),
      });
    }

    call.progress(`Starting ${name} on ${host.name}`);
    const started = leftovers.note(target, `the containers of ${name}`, ["project.down", {
      projectId,
    }]);
    made.push(started);
    const { watchSeconds } = call.args;
    const up = await target.run("project.up", { projectId, pullPolicy: "never", watchSeconds });
    await requireImages(target, data, images);
    leftovers.keep(made);
    return {
      data: {
        environment: host.name,
        environmentId: host.id,
        projectId,
        services: fieldsOf(up.data).services,
        watchedSeconds: fieldsOf(up.data).watchedSeconds,
        volumes: unlessEmpty(copied),
        images: images.map(({ service, exact }) => ({ service, image: exact })),
        pinned: pinned.map(({ service }) => service),
        source: "Stopped, with all its data. Destroy it once the move has proved itself.",
      },
      warnings: [
        ...warnings,
        ...carrier.warnings,
        ...pinWarning(pinned, host),
        ...up.warnings ?? [],
      ],
      next: [{ action: "project.runtime" as const, params: { projectId, environmentId: host.id } }],
    };
  }, async (late) => {
    // The two must not run at once. If the target is out of reach, the source does not wait for it.
    await leftovers.clear(late, true);
    const mayRun = leftovers.has("project.down");
    return mayRun
      ? [`It may also be running on ${host.name}. Take it down there as soon as that host answers.`]
      : [];
  });
}

function ownLabelsOf({ labels = {} }: DataVolume): Record<string, string> {
  return Object.fromEntries(
    Object.entries(labels).filter(([key]) => !key.startsWith("com.docker.")),
  );
}

/** A folder that holds live data can be copied only once the project has stopped. */
function isWrittenTo({ data: { all, volumes, project }, folder }: Move): boolean {
  const folders = [folder, project.path!];
  return volumes.some(({ options }) => options?.device && isInside(folders, options.device)) ||
    all.filter(isAlive).flatMap(({ mounts }) => mounts)
      .some(({ rw, source }) => rw && source && isInside(folders, source));
}

function requirePinnable(data: ProjectData, pinned: Arrived[]): void {
  const stuck = pinned.filter(({ service, digest }) => !digest || !canPin(data, service));
  if (!stuck.length) return;
  throw new Failure(
    "would_fail",
    `On the other host the tag of ${named(stuck.map(({ service }) => service))} means another ` +
      "image, and the Compose file can't be pinned. Update the project first, then move it.",
  );
}

function pinWarning(pinned: Arrived[], { name }: Environment): string[] {
  if (!pinned.length) return [];
  return [
    `On ${name} the tag means another image, so the Compose file there is pinned to the source's ` +
    `digest: ${named(pinned.map(({ service }) => service))}. project.upgrade lifts the pin.`,
  ];
}

async function requireImages(
  target: WorkflowCall,
  { model }: ProjectData,
  images: Arrived[],
): Promise<void> {
  const containers = (await read(target, CONTAINERS)).filter(({ labels }) =>
    labels?.[PROJECT_LABEL] === model.name
  );
  const wrong = images.filter(({ service, id }) =>
    containers.some(({ labels, imageId }) => labels?.[SERVICE_LABEL] === service && imageId !== id)
  );
  if (!wrong.length) return;
  const services = named(wrong.map(({ service }) => service));
  throw new Failure("service_failed", `${services} came up on another image than the source's.`, {
    changed: "partly",
  });
}
