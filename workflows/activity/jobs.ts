/** Lets the actions on Arcane's activities take the ID of one of our jobs too. @module */

import { Refusal } from "../../base/failure.ts";
import {
  type EarlierJob,
  JOB_PREFIX,
  type Plan,
  type WorkflowCall,
} from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";

export async function getActivity(call: WorkflowCall): Promise<Output> {
  const { activityId } = call.args;
  const job = jobOf(call);
  if (!job || !isJobId(activityId)) return await call.send();
  const next = [{ action: "activity.wait", params: { activityId } } as const];
  const own = { action: job.action, status: job.isRunning ? "running" : "ended" };
  if (!job.activity) return { data: { job: own }, next };
  const latest = await call.send({ ...call.args, ...job.activity });
  return { ...latest, data: { job: own, ...latest.data as object }, next };
}

export function cancelActivity(call: WorkflowCall): Plan {
  const job = jobOf(call);
  if (!job?.isRunning && isJobId(call.args.activityId)) {
    const next = [
      { action: "activity.wait", params: { activityId: call.args.activityId } } as const,
    ];
    throw new Refusal("conflict", "That work has already ended.", { next });
  }
  const activity = isJobId(call.args.activityId) ? job?.activity : call.args;
  const params = { ...call.args, ...activity };
  return {
    requests: activity ? [{ action: "activity.cancel", params }] : [],
    async apply() {
      job?.halt();
      if (!job) return await call.send();
      if (activity) await call.attempt("Arcane's activity", call.send(params));
      return {
        data: { note: `${job.action} sends no further change, but puts back what it took down.` },
        next: [{ action: "activity.wait", params: { activityId: call.args.activityId } }],
      };
    },
  };
}

export function jobOf(call: WorkflowCall): EarlierJob | undefined {
  const job = call.earlierJob(String(call.args.activityId));
  if (job || !isJobId(call.args.activityId)) return job;
  throw new Refusal(
    "not_found",
    "This server has no such job for this key: it may have restarted since. " +
      "Arcane's own activities show what was done.",
    { next: [{ action: "activity.list" }] },
  );
}

function isJobId(id: unknown): boolean {
  return String(id).startsWith(JOB_PREFIX);
}
