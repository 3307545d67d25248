/**
 * Keeps our verdict on long work for the caller who started it, under each of its activities.
 *
 * @module
 */

import type { Output } from "../results/result.ts";
import type { Caller } from "./call.ts";

const MAX_REMEMBERED = 200;

const verdicts = new WeakMap<Caller, Map<string, Promise<Output>>>();

export function follow(caller: Caller, activityId: string, verdict: Promise<Output>): void {
  const known = verdicts.get(caller) ?? new Map();
  verdicts.set(caller, known.set(activityId, verdict));
  if (known.size > MAX_REMEMBERED) known.delete(known.keys().next().value);
}

export function followed(caller: Caller, activityId: string): Promise<Output> | undefined {
  return verdicts.get(caller)?.get(activityId);
}
