/** A service needs another that is not running. @module */

import type { Step } from "../../../base/failure.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { onProject } from "../fixes.ts";
import { lenderOf, linksOf, logSays } from "../links.ts";
import { complainsOfConnection, lastWords } from "../present.ts";
import {
  containerOf,
  hasCrashed,
  isFailing,
  isUp,
  stateInWords,
  type Subject,
} from "../subject.ts";

interface Need {
  from: Subject;
  to: Subject;
  how: string;
}

export function dependencyDown(facts: Facts): Lead[] {
  const needs = facts.subjects.flatMap((from) => unmetNeeds(from, facts));
  const isDown = (subject: Subject): boolean => needs.some(({ from }) => from === subject);
  // In a chain, only the link to the first that fell is a cause.
  const roots = needs.filter(({ to }) => !isDown(to));
  return [...Map.groupBy(roots.length ? roots : needs.slice(0, 1), ({ to }) => to)].map(
    ([to, [{ from, how }, ...rest]]) => {
      const also = [...new Set(rest.map((need) => need.from.name))].filter((name) =>
        name !== from.name
      );
      const line = isFailing(to) ? lastWords(to.lines) : undefined;
      return {
        service: from.name,
        evidence: `It needs ${to.name} (${how}), which ${stateInWords(to)}.` +
          (also.length
            ? ` So ${also.length > 1 ? "do" : "does"} ${also.slice(0, 5).join(", ")}.`
            : "") +
          logSays(facts, line ? { line } : undefined).replace(" Log:", ` Log of ${to.name}:`),
        fix: startOf(to, facts),
        certainty: "proven",
        follows: to.name,
      };
    },
  );
}

function unmetNeeds(from: Subject, facts: Facts): Need[] {
  const suffers = isFailing(from) || from.signs.length > 0 || complainsOfConnection(from.lines);
  const waits = from.condition === "unstarted";
  if (!isUp(from) && !hasCrashed(from) && !waits) return [];
  const isDown = (to: Subject): boolean => {
    if (to === from || to.condition === "running" || to.saved?.replicas === 0) return false;
    if (to.condition === "unhealthy") return waits || suffers;
    // Without a failure of their own, both only wait for a deploy or a start.
    if (!isUp(from) && from.condition !== "looping") {
      return hasCrashed(to) || !waits && from.signs.length > 0;
    }
    return true;
  };
  const declared = dependenciesOf(from).flatMap(([name, condition]) => {
    const to = facts.subjects.find((one) => one.name === name);
    if (!to || !isDown(to)) return [];
    // A job that has done its work is not down.
    const isJob = condition === "service_completed_successfully" ||
      to.condition === "stopped" && to.exitCode === 0 && !suffers &&
        !/always|unless/.test(to.saved?.restart ?? "");
    return isJob && !hasCrashed(to) ? [] : [{ from, to, how: "depends_on" }];
  });
  const addressed = linksOf(facts).flatMap(({ from: one, to, address, resolves, sign }) =>
    one === from && to && isDown(to) && (resolves || sign) && !waits &&
      (sign || suffers || hasCrashed(to) ||
        facts.subjects.includes(to) && !from.saved?.envFiles.length)
      ? [{ from, to, how: `named in ${address.source}` }]
      : []
  );
  const lender = lenderOf(from, facts);
  const borrowed = lender && !isUp(lender) && isDown(lender)
    ? [{ from, to: lender, how: "for its network" }]
    : [];
  return [...borrowed, ...addressed, ...declared];
}

/** Compose also writes them in a label, which is all there is of a project that Arcane does not manage. */
function dependenciesOf(subject: Subject): [name: string, condition: string][] {
  if (subject.saved) {
    return Object.entries(subject.saved.dependsOn).flatMap(([name, { condition, required }]) =>
      required ? [[name, condition]] : []
    );
  }
  const label = containerOf(subject)?.labels?.["com.docker.compose.depends_on"] ?? "";
  return label.split(",").filter(Boolean).map((entry) => entry.split(":") as [string, string]);
}

function startOf(subject: Subject, facts: Facts): Step | undefined {
  if (subject.condition === "absent") return onProject(facts, "project.up");
  const params = { containerId: containerOf(subject)!.id };
  if (subject.condition === "paused") return { action: "container.unpause", params };
  return subject.condition === "stopped" ? { action: "container.start", params } : undefined;
}
