/**
 * Watches the containers of a project that has just been started. Arcane calls a deploy complete
 * as soon as they run, which says nothing of the next few seconds.
 *
 * @module
 */

import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll, tryRead } from "../calls.ts";
import { healthOf, isFailing, stateOf, uptimeOf } from "../container/status.ts";
import { startedAgain } from "../container/restart_loop.ts";
import {
  CONTAINER,
  type Container,
  CONTAINERS,
  type ListedContainer,
} from "../replies/container.ts";
import type { ProjectService } from "../replies/project.ts";

/** How long a container must stay up, and how long a pending health check is waited for. */
const STEADY_SECONDS = 6;
const MAX_SECONDS = 12;

export interface ServiceState {
  service: string;
  state: string;
  container?: ListedContainer;
  failed?: boolean;
}

/** The services as they are now, or undefined when that can't be read. */
export async function lookAt(
  call: WorkflowCall,
  services: ProjectService[],
): Promise<ServiceState[] | undefined> {
  const containers = await tryRead(call, CONTAINERS);
  return containers && services.map(({ name: service, containerId }) => {
    const container = containers.find(({ id }) => id === containerId);
    if (!container) return { service, state: "has no container", failed: true };
    const failed = isFailing(container) || container.state === "created";
    return { service, container, state: stateOf(container), failed };
  });
}

/** The services once one has failed, or all have stayed up. */
export async function watch(
  call: WorkflowCall,
  services: ProjectService[],
): Promise<ServiceState[] | undefined> {
  let states = await lookAt(call, services);
  if (!states || hasFailure(states)) return states;
  const young = states.flatMap(({ container }) =>
    container && uptimeOf(container) < STEADY_SECONDS ? container.id : []
  );
  const atFirst = await inspectAll(call, young);
  const began = performance.now();

  const isUndecided = (states: ServiceState[]): boolean => {
    const seconds = states.some(awaitsHealth) ? MAX_SECONDS : young.length ? STEADY_SECONDS : 0;
    return !hasFailure(states) && performance.now() - began < seconds * 1000;
  };
  while (states && isUndecided(states)) {
    call.progress("Watching that the services stay up");
    await nextPoll(call);
    states = await lookAt(call, services);
  }
  if (!states || hasFailure(states)) return states;

  // Docker can restart a container between two looks, and it then forgets the exit code.
  const atLast = await inspectAll(call, [...atFirst.keys()]);
  return states.map((one) => {
    const [first, last] = [atFirst, atLast].map((seen) => seen.get(one.container?.id ?? ""));
    const crashed = first && last &&
      (startedAgain(first, last) || last.state.status === "restarting");
    return crashed ? { ...one, state: "crashed, and Docker restarted it", failed: true } : one;
  });
}

export function awaitsHealth({ container }: ServiceState): boolean {
  return container !== undefined && healthOf(container) === "starting";
}

export function hasFailure(states: ServiceState[]): boolean {
  return states.some(({ failed }) => failed);
}

async function inspectAll(call: WorkflowCall, ids: string[]): Promise<Map<string, Container>> {
  const containers = await Promise.all(
    ids.map((containerId) => tryRead(call, CONTAINER, { containerId })),
  );
  return new Map(containers.flatMap((container) => container ? [[container.id, container]] : []));
}
