/** The changes to a Swarm service that start tasks, and the verdict that they share. @module */

import type { Reply } from "../../api/request.ts";
import { fieldsOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { tryFind } from "../calls.ts";
import { SWARM_SERVICE, type SwarmTask } from "../replies/swarm.ts";
import { named } from "../wording.ts";
import { changedPaths } from "./spec_changes.ts";
import { dataOfTasks } from "./task_data.ts";
import { replicasBy, serviceSubject, type Subject, taskFailure, watchTasks } from "./tasks.ts";

const REPLACES_TASKS = /^(TaskTemplate|EndpointSpec)\./;

export function createService(call: WorkflowCall): Plan {
  return {
    async apply() {
      const reply = await call.send();
      const serviceId = fieldsOf(reply.data).id ?? fieldsOf(call.args.spec).Name;
      return await verified(
        call,
        reply,
        serviceSubject(call, String(serviceId)),
        [],
        "its creation",
      );
    },
  };
}

export async function changeService(call: WorkflowCall): Promise<Plan> {
  const { serviceId, spec, replicas } = call.args;
  const subject = serviceSubject(call, String(serviceId));
  const now = spec || replicas === 0
    ? await tryFind(call, SWARM_SERVICE, { serviceId })
    : undefined;
  const paths = now && spec ? changedPaths(now.spec, spec) : [];
  const endsTasks = replicas === 0 || paths.some((path) => REPLACES_TASKS.test(path));
  return {
    note: paths.length ? [`Changes ${named(paths)}.`] : [],
    losses: await dataOfTasks(call, endsTasks && now?.spec.Name ? [now.spec.Name] : []),
    async apply() {
      if (replicas === 0) return await call.send();
      const oldTasks = await subject.tasks();
      return await verified(call, await call.send(), subject, oldTasks, "the change");
    },
  };
}

/** Arcane's reply, once the tasks have stayed up. Without `oldTasks`, nothing can be watched. */
export async function verified(
  call: WorkflowCall,
  reply: Reply,
  subject: Subject,
  oldTasks: SwarmTask[] | undefined,
  after: string,
): Promise<Output> {
  const watch = oldTasks && await watchTasks(call, subject, oldTasks);
  if (watch?.trouble) throw await taskFailure(call, watch, after);
  if (!watch) {
    const unchecked = "Swarm accepted it, but its tasks were not checked, and can still fail.";
    return { ...reply, warnings: [...reply.warnings ?? [], unchecked] };
  }
  const seen = { replicas: replicasBy(watch), watchedSeconds: watch.seconds };
  return { ...reply, data: { ...fieldsOf(reply.data), ...seen } };
}
