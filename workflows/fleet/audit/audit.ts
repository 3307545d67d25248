import { counted } from "../../../base/text.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import type { Output } from "../../../results/result.ts";
import { atMost, named } from "../../wording.ts";
import { visitHosts } from "../hosts.ts";
import { pageOf } from "../page.ts";
import { type Check, CHECKS } from "./checks.ts";
import { type Subject, subjectsOf } from "./settings.ts";

const PAGE = 15;
const CONTAINERS_IN_A_ROW = 12;
const DETAILS = 4;

export async function auditFleet(call: WorkflowCall): Promise<Output> {
  const { visited, coverage, warnings } = await visitHosts(call, async (host) => {
    const subjects = await subjectsOf(host);
    return {
      found: CHECKS.map((check) => subjects.flatMap((subject) => offence(check, subject))),
      audited: subjects.length,
      withoutFile: subjects.filter(({ hasFile }) => !hasFile).map(({ name }) => name),
    };
  });
  const findings = CHECKS.flatMap(({ severity, check, fix }, index) =>
    visited.flatMap(({ name: environment, value }) =>
      inRows(value.found[index]).map((containers) => (
        { severity, check, environment, containers, fix }
      ))
    )
  );
  const audited = visited.reduce((total, { value }) => total + value.audited, 0);
  const withoutFile = visited.flatMap(({ value }) => value.withoutFile);
  const passed = [...new Set(audited ? CHECKS.map(({ check }) => check) : [])]
    .filter((check) => !findings.some((one) => one.check === check));
  const high = findings.filter(({ severity }) => severity === "high").length;
  const { rows, place, more } = pageOf(call, findings, PAGE);
  return {
    data: {
      summary: `${counted(findings.length, "finding")} (${high} high) among ${
        counted(audited, "running container")
      } in ${coverage}. Replicas count once.`,
      ...place,
      findings: rows,
      passed: passed.join(", ") || undefined,
      notChecked: [
        "Images' flaws (see vulnerability.summary), running as root, and the hosts' own set-up.",
        ...withoutFile.length
          ? [
            `Arcane hides the namespaces and security options of ${named(withoutFile, 5)}, ` +
            "which are in no project, and before 2.9 their capabilities.",
          ]
          : [],
      ].join(" "),
    },
    warnings,
    next: more,
  };
}

function offence({ find }: Check, { name, settings }: Subject): string[] {
  const found = find(settings);
  if (typeof found === "boolean") return found ? [name] : [];
  return found.length > 0 ? [`${name} (${atMost(DETAILS, [...new Set(found)]).join(", ")})`] : [];
}

function inRows(names: string[]): string[][] {
  return [...Map.groupBy(names, (_, at) => Math.floor(at / CONTAINERS_IN_A_ROW)).values()];
}
