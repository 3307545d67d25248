/**
 * Answers to the operations that the sample does not imitate: well formed, empty, and marked.
 *
 * @module
 */

import { progress } from "./activities.ts";
import { download, ok, page } from "./answers.ts";
import type { Call } from "./call.ts";
import type { Match } from "./routes.ts";

const NOTICE = "The sample accepts this request, but has no recorded answer and changed nothing.";

const WITHOUT_ENVELOPE = [
  "GET /customize/categories",
  "GET /diagnostics",
  "GET /diagnostics/logs",
  "GET /settings/categories",
  "GET E/job-schedules",
  "GET E/jobs",
  "GET E/notifications/settings",
  "GET E/settings",
  "GET E/settings/public",
];

export function plainAnswer(call: Call, { route, operation: { reply } }: Match): Response {
  if (route.startsWith("HEAD ")) return new Response();
  if (reply === "page") return page(call, []);
  if (reply === "raw") {
    if (route.startsWith("GET ")) return download(NOTICE, "unrecorded.txt");
    return progress(call, { type: "resource_action", name: "" }, (say) => say({ status: NOTICE }));
  }
  // 3.0 puts the list of settings into an object.
  const item = route.includes("/settings") ? { settings: [] } : {};
  const data = reply === "list" ? [] : { message: NOTICE, ...item };
  return WITHOUT_ENVELOPE.includes(route) ? Response.json(data) : ok(data);
}

export function markUnrecorded(response: Response): Response {
  response.headers.set("X-Sample-Unrecorded", "true");
  return response;
}
