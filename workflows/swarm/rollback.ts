/** Swarm calls a rollback complete at once when no task was running, so it is watched. @module */

import { Failure } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { tryFind, tryRead } from "../calls.ts";
import { SWARM_SERVICE, type SwarmService } from "../replies/swarm.ts";
import { change, unlessEmpty } from "../wording.ts";
import { replicasOf } from "./replicas.ts";
import { imageChange, otherChanges } from "./spec_changes.ts";
import { dataOfTasks } from "./task_data.ts";
import { serviceSubject, taskFailure, watchTasks } from "./tasks.ts";

const SWAPPED = "Do not repeat this call: a second rollback brings back the version it replaced.";

export async function rollBackService(call: WorkflowCall): Promise<Plan> {
  const before = await tryFind(call, SWARM_SERVICE, { serviceId: call.args.serviceId });
  const losses = await dataOfTasks(call, before?.spec.Name ? [before.spec.Name] : []);
  return { losses, apply: () => rollBack(call, before) };
}

async function rollBack(call: WorkflowCall, before?: SwarmService): Promise<Output> {
  const { serviceId } = call.args;
  const subject = serviceSubject(call, String(serviceId));
  const [listedBefore, oldTasks] = before
    ? await Promise.all([subject.services(), subject.tasks()])
    : [];
  const { warnings = [] } = await call.send();
  const watch = oldTasks && await watchTasks(call, subject, oldTasks);
  const after = watch && await tryRead(call, SWARM_SERVICE, { serviceId });
  if (!before || !watch || !after) {
    const unchecked = "Swarm accepted the rollback, but its outcome was not checked.";
    return { data: { checked: false }, warnings: [...warnings, unchecked, SWAPPED] };
  }

  const [was, is] = [listedBefore, watch.services].map((one) => one?.[0] && replicasOf(one[0]));
  const replicas = is && change(was, is);
  const image = imageChange(before, after);
  const { State: state, Message: why } = after.updateStatus ?? {};
  const trouble = watch.trouble ?? (state === "rollback_paused" ? { why } : undefined);
  if (!trouble) {
    const alsoChanged = unlessEmpty(otherChanges(before, after));
    const data = { replicas, image, alsoChanged, watchedSeconds: watch.seconds };
    return { data, warnings: [...warnings, SWAPPED], next: [] };
  }
  const failure = await taskFailure(call, { ...watch, trouble }, "the rollback");
  throw new Failure(
    trouble.why ? failure.reason : "rollback_unfinished",
    `${failure.message} Image: ${image}. Replicas: ${replicas ?? "not known"}.\n${SWAPPED}`,
    failure,
  );
}
