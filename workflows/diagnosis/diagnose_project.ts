/** `project.diagnose`: why a project is broken, and the state of each service. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read } from "../calls.ts";
import { loadProject } from "../compose/load.ts";
import { CONTAINERS } from "../replies/container.ts";
import { PROJECT_RUNTIME } from "../replies/project.ts";
import { named } from "../wording.ts";
import type { Facts } from "./facts.ts";
import { gistOf } from "./failures.ts";
import { findingsOf } from "./findings.ts";
import { gather } from "./gather.ts";
import { servicesOfProject } from "./members.ts";
import { lastWords } from "./present.ts";
import { type Ranked, rankedLeads } from "./rules.ts";
import { containerNameOf, isFailing, isUp, stateOf, type Subject } from "./subject.ts";

const MOST_UNEXPLAINED = 4;

export async function diagnoseProject(call: WorkflowCall): Promise<Output> {
  const [saved, containers] = await Promise.all([loadProject(call), read(call, CONTAINERS)]);
  if (!saved) {
    // The read's own error says why.
    await read(call, PROJECT_RUNTIME, { projectId: call.args.projectId });
    throw new Failure("unexpected_reply", "The project could not be read. Try again.");
  }
  const seen = servicesOfProject(saved, containers);
  const { facts, unchecked } = await gather(call, { saved, containers, seen });
  const leads = rankedLeads(facts);
  const findings = await findingsOf(call, leads);
  const unexplained = facts.subjects.filter((one) => isFailing(one) && !isExplained(one, leads));
  const hasFailed = facts.failure && !leads.some(({ certainty }) => certainty === "proven") &&
    !facts.subjects.every(isUp);
  return {
    data: {
      findings,
      summary: findings.length ? undefined : summaryOf(facts),
      unreadableFile: saved.model.error,
      lastDeployError: hasFailed ? facts.quote(gistOf(facts.failure!)) : undefined,
      unexplained: unexplained.length
        ? unexplained.slice(0, MOST_UNEXPLAINED).map((one) => lastWordsOf(one, facts))
        : undefined,
      services: facts.subjects.map((one) => (
        { service: one.name, container: one.listed && containerNameOf(one), state: stateOf(one) }
      )),
    },
    warnings: unchecked.length
      ? [`The logs of ${named(unchecked)} were not read. container.diagnose reads one.`]
      : [],
    next: unexplained.slice(0, 1).map((one) => (
      {
        action: "container.diagnose",
        params: { containerId: containerNameOf(one), environmentId: call.args.environmentId },
      }
    )),
  };
}

function isExplained({ name }: Subject, leads: Ranked[]): boolean {
  return leads.some(({ service, follows, certainty }) =>
    certainty === "proven" && (service === name || follows === name)
  );
}

function summaryOf({ subjects, failure, saved }: Facts): string {
  if (subjects.some(isFailing) || saved?.model.error || failure && !subjects.every(isUp)) {
    return "Something fails, but not of a known cause.";
  }
  return subjects.some(isUp) ? "No fault was found." : "Nothing runs, and no fault was found.";
}

function lastWordsOf(subject: Subject, { quote }: Facts): Record<string, unknown> {
  const line = lastWords(subject.lines);
  const check = subject.inspected?.state.health?.log.at(-1)?.output?.trim();
  return {
    service: subject.name,
    log: line ? quote(line) : subject.log && "no lines",
    healthCheck: subject.condition === "unhealthy" && check ? quote(check) : undefined,
  };
}
