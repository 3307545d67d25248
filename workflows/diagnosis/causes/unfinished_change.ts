/** A change began and never ended: ours, by the history, or Arcane's, by what it left behind. @module */

import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { onProject } from "../fixes.ts";
import { containerNameOf, isUp } from "../subject.ts";

/** Arcane and Compose give a container such a name while they replace it. */
const PASSING_NAME = /^(.+)-arcane-redeploy-\d+$|^[\da-f]{12}_(.+)$/;

export function unfinishedChange(facts: Facts): Lead[] {
  const { unfinished, subjects } = facts;
  const stranded = subjects.flatMap((subject): Lead[] => {
    const name = containerNameOf(subject) ?? "";
    const proper = PASSING_NAME.exec(name)?.slice(1).find(Boolean);
    if (!proper || isUp(subject) || subject.condition === "looping") return [];
    return [{
      service: subject.name,
      evidence:
        `A recreation of ${proper} stopped half way: the container is down, under the passing name ${name}.`,
      fix: onProject(facts, "project.up"),
      certainty: "suspected",
    }];
  });
  if (!unfinished) return stranded;
  const { id, action, time } = unfinished;
  return [{
    service: (subjects.find((one) => !isUp(one)) ?? subjects[0])?.name ?? "",
    evidence:
      `${action} began at ${time.slice(0, 19)}Z and has not ended, so it may be half applied. ` +
      "project.undo puts back what was before it.",
    fix: onProject(facts, "project.undo", { changeId: id }),
    certainty: "proven",
  }];
}
