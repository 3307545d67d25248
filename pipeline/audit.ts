/**
 * One record a call, and a closing one for work that outlives it. Every field is ours or comes from the catalog, so no argument value
 * can get into it.
 *
 * @module
 */

import { Failure, Refusal } from "../base/failure.ts";
import type { Context, Dispatched, DispatcherOptions } from "./call.ts";

const NAMED_FAILURES = ["action_deadline", "request_timeout", "cancelled"];

export interface Ending {
  outcome: "ok" | "error" | "refused" | "declined" | "previewed" | "pending" | "running" | "panic";
  reason?: string;
  detail?: string;
  status?: number;
}

export interface Answered extends Ending {
  result: Dispatched;
  /** The same result with other `fields`, for `activity.wait`. */
  withFields?: (fields: string[]) => Dispatched;
}

/** What the steps have learnt about a call so far. */
export interface Trail {
  tool: string;
  startedAt: number;
  action?: string;
  destructive?: boolean;
  confirmed?: "flag" | "user";
  argumentNames?: string[];
}

export function audit(
  trail: Trail,
  { outcome, reason, detail, status }: Ending,
  { surface, caller }: Context,
  options: DispatcherOptions,
): void {
  if (!options.audit) return;
  options.log.info("tool call", {
    surface,
    tool: trail.tool,
    action: trail.action,
    outcome,
    reason,
    detail,
    destructive: trail.destructive,
    confirmed: outcome === "refused" ? undefined : trail.confirmed,
    duration: `${Math.round(performance.now() - trail.startedAt)}ms`,
    status,
    key: caller.fingerprint,
    args: options.auditArgNames ? trail.argumentNames?.join(",") || undefined : undefined,
  });
}

export function endingOf(error: unknown): Ending {
  if (!(error instanceof Failure)) return { outcome: "panic" };
  const { reason, status, detail } = error;
  if (error instanceof Refusal) return { outcome: "refused", reason, detail };
  return { outcome: "error", reason: NAMED_FAILURES.includes(reason) ? reason : undefined, status };
}
