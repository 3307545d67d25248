/** What would keep a project from running on another host, or from arriving whole. It only reads. @module */

import { type Loss, Refusal } from "../../base/failure.ts";
import type { Reason } from "../../base/names.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { isPlain, type ProjectData } from "../backup/project_data.ts";
import { read } from "../calls.ts";
import { settingFor } from "../compose/load.ts";
import { activeServices, volumeNameOf } from "../compose/model.ts";
import { parseCompose } from "../compose/parse.ts";
import { nameOf } from "../container/status.ts";
import { contentsOf } from "../deploy/volume_contents.ts";
import { networkMissing } from "../diagnosis/causes/network_missing.ts";
import { portTaken } from "../diagnosis/causes/port_taken.ts";
import type { Facts } from "../diagnosis/facts.ts";
import { subjectOf } from "../diagnosis/subject.ts";
import { namesOf, refuseTakenNames } from "../project/names.ts";
import { CONTAINERS } from "../replies/container.ts";
import { NETWORKS } from "../replies/network.ts";
import { VOLUMES } from "../replies/volume.ts";
import { isInside } from "./folder.ts";

export interface Obstacle {
  reason: Reason;
  why: string;
}

/** Names every obstacle at once, so that the user mends them in one go. */
export function refuseObstacles(host: string, obstacles: Obstacle[]): void {
  if (!obstacles.length) return;
  const lines = obstacles.map(({ why }) => `- ${why}`);
  throw new Refusal(
    obstacles[0].reason,
    [`The project can't move to ${host}:`, ...lines].join("\n"),
  );
}

/** `target` is the call, on the other host. */
export async function obstaclesOn(target: WorkflowCall, data: ProjectData): Promise<Obstacle[]> {
  const { project, model, files = {} } = data;
  const [containers, volumes, networks, setting] = await Promise.all([
    read(target, CONTAINERS, { includeInternal: true }),
    read(target, VOLUMES, { includeInternal: true }),
    read(target, NETWORKS),
    settingFor(target, project.name),
  ]);
  const taken = (why: string): Obstacle => ({ reason: "name_taken", why });
  const twin = await refuseTakenNames(target, namesOf(project.name, model)).then(
    () => [],
    (error) => {
      if (!(error instanceof Refusal) || error.reason !== "name_taken") throw error;
      return [
        taken(`It already has a stack named ${project.name}. Remove or rename that one first.`),
      ];
    },
  );
  const services = activeServices(model);
  const now = Date.now();
  const facts: Facts = {
    now,
    saved: data,
    isPlanned: true,
    subjects: services.map((saved) => subjectOf({ name: saved.name, saved }, now, model)),
    others: containers.map((listed) => subjectOf({ name: nameOf(listed), listed }, now)),
    networks,
    quote: (text) => JSON.stringify(text),
  };
  const failing = [...portTaken(facts), ...networkMissing(facts)]
    .map(({ service, evidence }) => `${service} - ${evidence}`);
  const nameThere = parseCompose(files, setting).name;
  if (nameThere !== parseCompose(files, data.setting).name) {
    failing.push(
      `Its Arcane would call the project ${nameThere}. Remove the file's top-level name.`,
    );
  }
  const wanted = volumesToMake(data);
  const names = containers.map(nameOf);
  return [
    ...twin,
    ...volumes.filter(({ name }) => wanted.includes(name)).map(({ name }) =>
      taken(`It already has a volume ${name}, which a move never overwrites.`)
    ),
    ...services.filter(({ containerName }) => containerName && names.includes(containerName))
      .map(({ containerName }) => taken(`It already has a container named ${containerName}.`)),
    ...failing.map((why): Obstacle => ({ reason: "would_fail", why })),
    ...sharedVolumes(data).filter((name) => !volumes.some((volume) => volume.name === name))
      .map((name): Obstacle => ({
        reason: "would_fail",
        why: `It lacks the external volume ${name}, which is not copied. Create it there first.`,
      })),
  ];
}

/** The volumes whose data is copied. */
export function volumesToCopy({ volumes }: ProjectData): ProjectData["volumes"] {
  return volumes.filter((volume) => isPlain(volume) && !volume.mountedAt);
}

/** Those, and the ones that Compose makes by itself. */
export function volumesToMake(data: ProjectData): string[] {
  const declared = Object.values(data.model.volumes).filter(({ external }) => !external);
  return [...new Set([...volumesToCopy(data), ...declared].map(({ name }) => name))];
}

function sharedVolumes(data: ProjectData): string[] {
  const used = activeServices(data.model).flatMap(({ mounts }) => mounts)
    .flatMap((mount) => volumeNameOf(data.model, mount) ?? []);
  return [...new Set(used)].filter((name) => !volumesToMake(data).includes(name));
}

/** The data that the project would start without. It stays on the source. */
export async function leftBehind(
  call: WorkflowCall,
  data: ProjectData,
  folders: string[],
): Promise<Loss[]> {
  const anonymous = data.volumes.filter(({ mountedAt }) => mountedAt);
  const contents = await Promise.all(anonymous.map(({ name }) => contentsOf(call, name)));
  const devices = data.volumes.flatMap(({ options = {} }) =>
    options.o?.includes("bind") && options.device ? options.device : []
  );
  // A volume's device is a full path, which leads nowhere on the other host wherever it points.
  const outside = [...data.binds, ...data.model.mountedFiles]
    .filter((path) => path.startsWith("/") && !isInside(folders, path)).concat(devices);
  return [
    ...[...new Set(outside)].map((name) => ({
      name,
      why: "It is a bind mount from outside the project's folder, so it is not copied.",
      keep: "Copy it to the same path on the other host yourself, and then accept this.",
    })),
    ...anonymous.filter((_, at) => contents[at] !== "empty").map(({ name, mountedAt }) => ({
      name,
      why:
        `It is the anonymous volume at ${mountedAt}, so the other host starts with an empty one.`,
      keep: "To have it copied, mount it by this name as an external volume in the Compose file.",
    })),
  ];
}
