import { Recent } from "../base/recent.ts";

/** Keeps the last few look-ups for a short time, so that typing sends one request, not one a key. */
export class LookUpCache<T> {
  readonly #entries: Recent<string, { value: Promise<T>; expiresAt: number }>;

  constructor(
    maxEntries: number,
    private readonly keepMs: number,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.#entries = new Recent(maxEntries);
  }

  /** A look-up that is under way is shared, and one that failed is kept like any other. */
  get(key: string, lookUp: () => Promise<T>): Promise<T> {
    const known = this.#entries.get(key);
    if (known && known.expiresAt > this.now()) return known.value;
    const entry = {
      value: lookUp().finally(() => entry.expiresAt = this.now() + this.keepMs) as Promise<T>,
      expiresAt: Infinity,
    };
    return this.#entries.set(key, entry).value;
  }
}
