/** Remembers the versions of the manager and its agents, and shares each look-up. */

import { fieldsOf, textOf, valueAt } from "../base/json.ts";
import { parseVersion } from "../base/version.ts";
import { Alarm } from "../base/waiting.ts";

/** A failed look-up is not repeated for this long. */
const RETRY_MS = 5000;
/** A look-up that takes this long is not repeated for `SLOW_KEEP_MS`, unless a route goes missing. */
const SLOW_MS = 2000;
const SLOW_KEEP_MS = 30 * 60_000;
const MAX_ENTRIES = 1000;

/** A route that came with each release that changed existing ones, newest first. */
const LANDMARKS: [route: string, since: string][] = [
  ["/agents/{id}/containers", "3.0.0"],
  ["/environments/{id}/containers/{containerId}/processes", "2.14.0"],
  ["/environments/{id}/containers/{containerId}/logs/download", "2.12.0"],
  ["/backups", "2.9.0"],
  ["/environments/{id}/uploads/{kind}", "2.8.0"],
  ["/stream", "2.6.0"],
  ["/environments/{id}/containers", "2.0.0"],
];

interface Entry {
  version?: string;
  askedAt: number;
  failed?: boolean;
  wasSlow?: boolean;
  pending?: Promise<string | undefined>;
}

export class VersionCache {
  /** By environment ID; the manager is `0`. */
  readonly #entries = new Map<string, Entry>();

  known(id: string): string | undefined {
    return this.#entries.get(id)?.version;
  }

  /** While Arcane does not answer, or after `patienceMs`, the last known version stands. */
  get(
    id: string,
    maxAgeMs: number,
    ask: () => Promise<string | undefined>,
    patienceMs?: number,
  ): Promise<string | undefined> {
    const entry = this.#entries.get(id) ?? { askedAt: -Infinity };
    if (entry.pending) return entry.pending;
    const age = performance.now() - entry.askedAt;
    const keepMs = entry.wasSlow && maxAgeMs > 0 ? Math.max(SLOW_KEEP_MS, maxAgeMs) : maxAgeMs;
    if (age < (entry.failed ? Math.min(RETRY_MS, maxAgeMs) : keepMs)) {
      return Promise.resolve(entry.version);
    }
    // Callers choose the IDs, so those that name nothing must not pile up.
    if (this.#entries.size >= MAX_ENTRIES) this.#entries.clear();
    this.#entries.set(id, entry);
    const began = performance.now();
    const answer = Promise.withResolvers<string | undefined>();
    const patience = new Alarm();
    if (patienceMs) patience.set(patienceMs, () => answer.resolve(entry.version));
    ask().catch(() => undefined).then((version) => {
      const askedAt = performance.now();
      const settled = { version: version ?? entry.version, failed: !version };
      this.#entries.set(id, { ...settled, askedAt, wasSlow: askedAt - began > SLOW_MS });
      patience.clear();
      answer.resolve(settled.version);
    });
    return entry.pending = answer.promise;
  }
}

export function versionIn(data: unknown): string | undefined {
  return parseVersion(textOf(fieldsOf(data).currentVersion));
}

/** For a build with no number: what its OpenAPI document states, or else what its routes show. */
export function versionOfDocument(document: unknown): string | undefined {
  const paths = fieldsOf(fieldsOf(document).paths);
  return parseVersion(textOf(valueAt(document, "info.version"))) ??
    LANDMARKS.find(([route]) => route in paths)?.[1];
}
