/** The causes that a list of containers shows by itself. It sends nothing. @module */

import { secretsIn } from "../../results/mask.ts";
import { isFailing, nameOf } from "../container/status.ts";
import type { Container, ListedContainer } from "../replies/container.ts";
import type { Cause, Finding } from "./finding.ts";
import { composeProjectOf, servicesOf } from "./members.ts";
import { wasStopped } from "./endings.ts";
import { quoting } from "./quoting.ts";
import { rankedLeads } from "./rules.ts";
import { subjectOf } from "./subject.ts";

const VISIBLE: Cause[] = [
  "bad_command",
  "out_of_memory",
  "stale_network",
  "bad_health_check",
  "dependency_down",
];

/** The likeliest cause of each container that has one, by ID. `inspected` is what is at hand. */
export function causesAtAGlance(
  containers: ListedContainer[],
  inspected: Container[] = [],
): Map<string, Finding> {
  const now = Date.now();
  const found = new Map<string, Finding>();
  const groups = [...Map.groupBy(containers, (one) => composeProjectOf(one) ?? one).values()]
    .filter((group) =>
      group.some((one) => isFailing(one) || one.hostConfig?.networkMode?.startsWith("container:"))
    );
  if (!groups.length) return found;
  const host = containers.map((listed) => subjectOf({ name: nameOf(listed), listed }, now));
  const quote = quoting(secretsIn(inspected));
  for (const group of groups) {
    const seen = servicesOf(group).map((one) => (
      { ...one, inspected: inspected.findLast(({ id }) => id === one.listed!.id) }
    ));
    const subjects = seen.map((one) =>
      subjectOf({ ...one, wasStopped: wasStopped(one, seen, []) }, now)
    );
    const others = host.filter(({ listed }) => !seen.some((one) => one.listed === listed));
    for (
      const { cause, service, evidence } of rankedLeads({ now, subjects, others, quote }, VISIBLE)
    ) {
      found.getOrInsert(seen.find(({ name }) => name === service)!.listed!.id, {
        cause,
        service,
        evidence,
      });
    }
  }
  return found;
}
