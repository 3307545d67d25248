/** Waits for an activity that this server did not start. The dispatcher answers for those it did. */

import { followActivity, isUnderWay, verdictOf } from "../../api/replies/activity.ts";
import type { Fields } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { nextPoll, read } from "../calls.ts";
import { ACTIVITY } from "../replies/activity.ts";
import { jobOf } from "./jobs.ts";

const UNCHECKED = "This is Arcane's own status. This server did not follow the work, " +
  "so the state that it left is unchecked.";

export async function waitForActivity(call: WorkflowCall): Promise<Output> {
  // A job that was known would have been answered for, so this refuses an ID of ours.
  jobOf(call);
  const { type, resourceName, status, latestMessage } = await awaitSuccess(call);
  return {
    data: { type, resource: resourceName, status, message: latestMessage, checked: false },
    warnings: [UNCHECKED],
  };
}

async function awaitSuccess(call: WorkflowCall): Promise<Fields> {
  const activityId = String(call.args.activityId);
  const get = (): Promise<{ activity: Fields }> => read(call, ACTIVITY, { activityId });
  // Read once by itself, so that a wrong ID is an error and not work of unknown outcome.
  const { activity } = await get();
  if (!isUnderWay(activity)) return verdictOf(activityId, activity);
  await nextPoll(call);
  return followActivity(activityId, get, { signal: call.signal, onProgress: call.progress });
}
