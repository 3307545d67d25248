/** What became of each project, and the one verdict on them all. @module */

import { Failure, type Step } from "../../base/failure.ts";
import type { Output } from "../../results/result.ts";

const WORST_FIRST = ["failed", "rolled_back", "upgraded", "skipped", "unchanged"] as const;

export interface Row {
  environment: string;
  project: string;
  outcome: typeof WORST_FIRST[number];
  /** Such as `web 1.4 → 1.5`. After a rollback, what was tried. */
  images?: string;
  watchedSeconds?: number;
  why?: string;
  log?: string[];
  /** The services that the rollback pinned to their old digests. */
  pinned?: string[];
  /** What runs now, where that is neither all old nor all new. */
  running?: string[];
  backups?: { volume: string; backupId: string }[];
  /** The volumes, in an answer on several projects. */
  backedUp?: string;
  notBackedUp?: string[];
  /** The entry in the project's history. */
  changeId?: string;
}

export interface Verdict {
  projects: Row[];
  warnings: string[];
  next?: Step[];
  /** Something was sent that changes a container or a file. */
  hasChanged: boolean;
  /** Further fields of the answer. */
  more?: Record<string, unknown>;
}

/** Throws if a project was rolled back or failed. The failure has the same data. */
export function conclude(
  { projects: all, warnings, next = [], hasChanged, more }: Verdict,
): Output {
  const projects = WORST_FIRST.flatMap((outcome) => all.filter((row) => row.outcome === outcome));
  const data = { projects, ...more };
  const worst = projects[0]?.outcome;
  if (worst !== "failed" && worst !== "rolled_back") return { data, warnings, next };
  const counts = [...Map.groupBy(projects, ({ outcome }) => outcome.replace("_", " "))]
    .map(([outcome, { length }]) => `${length} ${outcome}`);
  const [{ project, why }] = projects;
  const summary = projects.length > 1
    ? `Not every project was upgraded: ${counts.join(", ")}.`
    : `The upgrade of ${project} ${worst === "failed" ? "failed" : "was rolled back"}: ${why}`;
  const state = projects.some(({ outcome }) => outcome === "rolled_back")
    ? "\nWhat was rolled back runs its old images again. No data was restored."
    : "";
  const pins = projects.some(({ pinned }) => pinned)
    ? " What is pinned skips the bad release, and takes a newer one."
    : "";
  const reason = worst === "failed" ? "upgrade_failed" : "rolled_back";
  throw new Failure(reason, summary + state + pins, {
    changed: hasChanged ? "partly" : "no",
    data,
    warnings,
    next,
  });
}
