import * as z from "zod";
import { items, maybe, maybeText, source, text } from "./source.ts";

const activity = z.looseObject({
  id: text,
  type: text,
  status: text,
  resourceId: maybeText,
  resourceName: maybeText,
  error: maybeText,
  startedAt: text,
  updatedAt: maybeText,
  latestMessage: maybeText,
  metadata: maybe(z.looseObject({})),
});

export type Activity = z.infer<typeof activity>;

export const ACTIVITY = source("activity.get", z.looseObject({ activity }));
/** The newest. The whole list is Arcane's history, which can be long. */
export const ACTIVITIES = source("activity.list", items(activity), { limit: 100 });
