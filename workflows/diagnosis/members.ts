/** Pairs a project's services with their containers. @module */

import type { LoadedProject } from "../compose/load.ts";
import { activeServices } from "../compose/model.ts";
import { isFailing, nameOf, PROJECT_LABEL, SERVICE_LABEL } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Observation } from "./subject.ts";

const ONE_OFF_LABEL = "com.docker.compose.oneoff";

function gravityOf(container?: ListedContainer): number {
  if (!container) return 0;
  return isFailing(container) || container.state === "created"
    ? 3
    : container.state === "running"
    ? 2
    : 1;
}

export function gravestFirst(one?: ListedContainer, other?: ListedContainer): number {
  return gravityOf(other) - gravityOf(one);
}

/** The Compose project that a container is a service of. */
export function composeProjectOf({ labels }: Pick<ListedContainer, "labels">): string | undefined {
  return labels?.[ONE_OFF_LABEL] === "True" ? undefined : labels?.[PROJECT_LABEL];
}

/** One for each service. Of several replicas it has `preferredId`, or the one in the worst state. */
export function servicesOf(
  members: ListedContainer[],
  saved?: LoadedProject,
  preferredId?: string,
): Observation[] {
  const byService = Map.groupBy(members, (one) => one.labels?.[SERVICE_LABEL] ?? nameOf(one));
  const services = saved ? activeServices(saved.model) : [];
  return [...new Set([...services.map(({ name }) => name), ...byService.keys()])].map((name) => {
    const replicas = byService.get(name)?.toSorted(gravestFirst) ?? [];
    return {
      name,
      saved: services.find((service) => service.name === name),
      listed: replicas.find(({ id }) => id === preferredId) ?? replicas[0],
    };
  });
}

export function servicesOfProject(saved: LoadedProject, all: ListedContainer[]): Observation[] {
  return servicesOf(all.filter((one) => composeProjectOf(one) === saved.model.name), saved);
}
