/** A fleet answer leads with its summary, so it pages its own rows. @module */

import type { Step } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";

export interface Page<T> {
  rows: T[];
  /** For the answer's data. Empty when the page holds every row. */
  place: { total?: number; nextStart?: number };
  /** The call that gives the next page, if there is one. */
  more: Step[];
}

export function pageOf<T>({ action, args }: WorkflowCall, all: T[], usualLimit: number): Page<T> {
  const start = Number(args.start ?? 0);
  const limit = Number(args.limit || usualLimit);
  const rows = all.slice(start, limit < 0 ? undefined : start + limit);
  const nextStart = start + rows.length < all.length ? start + rows.length : undefined;
  return {
    rows,
    place: rows.length < all.length ? { total: all.length, nextStart } : {},
    more: nextStart ? [{ action, params: { ...args, start: nextStart } }] : [],
  };
}
