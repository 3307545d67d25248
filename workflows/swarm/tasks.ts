/**
 * Arcane answers a Swarm change before any task has started. So the tasks are watched until as many
 * as are wanted have stayed up, and Swarm has no update under way.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll, tryFind, tryRead } from "../calls.ts";
import {
  type ListedSwarmService,
  STACK_SERVICES,
  STACK_TASKS,
  SWARM_LOG,
  SWARM_SERVICE,
  SWARM_SERVICES,
  SWARM_TASKS,
  type SwarmTask,
} from "../replies/swarm.ts";
import { lastTaskError, replicasOf } from "./replicas.ts";

const DEFAULT_WATCH_SECONDS = 5;
/** How long nothing may move before the watch gives up. */
const STALLED_MS = 40_000;
/** The same while an image is pulled, a health check is pending, or an update takes a pause. */
const STALLED_WHILE_BUSY_MS = 10 * 60_000;
const LOG_LINES = 10;

/** A service, or all those of a stack. Each read gives undefined when it can't be made. */
export interface Subject {
  services(): Promise<ListedSwarmService[] | undefined>;
  tasks(): Promise<SwarmTask[] | undefined>;
}

export interface TaskWatch {
  /** As last listed. */
  services: ListedSwarmService[];
  seconds: number;
  /** Absent when all is up. Without `why`, nothing failed, but it never came up. */
  trouble?: { serviceId?: string; why?: string };
}

export function serviceSubject(call: WorkflowCall, serviceId: string): Subject {
  return {
    async services() {
      const service = await tryFind(call, SWARM_SERVICE, { serviceId });
      return service &&
        (await tryRead(call, SWARM_SERVICES))?.filter(({ id }) => id === service.id);
    },
    tasks: () => tryFind(call, SWARM_TASKS, { serviceId }),
  };
}

export function stackSubject(call: WorkflowCall): Subject {
  const { name } = call.args;
  return {
    services: () => tryFind(call, STACK_SERVICES, { name }),
    tasks: () => tryFind(call, STACK_TASKS, { name }),
  };
}

/** `oldTasks` ended or were running before the change. Undefined when the tasks can't be read. */
export async function watchTasks(
  call: WorkflowCall,
  subject: Subject,
  oldTasks: SwarmTask[],
): Promise<TaskWatch | undefined> {
  const seconds = Number(call.args.watchSeconds ?? DEFAULT_WATCH_SECONDS);
  const ended = new Set(oldTasks.filter(hasEnded).map(({ id }) => id));
  await nextPoll(call);
  let services = await subject.services();
  let seen = "";
  for (let since = performance.now(); services; await nextPoll(call)) {
    call.progress("Waiting for Swarm's tasks to stay up");
    const tasks = (await subject.tasks())?.filter(({ id }) => !ended.has(id));
    if (!tasks) return undefined;
    const states = tasks.map(({ id, currentState }) => id + currentState).sort().join();
    if (states !== seen) [seen, since] = [states, performance.now()];
    const stillMs = performance.now() - since;

    let trouble = failureAmong(tasks, services, stillMs >= seconds * 1000);
    if (!trouble) {
      const isUp = areUp(tasks, services);
      const isBusy = isUp || tasks.some((task) => /preparing|starting/.test(task.currentState));
      const isDone = isUp && stillMs >= seconds * 1000 && !await isUpdating(call, services);
      if (!isDone && stillMs < (isBusy ? STALLED_WHILE_BUSY_MS + seconds * 1000 : STALLED_MS)) {
        continue;
      }
      trouble = isDone ? undefined : {};
    }
    services = await subject.services() ?? services;
    return { services, seconds, trouble };
  }
}

export function replicasBy({ services }: TaskWatch): Record<string, string> {
  return Object.fromEntries(services.map((service) => [service.name, replicasOf(service)]));
}

/** The failure for a watch with `trouble`. `after` names the change, as in "the update". */
export async function taskFailure(
  call: WorkflowCall,
  watch: TaskWatch,
  after: string,
): Promise<Failure> {
  const { why, serviceId = watch.services[0]?.id } = watch.trouble ?? {};
  const name = watch.services.find(({ id }) => id === serviceId)?.name;
  const log = why ? await tryRead(call, SWARM_LOG, { serviceId, tail: LOG_LINES }) : undefined;
  const params = { serviceId: name || serviceId, environmentId: call.args.environmentId };
  return new Failure(
    why ? "service_failed" : "not_up_yet",
    why
      ? `${name ? `Service ${name}` : "The service"} failed after ${after}: ${why}.`
      : `Not every task is up yet after ${after}, and none has failed. Swarm goes on trying.`,
    {
      changed: "partly",
      data: { replicas: replicasBy(watch), log: log?.lines },
      next: [{ action: why ? "swarm_service.logs" : "swarm_service.tasks", params }],
    },
  );
}

function hasEnded({ currentState }: SwarmTask): boolean {
  return /failed|rejected|complete|shutdown|orphaned|remove/.test(currentState);
}

/** A task that the change stopped on purpose ends as `shutdown`, whatever its exit code. */
function failureAmong(
  tasks: SwarmTask[],
  services: ListedSwarmService[],
  hasWaited: boolean,
): TaskWatch["trouble"] {
  const stuck = tasks.find(({ currentState, error }) =>
    /failed|rejected/.test(currentState) || (hasWaited && currentState === "pending" && error)
  );
  if (stuck) {
    const own = tasks.filter(({ serviceId }) => serviceId === stuck.serviceId);
    return { serviceId: stuck.serviceId || undefined, why: lastTaskError(own) ?? "a task failed" };
  }
  const looping = services.find(({ id, mode, replicas }) =>
    !mode.includes("job") &&
    tasks.filter((one) => one.serviceId === id && one.currentState === "complete").length > replicas
  );
  return looping && { serviceId: looping.id, why: "its tasks exit with 0, again and again" };
}

function areUp(tasks: SwarmTask[], services: ListedSwarmService[]): boolean {
  const up = tasks.filter(({ currentState }) => /running|complete/.test(currentState));
  const wanted = services.filter(({ mode }) => !mode.includes("job"))
    .reduce((sum, { replicas }) => sum + replicas, 0);
  const isSettled = (task: SwarmTask): boolean =>
    hasEnded(task) ||
    (task.currentState === "running" && !/shutdown|remove/.test(task.desiredState));
  return up.length >= wanted && tasks.every(isSettled);
}

async function isUpdating(call: WorkflowCall, services: ListedSwarmService[]): Promise<boolean> {
  for (const { id: serviceId } of services) {
    const state = (await tryFind(call, SWARM_SERVICE, { serviceId }))?.updateStatus?.State;
    if (state === "updating" || state === "rollback_started") return true;
  }
  return false;
}
