import { counted } from "../../../base/text.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import type { Output } from "../../../results/result.ts";
import { atMost } from "../../wording.ts";
import { type Missed, visitHosts } from "../hosts.ts";
import { pageOf } from "../page.ts";
import { SEVERITIES } from "./container_problems.ts";
import { type Problem, survey } from "./survey.ts";

const PAGE = 40;
const NAMES_IN_A_ROW = 30;

type Located = Problem & { environment: string };

export async function overviewFleet(call: WorkflowCall): Promise<Output> {
  const { visited, missed, coverage, gaps } = await visitHosts(call, survey);
  const found = visited.flatMap(({ name: environment, value }) =>
    value.problems.map((problem): Located => ({ environment, ...problem }))
  ).sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const { rows, place, more } = pageOf(call, [...missedRows(missed), ...found], PAGE);
  const hasUpdates = visited.some(({ value }) => value.counts.updates);
  return {
    data: {
      summary: `${counted(found.length, "problem")} in ${coverage}` +
        (missed.length > 0 ? `; ${missed.length} could not be read` : ""),
      ...place,
      problems: rows.map(({ environment, kind, name, project, severity, problem, cause }) => (
        { environment, kind, name, project, severity, problem, cause }
      )),
      environments: [
        ...visited.map(({ id, name, value: { problems, counts } }) => (
          { id, name, status: problems.length > 0 ? "problems" : "ok", ...counts }
        )),
        ...missed.map(({ id, name, why }) => ({ id, name, status: why })),
      ],
    },
    warnings: gaps,
    next: [
      ...more,
      ...rows.flatMap(({ next }) => next ?? []).slice(0, 2),
      ...hasUpdates ? [{ action: "fleet.updates" as const }] : [],
    ],
  };
}

/** Hosts that failed alike share a row. */
function missedRows(missed: Missed[]): Located[] {
  const alike = Map.groupBy(missed, ({ why, message }) => `${why}: ${message}`);
  return [...alike].map(([problem, hosts]) => {
    const name = atMost(NAMES_IN_A_ROW, hosts.map((host) => host.name)).join(", ");
    const environment = hosts.length === 1 ? name : counted(hosts.length, "environment");
    return { environment, kind: "environment", name, severity: "unreachable", problem };
  });
}
