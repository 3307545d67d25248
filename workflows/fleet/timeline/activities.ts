/** Arcane's activities, with names in place of IDs. @module */

import * as z from "zod";
import { fieldsOf, textOf } from "../../../base/json.ts";
import { oneLine } from "../../../base/text.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import { maskText } from "../../../results/mask.ts";
import { parseHelperName } from "../../backup/archive/helper_name.ts";
import { read } from "../../calls.ts";
import { touchesHistory } from "../../history/folder.ts";
import { ACTIVITIES, type Activity } from "../../replies/activity.ts";
import { items, source, text } from "../../replies/source.ts";
import type { Host } from "../host.ts";
import type { Entry } from "./entry.ts";

const PAGE = 100;
const MAX_PAGES = 5;
const MAX_ERROR = 160;
/** These only look. */
const LOOKS = ["image_update_check", "vulnerability_scan"];
const OUTCOMES: Record<string, string> = { success: "succeeded" };

const EVENTS = source("event.list", items(z.object({ resourceId: text, resourceName: text })), {
  limit: 2 * PAGE,
});

export interface Work extends Entry {
  type: string;
  resourceType?: string;
  resourceId: string;
  endedAt: number;
}

export async function workSince(host: Host, since: number): Promise<Work[]> {
  const all = new Map<string, Activity>();
  for (let page = 0;; page++) {
    // Those under way come first, and then the others by their end, newest first.
    const some = await read(host.call, ACTIVITIES, { start: page * PAGE, limit: PAGE });
    for (const activity of some) all.set(activity.id, activity);
    if (some.length < PAGE || endOf(some.at(-1)!) < since) break;
    if (page + 1 < MAX_PAGES) continue;
    host.skip(`activities older than the last ${MAX_PAGES * PAGE}`);
    break;
  }
  return [...all.values()].filter((one) => endOf(one) >= since && isChange(one)).map(workOf)
    .flatMap(withoutHelpers);
}

/** Our passing containers and volumes are no news, but what one wrote into a volume is. */
function withoutHelpers(work: Work): Work[] {
  const helper = parseHelperName(work.name);
  if (!helper) return [work];
  if (!helper.fills || work.type !== "container_delete") return [];
  // That the helper was removed says nothing of how its work went.
  return [{ ...work, name: helper.fills, change: "restore or move into it", outcome: undefined }];
}

function isChange({ type, metadata }: Activity): boolean {
  return !LOOKS.includes(type) && !touchesHistory(metadata?.relativePath);
}

function endOf({ endedAt, updatedAt, startedAt }: Activity): number {
  return Date.parse(textOf(endedAt) ?? updatedAt ?? startedAt);
}

function workOf(activity: Activity): Work {
  const { type, status, resourceId = "", resourceName, metadata, error } = activity;
  const resourceType = textOf(activity.resourceType) ?? type.split("_")[0];
  return {
    at: Date.parse(activity.startedAt),
    endedAt: status === "running" ? Date.now() : endOf(activity),
    type,
    resourceType,
    resourceId,
    name: resourceName || resourceId,
    change: (type === "resource_action" && textOf(metadata?.action) || type).replaceAll("_", " "),
    outcome: OUTCOMES[status] ?? status,
    by: textOf(fieldsOf(activity.startedBy).username),
    detail: error,
  };
}

/** Compose quotes values, so an error is masked before it is cut. Its cause is at its end. */
export async function shortenErrors(host: Host, work: Work[]): Promise<void> {
  const failed = work.filter(({ detail }) => detail);
  const subjects = Map.groupBy(
    failed,
    ({ resourceType, resourceId }) => `${resourceType} ${resourceId}`,
  );
  const secrets = await host.each(
    "the errors' texts",
    [...subjects.values()].map((alike) => ({ name: alike[0].name, alike })),
    ({ alike: [{ resourceType, resourceId }] }) =>
      resourceType === "project" || resourceType === "container"
        ? host.call.secretsOf({ [`${resourceType}Id`]: resourceId })
        : Promise.resolve([]),
  );
  const errors = new Map(failed.map((one) => [one, one.detail!]));
  for (const one of failed) one.detail = undefined;
  for (const [{ alike }, known] of secrets) {
    for (const one of alike) {
      const error = errors.get(one)!;
      const said = oneLine(host.call.redact ? maskText(error, known) : error);
      const cause = [...new Set(said.split("Error response from daemon: ").at(-1)!.split(": "))]
        .join(": ");
      one.detail = cause.length > MAX_ERROR ? `…${cause.slice(-MAX_ERROR).toWellFormed()}` : cause;
    }
  }
}

/** Only an event still has the name of a project that is gone. */
export async function namesInEvents(call: WorkflowCall): Promise<Map<string, string>> {
  const events = await call.attempt("the names of deleted projects", read(call, EVENTS)) ?? [];
  return new Map(
    events.filter(({ resourceId, resourceName }) => resourceName && resourceName !== resourceId)
      .map(({ resourceId, resourceName }) => [resourceId, resourceName]),
  );
}
