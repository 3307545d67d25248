/** The arguments that a prune and its preview share. @module */

import { parseDuration } from "../../base/duration.ts";
import { Refusal } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";

export const PRUNE_KINDS = ["containers", "images", "volumes", "networks", "buildCache"] as const;

type PruneKind = typeof PRUNE_KINDS[number];

export interface PruneMode {
  mode: string;
  until?: string;
}

export type PruneModes = Partial<Record<PruneKind, PruneMode>>;

/** What was made before `surely` is old enough, and what was made before `maybe` may be. */
interface Cutoff {
  surely: number;
  maybe: number;
}

const HOUR_MS = 3_600_000;

/** An age is counted from the prune, which comes some time after its preview. */
const TIME_TO_DECIDE_MS = 10 * 60_000;

const DURATION = /^(?:\d+(?:\.\d+)?(?:h|ms|m|s))+$/;
const DATE_AND_TIME = /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

/** The kinds that are to be pruned, in one order and spelling, so that two sets can be compared. */
export function modesIn(args: Args): PruneModes {
  const modes: PruneModes = {};
  for (const kind of PRUNE_KINDS) {
    const { mode = "none", until = "" } = (args[kind] ?? {}) as Partial<PruneMode>;
    if (mode !== "none") modes[kind] = mode === "olderThan" ? { mode, until } : { mode };
  }
  return modes;
}

/** Refuses here what Arcane would fail on half-way through, or would ignore and so take more. */
export function checkedModes(args: Args): PruneModes {
  for (const kind of PRUNE_KINDS) {
    const { mode = "none", until } = (args[kind] ?? {}) as Partial<PruneMode>;
    if (mode === "olderThan") cutoffOf(until ?? "", Date.now());
    else if (until && mode !== "none") {
      throw new Refusal(
        "bad_arguments",
        `Arcane ignores ${kind}.until in mode ${mode}. Use mode olderThan, or leave until out.`,
      );
    }
  }
  return modesIn(args);
}

/** Reads `until` as Docker does: an age, seconds since 1970, or a date. */
export function cutoffOf(until: string, now: number): Cutoff {
  if (DURATION.test(until)) {
    const age = parseDuration(until) ?? Infinity;
    return { surely: now - age, maybe: now - age + TIME_TO_DECIDE_MS };
  }
  if (/^\d+(?:\.\d+)?$/.test(until)) {
    return { surely: Number(until) * 1000, maybe: Number(until) * 1000 };
  }
  const date = DATE_AND_TIME.exec(until);
  const hasZone = date?.[1] !== undefined;
  const time = date ? Date.parse(hasZone || !until.includes("T") ? until : `${until}Z`) : NaN;
  if (Number.isNaN(time)) {
    throw new Refusal(
      "bad_arguments",
      `Mode olderThan needs until as an age in h, m or s (168h, not 7d) or as a time ` +
        `(2026-01-31T00:00:00Z), but got "${until}".`,
    );
  }
  // Without a zone, Docker takes that of its own host.
  if (hasZone) return { surely: time, maybe: time };
  return { surely: time - 14 * HOUR_MS, maybe: time + 12 * HOUR_MS };
}
