/**
 * Checks callers' keys against Arcane, which spends 64 MB on each.
 *
 * An address has one check under way at a time, so a burst of bad keys is locked out after ten and
 * the rest never reach Arcane.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import type { Arcane } from "../../api/arcane.ts";
import { Failure } from "../../base/failure.ts";
import type { Lockout } from "./limits.ts";
import { Rejection } from "./rejection.ts";

const RECHECK_MS = 15 * 60_000;
const MAX_VALID_KEYS = 1_000;
const MAX_WAITING = 1_000;
const RETRY_MS = 5_000;

export class KeyChecks {
  readonly #validUntil = new LRUCache<string, number>({ max: MAX_VALID_KEYS });
  readonly #lastInLine = new Map<string, Promise<boolean>>();
  #waiting = 0;

  constructor(private readonly arcane: Arcane, private readonly lockout: Lockout) {}

  async isValid(key: string, address: string): Promise<boolean> {
    if (this.#isKnown(key)) return true;
    if (this.#waiting >= MAX_WAITING) {
      throw new Rejection(503, "Too many keys are waiting to be checked. Try again.", RETRY_MS);
    }
    // When Arcane can't answer one check, those in line behind it fail with it.
    const check = Promise.resolve(this.#lastInLine.get(address)).then(() =>
      this.#ask(key, address)
    );
    this.#lastInLine.set(address, check);
    this.#waiting++;
    try {
      return await check;
    } finally {
      this.#waiting--;
      if (this.#lastInLine.get(address) === check) this.#lastInLine.delete(address);
    }
  }

  #isKnown(key: string): boolean {
    return (this.#validUntil.get(key) ?? 0) > Date.now();
  }

  async #ask(key: string, address: string): Promise<boolean> {
    this.lockout.check(address);
    if (this.#isKnown(key)) return true;
    const verdict = await this.arcane.verify(key).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      // The cause names Arcane's address, which is not for someone who has yet to authenticate.
      const message = `Arcane could not check the key (${error.reason}). Try again later.`;
      throw new Rejection(503, message, RETRY_MS);
    });
    if (verdict === "valid") this.#validUntil.set(key, Date.now() + RECHECK_MS);
    return verdict === "valid";
  }
}
