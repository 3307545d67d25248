/** The ways in which workflows read, wait and carry on after a failure. @module */

import { Failure, Refusal } from "../base/failure.ts";
import { pause } from "../base/waiting.ts";
import type { Args } from "../catalog/action.ts";
import type { InnerOptions, WorkflowCall } from "../pipeline/workflow.ts";
import { shaped } from "./shapes.ts";

/** Each request with an API key costs Arcane a password hash, so nothing polls faster than this. */
const POLL_INTERVAL_MS = 1000;

export const EVERY_ITEM = { limit: -1 };

/** Later versions of Arcane let an admin hide a container from the list. It still runs. */
export const EVERY_CONTAINER = { ...EVERY_ITEM, includeHidden: true };

export async function read<T>(
  call: WorkflowCall,
  actionId: string,
  args?: Args,
  options?: InnerOptions,
): Promise<T> {
  return (await call.run(actionId, args, { ...options, shape: shaped })).data as T;
}

/** Like `read`, but a failure gives undefined, and the result names the part as skipped. */
export async function tryRead<T>(
  call: WorkflowCall,
  actionId: string,
  args?: Args,
  options?: InnerOptions,
): Promise<T | undefined> {
  return (await call.attempt(actionId, args, { ...options, shape: shaped }))?.data as T | undefined;
}

/** The work's value or its failure. The end of the whole call is still thrown. */
export async function outcomeOf<T>(call: WorkflowCall, work: Promise<T>): Promise<T | Failure> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Failure && !call.signal.aborted) return error;
    throw error;
  }
}

/** Whether the server's policy or the key's permissions kept the call from running. */
export function wasDenied(failure: Failure): boolean {
  return failure instanceof Refusal || failure.status === 403;
}

export function nextPoll({ signal }: Pick<WorkflowCall, "signal">): Promise<void> {
  return pause(POLL_INTERVAL_MS, signal);
}

export function newest<T>(items: T[], timeOf: (item: T) => string): T | undefined {
  return items.toSorted((a, b) => Date.parse(timeOf(b)) - Date.parse(timeOf(a)))[0];
}
