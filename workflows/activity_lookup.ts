import type { WorkflowCall } from "../pipeline/workflow.ts";
import { newest, nextPoll, read } from "./calls.ts";
import type { Activity } from "./replies.ts";

const MAX_LOOK_UPS = 45;

/**
 * Awaits work whose reply names its activity only at the end. Meanwhile the activity is looked up
 * by its resource, so that long work can answer `running`.
 */
export async function withActivity<T>(
  call: WorkflowCall,
  resourceId: unknown,
  work: Promise<T>,
): Promise<T> {
  const ended = new AbortController();
  // If the activity can't be found, the call simply waits for the work.
  lookUp(call, resourceId, ended.signal).catch(() => {});
  try {
    return await work;
  } finally {
    ended.abort();
  }
}

async function lookUp(call: WorkflowCall, resourceId: unknown, signal: AbortSignal): Promise<void> {
  for (let tries = 0; tries < MAX_LOOK_UPS; tries++) {
    await nextPoll({ signal });
    const running = await read<Activity[]>(call, "activity.list", {
      status: "running",
      limit: 100,
    });
    signal.throwIfAborted();
    // An activity that a crash cut off stays "running", so the newest is the one.
    const own = running.filter((activity) => activity.resourceId === resourceId);
    const activity = newest(own, ({ startedAt }) => startedAt);
    if (activity) return call.waitingOn(activity.id);
  }
}
