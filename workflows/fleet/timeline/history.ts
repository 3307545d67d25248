/** Our own record of a change says more than Arcane's activities for it, and takes their place. @module */

import { atMost } from "../../wording.ts";
import { isUnderWay, type Recorded } from "../histories.ts";
import type { Work } from "./activities.ts";
import type { Entry } from "./entry.ts";

/** When, around the time of a record, its files are saved. */
const SAVING_MS = { before: 3000, after: 15_000 };

export function withHistories(work: Work[], histories: Recorded[], since: number): Entry[] {
  const entries = histories.flatMap(({ name, changes }) =>
    changes.map((change): Entry => ({
      at: Date.parse(change.time),
      name,
      change: change.action,
      outcome: change.ended
        ? change.outcome ?? "succeeded"
        : isUnderWay(change)
        ? "running"
        : "unfinished",
      by: change.key && `key ${change.key}`,
      detail: atMost(3, [...change.images ?? [], ...Object.keys(change.files)]).join(", ") ||
        undefined,
    }))
  ).filter(({ at }) => at >= since);
  const isRecorded = ({ name, at, change, outcome }: Work): boolean =>
    change.startsWith("update project") && outcome === "succeeded" &&
    entries.some((entry) =>
      entry.name === name && at > entry.at - SAVING_MS.before && at < entry.at + SAVING_MS.after
    );
  return [...entries, ...work.filter((one) => !isRecorded(one))];
}
