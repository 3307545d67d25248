/** Keeps the last few look-ups for a short time, so that typing sends one request, not one a key. */
export class Recent<T> {
  readonly #entries = new Map<string, { value: Promise<T>; expiresAt: number }>();

  constructor(
    private readonly maxEntries: number,
    private readonly keepMs: number,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** A look-up that is under way is shared, and one that failed is kept like any other. */
  get(key: string, lookUp: () => Promise<T>): Promise<T> {
    for (const [old, { expiresAt }] of this.#entries) {
      if (expiresAt <= this.now()) this.#entries.delete(old);
    }
    const known = this.#entries.get(key);
    if (known) return known.value;

    const entry = {
      value: lookUp().finally(() => entry.expiresAt = this.now() + this.keepMs) as Promise<T>,
      expiresAt: Infinity,
    };
    this.#entries.set(key, entry);
    const [oldest] = this.#entries.keys();
    if (this.#entries.size > this.maxEntries) this.#entries.delete(oldest);
    return entry.value;
  }
}
