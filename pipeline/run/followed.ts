/**
 * Keeps our verdict on long work for the caller who started it, under each of its activities.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import type { Output } from "../../results/result.ts";
import type { Caller } from "../call.ts";

const MAX_REMEMBERED = 200;

const verdicts = new WeakMap<Caller, LRUCache<string, Promise<Output>>>();

export function follow(caller: Caller, activityId: string, verdict: Promise<Output>): void {
  verdicts.getOrInsertComputed(caller, () => new LRUCache({ max: MAX_REMEMBERED })).set(
    activityId,
    verdict,
  );
}

export function followed(caller: Caller, activityId: string): Promise<Output> | undefined {
  return verdicts.get(caller)?.get(activityId);
}
