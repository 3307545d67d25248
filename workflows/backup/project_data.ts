/** Where a project keeps its data: its containers, its volumes and its bind mounts. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { read } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { activeServices, volumeNameOf } from "../compose/model.ts";
import { hasGeneratedName, PROJECT_LABEL, SERVICE_LABEL } from "../container/status.ts";
import { FOLDER_LABEL } from "../project/names.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { PROJECT_FILES } from "../replies/project.ts";
import { type Volume, VOLUMES } from "../replies/volume.ts";

/** Paths that every host has its own of. */
const HOSTS_OWN =
  /^\/$|^\/(dev|proc|sys|run|var\/run|lib\/modules|usr\/share\/zoneinfo)(\/|$)|^\/etc\/(localtime|timezone|machine-id|os-release|hosts|resolv\.conf|passwd|group)$|\.sock$/;
const NOT_ON_THE_HOST = /^(nfs\d?|cifs|smb\d?|tmpfs|ramfs|fuse\..+|glusterfs|ceph)$/;

export interface DataVolume extends Volume {
  /** `service:/path`, for an anonymous volume. */
  mountedAt?: string;
  /** It is not the project's own, and the project only reads it. */
  isBorrowed: boolean;
}

export interface ProjectData extends LoadedProject {
  /** Every container of the host, and those that are the project's. */
  all: ListedContainer[];
  own: ListedContainer[];
  /** Those that exist, sorted by name. */
  volumes: DataVolume[];
  /** The names of all the host's volumes. */
  existing: Set<string>;
  /** Paths of the host, without those that every host has. */
  binds: string[];
}

export async function readProjectData(call: WorkflowCall): Promise<ProjectData> {
  // For its error, when the project can't be read.
  await read(call, PROJECT_FILES, { projectId: call.args.projectId });
  const [loaded, all, hosts] = await Promise.all([
    loadProject(call),
    read(call, CONTAINERS, { includeInternal: true }),
    read(call, VOLUMES, { includeInternal: true }),
  ]);
  const { project, model } = loaded!;
  const own = all.filter(({ labels = {} }) =>
    labels[PROJECT_LABEL] === model.name || (project.path && labels[FOLDER_LABEL] === project.path)
  );
  if (model.error && !own.length) {
    throw new Failure(
      "unreadable_file",
      `The volumes of ${project.name} can't be told: ${model.error}`,
    );
  }
  const mounted = own.flatMap(({ mounts, labels }) =>
    mounts.map((mount) => ({ ...mount, service: labels?.[SERVICE_LABEL] }))
  );
  const declared = model.services.flatMap(({ mounts }) => mounts);
  const uses = [
    ...mounted.map(({ name, rw }) => ({ name, rw })),
    ...declared.map((mount) => ({ name: volumeNameOf(model, mount), rw: !mount.readOnly })),
  ];
  const volumes = hosts.filter(({ name }) => uses.some((use) => use.name === name)).map(
    (volume) => {
      const mount = hasGeneratedName(volume.name) &&
        mounted.find(({ name }) => name === volume.name);
      const isWritten = uses.some(({ name, rw }) => rw && name === volume.name);
      return {
        ...volume,
        mountedAt: mount ? `${mount.service}:${mount.destination}` : undefined,
        isBorrowed: !isWritten && volume.labels?.[PROJECT_LABEL] !== model.name,
      };
    },
  );
  const deployed = new Set(own.map(({ labels }) => labels?.[SERVICE_LABEL]));
  const notDeployed = activeServices(model).filter(({ name }) => !deployed.has(name));
  const binds = [...mounted, ...notDeployed.flatMap(({ mounts }) => mounts)]
    .flatMap(({ type, source }) =>
      type === "bind" && source && !HOSTS_OWN.test(source) ? source : []
    );
  return {
    ...loaded!,
    all,
    own,
    volumes: volumes.sort((a, b) => a.name.localeCompare(b.name)),
    existing: new Set(hosts.map(({ name }) => name)),
    binds: [...new Set(binds)].sort(),
  };
}

/** A network share or a disk in memory. */
export function isElsewhere({ options }: Volume): boolean {
  return NOT_ON_THE_HOST.test(options?.type ?? "");
}

export function isPlain({ driver, options }: Volume): boolean {
  return (driver || "local") === "local" && !Object.keys(options ?? {}).length;
}

/**
 * Compose's own labels, by which it takes a new volume for the project's. Its hash is left out,
 * since Compose empties a volume whose hash is not the one that it computes.
 */
export function composeLabelsOf({ labels = {} }: Volume): Record<string, string> {
  return Object.fromEntries(
    Object.entries(labels).filter(([key]) =>
      /^com\.docker\.compose\.(project|volume|version)$/.test(key)
    ),
  );
}

/** The ID of each service's image. */
export function imagesOf({ own }: ProjectData): Record<string, string> {
  return Object.fromEntries(own.map(({ labels, imageId }) => [labels?.[SERVICE_LABEL], imageId]));
}
