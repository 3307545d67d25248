/**
 * Activities, and the progress streams that run under one. All work ends before it is answered.
 *
 * @module
 */

import { fail, filterBy, jsonLines, ok, page, Problem } from "./answers.ts";
import { type Call, type Handlers, isAtLeast } from "./call.ts";
import { type Data, now } from "./world.ts";

/** Records an activity that succeeded, unless `details` says otherwise, and gives its ID. */
export function addActivity(call: Call, type: string, name: string, details: Data = {}): string {
  const id = crypto.randomUUID();
  const time = now();
  call.engine.activities.unshift({
    id,
    environmentId: call.environmentId,
    type,
    status: details.error ? "failed" : "success",
    resourceId: name,
    resourceName: name,
    progress: 100,
    startedAt: time,
    endedAt: time,
    createdAt: time,
    ...details,
  });
  return id;
}

/** The usual answer to a write that is over. */
export function done(call: Call, type: string, name: string, message: string): Response {
  return ok({ message, activityId: addActivity(call, type, name, { latestMessage: message }) });
}

/**
 * Answers 200 whatever happens: a `Problem` that `work` throws becomes the last line. `oldEndMark`
 * is how the route said "done" before all streams had the same mark.
 */
export function progress(
  call: Call,
  stream: { type: string; name: string; oldEndMark?: Data },
  work: (say: (line: Data) => void) => void,
): Response {
  const lines: Data[] = [];
  let error: string | undefined;
  try {
    work((line) => lines.push(line));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    error = problem.message;
  }
  const last = error ? { error } : hasDoneMark(call) ? { done: true } : stream.oldEndMark;
  const activityId = addActivity(call, stream.type, stream.name, { error });
  return jsonLines([{ activityId, type: "activity" }, ...lines, ...last ? [last] : []]);
}

export function hasDoneMark(call: Call): boolean {
  return isAtLeast(call, "2.8.0");
}

function findActivity({ engine, params }: Call): Data {
  return engine.activities.find(({ id }) => id === params.activityId) ??
    fail(404, "activity not found");
}

function snapshot({ engine }: Call): Data {
  return { type: "snapshot", activities: engine.activities, timestamp: now() };
}

export const activities: Handlers = {
  // Nothing happens in the sample by itself, so a live feed ends after its first event.
  "GET E/activities/stream": (call) => jsonLines([snapshot(call)]),
  "GET /stream": (call) => {
    const event = { channel: "activities", activity: snapshot(call), timestamp: now() };
    if (!isAtLeast(call, "2.15.0")) return jsonLines([event]);
    const headers = { "content-type": "text/event-stream" };
    return new Response(`data: ${JSON.stringify(event)}\n\n`, { headers });
  },
  "GET E/activities": (call) =>
    page(call, filterBy(call.engine.activities, "status", call.query.status)),
  "GET E/activities/{activityId}": (call) => ok({ activity: findActivity(call), messages: [] }),
  "POST E/activities/{activityId}/cancel": (call) => {
    const activity = findActivity(call);
    if (activity.status !== "running") fail(409, "activity is not running");
    return ok(Object.assign(activity, { status: "cancelled", endedAt: now() }));
  },
};
