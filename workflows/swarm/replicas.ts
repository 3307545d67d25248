/** What the overview and the rollback both need to know of a Swarm service. @module */

import type { Failure } from "../../base/failure.ts";
import { newest } from "../calls.ts";
import type { ListedSwarmService, SwarmTask } from "../replies/swarm.ts";

/** Arcane's Swarm status is a stored flag that goes stale, so the service list's refusal decides. */
export function managesNoSwarm({ status, message }: Failure): boolean {
  return status === 409 || (status === 403 && /swarm manager/i.test(message));
}

export function replicasOf({ runningReplicas, replicas }: ListedSwarmService): string {
  return `${runningReplicas}/${replicas}`;
}

/** A job's tasks are meant to end. */
export function lacksReplicas({ mode, runningReplicas, replicas }: ListedSwarmService): boolean {
  return !mode.includes("job") && runningReplicas < replicas;
}

/** Why the newest task that failed, or that can't be placed, is not running. */
export function lastTaskError(tasks: SwarmTask[]): string | undefined {
  const stuck = tasks.filter((task) =>
    ["failed", "rejected", "pending"].includes(task.currentState)
  );
  return newest(stuck, (task) => task.createdAt)?.error;
}
