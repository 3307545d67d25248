/**
 * Swarm gives each new task empty anonymous volumes, and deletes the old task's along with it. Only
 * the tasks on the environment's own host can be looked at.
 *
 * @module
 */

import type { Loss } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { anonymousMounts, isAlive, SWARM_SERVICE_LABEL } from "../container/status.ts";
import { contentsOf } from "../deploy/volume_contents.ts";
import { CONTAINERS } from "../replies/container.ts";

/** What goes when the tasks of these services, given by name, are replaced. */
export async function dataOfTasks(call: WorkflowCall, services: string[]): Promise<Loss[]> {
  const containers = services.length ? await tryFind(call, CONTAINERS) ?? [] : [];
  const losses: Loss[] = [];
  for (const container of containers.filter(isAlive)) {
    const service = container.labels?.[SWARM_SERVICE_LABEL];
    if (!service || !services.includes(service)) continue;
    for (const { name = "", destination } of anonymousMounts(container)) {
      if (["empty", "denied"].includes(await contentsOf(call, name))) continue;
      losses.push({
        name,
        why: `The anonymous volume at ${destination} of ${service} holds data. Its next task ` +
          "starts with an empty one, and Swarm deletes this one with the old task.",
        keep: "To keep it, back it up with volume_backup.create, and give the service a named " +
          "volume to restore it into.",
      });
    }
  }
  return losses.sort((a, b) => a.name.localeCompare(b.name));
}
