import { LRUCache } from "lru-cache";

/** Gives the value kept under `key`, or else looks it up. */
export type Cache<T> = (key: string, lookUp: () => Promise<T>) => Promise<T>;

/** A look-up that is under way is shared, and its answer is kept for `keepMs`. A failure is not. */
export function briefCache<T extends object>(max: number, keepMs: number): Cache<T> {
  const cache = new LRUCache<string, T, () => Promise<T>>({
    max,
    ttl: keepMs,
    // Otherwise each look at the clock starts a timer.
    ttlResolution: 0,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: lookUp }) => lookUp(),
  });
  return (key, lookUp) => cache.forceFetch(key, { context: lookUp });
}
