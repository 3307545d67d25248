import { followActivity, isUnderWay, verdictOf } from "../../api/replies/activity.ts";
import type { Fields } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { nextPoll, read } from "../calls.ts";

const UNCHECKED = "This is Arcane's own status. This server did not follow the work, " +
  "so the state that it left is unchecked.";

export async function waitForActivity(call: WorkflowCall): Promise<Output> {
  const activityId = String(call.args.activityId);
  const followed = call.followed(activityId);
  if (followed) {
    call.waitingOn(activityId);
    return followed;
  }

  const { type, resourceName, status, latestMessage } = await awaitSuccess(call, activityId);
  return {
    data: { type, resource: resourceName, status, message: latestMessage, checked: false },
    warnings: [UNCHECKED],
  };
}

async function awaitSuccess(call: WorkflowCall, activityId: string): Promise<Fields> {
  const get = (): Promise<{ activity: Fields }> => read(call, "activity.get", { activityId });
  // Read once by itself, so that a wrong ID is an error and not work of unknown outcome.
  const { activity } = await get();
  if (!isUnderWay(activity)) return verdictOf(activityId, activity);
  call.waitingOn(activityId);
  await nextPoll(call);
  return followActivity(activityId, get, { signal: call.signal, onProgress: call.progress });
}
