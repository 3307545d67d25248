/** What the fleet's reads share in how they see a host's containers. @module */

import { read } from "../calls.ts";
import { nameOf, PROJECT_LABEL, SERVICE_LABEL, SWARM_SERVICE_LABEL } from "../container/status.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import type { Project } from "../replies/project.ts";
import type { Host } from "./host.ts";

/** The little that is kept of a container while its details are waited for. */
export interface Brief {
  id: string;
  name: string;
  /** Compose's name for its project. */
  project?: string;
  /** Its service in Compose or Swarm. */
  service?: string;
}

export function briefOf(container: ListedContainer): Brief {
  const { id, labels } = container;
  const service = labels?.[SERVICE_LABEL] ?? labels?.[SWARM_SERVICE_LABEL];
  return { id, name: nameOf(container), project: labels?.[PROJECT_LABEL], service };
}

export function everyContainerOf({ call }: Host): Promise<ListedContainer[]> {
  return read(call, CONTAINERS, {}, { unquoted: true });
}

/** Swarm keeps the containers of old tasks as history; their service tells the present. */
export async function containersOf(host: Host): Promise<ListedContainer[]> {
  return (await everyContainerOf(host))
    .filter(({ state, labels }) => state === "running" || !labels?.[SWARM_SERVICE_LABEL]);
}

/** The same for a service's replicas, and for no other container. */
export function serviceOf({ id, project, service }: Brief): string {
  return service ? `${project}/${service}` : id;
}

/** Replicas share their settings, so one of each service stands for all. */
export function oneOfEachService<T extends Brief>(containers: T[]): T[] {
  return [...Map.groupBy(containers, serviceOf).values()].map(([first]) => first);
}

/** Compose lowers the case of a project's name, and drops what it can't use. */
export function composeNameOf({ name }: Pick<Project, "name">): string {
  return name.toLowerCase().replace(/[^a-z\d_-]/g, "");
}

/** A function that gives, for a key such as a volume's name, the containers that have it. */
export function usersBy(
  containers: ListedContainer[],
  keysOf: (container: ListedContainer) => string[],
): (key: string) => string[] {
  const users = new Map<string, string[]>();
  for (const container of containers) {
    for (const key of new Set(keysOf(container))) {
      users.getOrInsert(key, []).push(nameOf(container));
    }
  }
  return (key) => users.get(key) ?? [];
}
