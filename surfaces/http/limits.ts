/**
 * Counts failed authentications by address and calls by key, each over the last minute.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { Rejection } from "./rejection.ts";

const MINUTE_MS = 60_000;
const MAX_FAILURES = 10;
const LOCKOUT_MS = 5 * MINUTE_MS;
const MAX_COUNTERS = 10_000;

class LastMinute {
  readonly #times = new LRUCache<string, number[]>({ max: MAX_COUNTERS });

  /** The live list of this name's moments, oldest first. */
  of(name: string): number[] {
    const times = this.#times.get(name) ?? [];
    this.#times.set(name, times);
    while (times[0] <= Date.now() - MINUTE_MS) times.shift();
    return times;
  }
}

export class Lockout {
  readonly #failures = new LastMinute();
  readonly #lockedUntil = new LRUCache<string, number>({ max: MAX_COUNTERS });

  check(address: string): void {
    const left = (this.#lockedUntil.get(address) ?? 0) - Date.now();
    if (left <= 0) return;
    const message = "This address failed to authenticate too often. Correct the credential, and " +
      "try again after the time in Retry-After.";
    throw new Rejection(429, message, left);
  }

  /** True when this failure locks the address out. */
  recordFailure(address: string): boolean {
    const isLast = this.#failures.of(address).push(Date.now()) >= MAX_FAILURES;
    if (isLast) this.#lockedUntil.set(address, Date.now() + LOCKOUT_MS);
    return isLast;
  }
}

export class RateLimit {
  readonly #calls = new LastMinute();

  /** 0 is no limit. */
  constructor(private readonly perMinute: number) {}

  spend(identity: string, calls: number): void {
    if (this.perMinute === 0 || calls === 0) return;
    const times = this.#calls.of(identity);
    if (times.length + calls > this.perMinute) {
      const message = `This key has used its ${this.perMinute} calls a minute ` +
        "(ARCANE_MCP_HTTP_RATE_LIMIT). Nothing was done. Try again after the time in Retry-After.";
      throw new Rejection(429, message, (times[0] ?? Date.now()) + MINUTE_MS - Date.now());
    }
    times.push(...Array(calls).fill(Date.now()));
  }
}
