/**
 * Arcane answers a rollback before any task has started, and Swarm calls it complete at once when
 * no task was running. So the tasks are watched until they have stayed up for a few seconds.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { nextPoll, tryRead } from "../calls.ts";
import { imageChange, otherChanges } from "./spec_changes.ts";
import { lacksReplicas, lastTaskError, replicasOf } from "./replicas.ts";
import { change, unlessEmpty } from "../wording.ts";
import {
  type ListedSwarmService,
  SWARM_SERVICE,
  SWARM_SERVICES,
  SWARM_TASKS,
  type SwarmService,
  type SwarmTask,
} from "../replies/swarm.ts";

/** A rollback has no activity to answer `running` with, so it must end before a client gives up. */
const MAX_WAIT_MS = 40_000;
const STEADY_MS = 5000;

const SWAPPED = "Do not repeat this call: a second rollback brings back the version it replaced.";

export function rollBackService(call: WorkflowCall): Plan {
  return { apply: () => rollBack(call) };
}

async function rollBack(call: WorkflowCall): Promise<Output> {
  const before = await inspect(call);
  const [listedBefore, oldTasks] = before
    ? await Promise.all([listed(call, before), tasksOf(call)])
    : [];
  const { warnings = [] } = await call.send();
  const deadline = performance.now() + MAX_WAIT_MS;
  const after = before && await awaitUpdate(call, deadline);
  if (!before || !after) {
    const unchecked = "Swarm accepted the rollback, but its outcome was not checked.";
    return { data: { checked: false }, warnings: [...warnings, unchecked, SWAPPED] };
  }

  const crash = oldTasks && await awaitTasks(call, after, oldTasks, deadline);
  const listedAfter = await listed(call, after);
  const replicas = listedAfter &&
    change(listedBefore && replicasOf(listedBefore), replicasOf(listedAfter));
  const image = imageChange(before, after);
  const state = after.updateStatus?.State;
  if (!crash && state === "rollback_completed" && !(listedAfter && lacksReplicas(listedAfter))) {
    const data = { replicas, image, alsoChanged: unlessEmpty(otherChanges(before, after)) };
    return { data, warnings: [...warnings, SWAPPED], next: [] };
  }

  const hasFailed = crash !== undefined || state === "rollback_paused";
  const verdict = hasFailed
    ? `The service failed after the rollback: ${crash ?? after.updateStatus?.Message}.`
    : "The service is not fully up yet after the rollback.";
  const { serviceId, environmentId } = call.args;
  const action = hasFailed ? "swarm_service.logs" : "swarm_service.tasks";
  throw new Failure(
    hasFailed ? "service_failed" : "rollback_unfinished",
    `${verdict} Image: ${image}. Replicas: ${replicas ?? "not known"}.\n${SWAPPED}`,
    { changed: "partly", next: [{ action, params: { serviceId, environmentId } }] },
  );
}

async function awaitUpdate(
  call: WorkflowCall,
  deadline: number,
): Promise<SwarmService | undefined> {
  while (true) {
    call.progress("Waiting for Swarm to finish the rollback");
    await nextPoll(call);
    const service = await inspect(call);
    const isUnderWay = service?.updateStatus?.State === "rollback_started";
    if (!isUnderWay || performance.now() > deadline) return service;
  }
}

/** Waits until enough tasks have stayed up. Gives the error of a new task that failed. */
async function awaitTasks(
  call: WorkflowCall,
  service: SwarmService,
  oldTasks: SwarmTask[],
  deadline: number,
): Promise<string | undefined> {
  const wanted = service.spec.Mode?.Replicated?.Replicas ?? 1;
  const hasFailed = ({ currentState }: SwarmTask): boolean =>
    ["failed", "rejected"].includes(currentState);
  const known = new Set(oldTasks.map(({ id }) => id));
  for (let upSince = performance.now();; await nextPoll(call)) {
    const tasks = await tasksOf(call);
    if (!tasks) return undefined;
    const crashed = tasks.filter((task) => hasFailed(task) && !known.has(task.id));
    if (crashed.length) return lastTaskError(crashed) ?? "a task failed";
    const now = performance.now();
    if (tasks.filter(({ currentState }) => currentState === "running").length < wanted) {
      upSince = now;
    }
    if (now - upSince >= STEADY_MS || now > deadline) return undefined;
  }
}

function inspect(call: WorkflowCall): Promise<SwarmService | undefined> {
  return tryRead(call, SWARM_SERVICE, { serviceId: call.args.serviceId });
}

function tasksOf(call: WorkflowCall): Promise<SwarmTask[] | undefined> {
  return tryRead(call, SWARM_TASKS, { serviceId: call.args.serviceId });
}

async function listed(
  call: WorkflowCall,
  service: SwarmService,
): Promise<ListedSwarmService | undefined> {
  const services = await tryRead(call, SWARM_SERVICES);
  return services?.find(({ id }) => id === service.id);
}
