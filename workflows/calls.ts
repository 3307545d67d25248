/** The ways in which workflows read, wait and carry on after a failure. @module */

import { Failure, Refusal } from "../base/failure.ts";
import type { Args } from "../catalog/action.ts";
import type { InnerOptions, WorkflowCall } from "../pipeline/workflow.ts";
import type { Source } from "./replies/source.ts";

/** Each request with an API key costs Arcane a password hash, so nothing polls faster than this. */
const POLL_INTERVAL_MS = 1000;

export async function read<T>(
  call: WorkflowCall,
  source: Source<T>,
  args?: Args,
  options?: InnerOptions,
): Promise<T> {
  const { data } = await call.run(source.action, { ...source.args, ...args }, options);
  const parsed = source.shape.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new Failure(
    "unexpected_reply",
    `Arcane's answer to ${source.action} is not of the usual form. This version of it may not be supported.`,
  );
}

/** Like `read`, but a failure gives undefined, and the result names the part as skipped. */
export function tryRead<T>(
  call: WorkflowCall,
  source: Source<T>,
  args?: Args,
  options?: InnerOptions,
): Promise<T | undefined> {
  return call.attempt(source.action, read(call, source, args, options));
}

/** Like `tryRead`, but what is not there is passed over: the change itself will say so. */
export function tryFind<T>(
  call: WorkflowCall,
  source: Source<T>,
  args?: Args,
): Promise<T | undefined> {
  const found = read(call, source, args).catch((error) => {
    const isAbsent = error instanceof Failure &&
      (error.reason === "not_found" || error.status === 404);
    if (isAbsent) return undefined;
    throw error;
  });
  return call.attempt(source.action, found);
}

/** The work's value or its failure. A cancel, and the end of the whole call, are still thrown. */
export async function outcomeOf<T>(call: WorkflowCall, work: Promise<T>): Promise<T | Failure> {
  try {
    return await work;
  } catch (error) {
    const isOwn = error instanceof Failure && !call.signal.aborted && error.reason !== "cancelled";
    if (isOwn) return error;
    throw error;
  }
}

/** Whether the server's policy or the key's permissions kept the call from running. */
export function wasDenied(failure: Failure): boolean {
  return failure instanceof Refusal || failure.status === 403;
}

export function nextPoll(call: WorkflowCall): Promise<void> {
  return call.wait(POLL_INTERVAL_MS);
}

export function newest<T>(items: T[], timeOf: (item: T) => string): T | undefined {
  return items.toSorted((a, b) => Date.parse(timeOf(b)) - Date.parse(timeOf(a)))[0];
}
