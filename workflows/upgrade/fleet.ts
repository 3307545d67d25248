/**
 * `fleet.upgrade`: `project.upgrade` for each running project that has an update, side by side.
 *
 * A plan may not ask the registries, so it goes by Arcane's last check and names the projects that
 * may yet turn out to have an update. The registries are asked once it is approved.
 *
 * @module
 */

import pLimit from "p-limit";
import { Failure, Refusal } from "../../base/failure.ts";
import { fieldsOf, listOf } from "../../base/json.ts";
import { quote } from "../../base/log.ts";
import { oneLine } from "../../base/text.ts";
import type { Args } from "../../catalog/action.ts";
import type { Forecast, Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import { isArcane } from "../container/status.ts";
import { type Fleet, onHost, visitHosts } from "../fleet/hosts.ts";
import type { Project } from "../replies/project.ts";
import { atMost, named } from "../wording.ts";
import { whyLeftDown } from "./cut_off.ts";
import { conclude, type Row } from "./outcome.ts";
import { isStopped, rulesOf } from "./project.ts";
import {
  type Finding,
  hasUpdateToTake,
  requireAnyHost,
  type Survey,
  surveyHost,
} from "./survey.ts";

/** Each is watched for a minute, and each watch asks Arcane for a list every few seconds. */
const PROJECTS_AT_ONCE = 24;
const PLANS_AT_ONCE = 4;

interface Candidate {
  environmentId: string;
  environment: string;
  project: Project;
  findings: Finding[];
  /** The services that have an update to take. */
  services: string[];
  /** Why it is not upgraded, whatever the registries say. */
  barred?: string;
}

export async function upgradeFleet(call: WorkflowCall): Promise<Plan> {
  const fleet = await survey(call, false);
  const candidates = chosen(call, fleet);
  const open = candidates.filter(({ barred }) => !barred);
  const limit = pLimit(PLANS_AT_ONCE);
  const plans = await Promise.all(
    open.filter(({ services }) => services.length).map((one) =>
      limit(async () => ({ one, plan: await planOf(call, one) }))
    ),
  );
  const going = plans.flatMap(({ one, plan }) => typeof plan === "string" ? [] : [{ one, plan }]);
  const refused = new Map(
    plans.flatMap(({ one, plan }) => typeof plan === "string" ? [[keyOf(one), plan]] : []),
  );
  const possible = open.filter(({ services, findings }) =>
    !services.length && findings.some(({ fixed, isOptedOut }) => !fixed && !isOptedOut)
  );
  const approved = new Set([...going.map(({ one }) => one), ...possible].map(keyOf));
  const rules = rulesOf(call);
  const data = call.args.backup === false
    ? "with no backup"
    : `backing up their volumes${call.args.backup ? "" : " of 1 GiB or less"} but no bind mount`;

  return {
    changes: going.map(({ one, plan }) => ({ ...rowOf(one), services: plan.changes })),
    note: [
      ...going.map(({ plan }) => plan.note.filter((line) => !rules.includes(line)).join(" ")),
      ...going.length ? [] : ["By Arcane's last check, no project has an update to take."],
      ...possible.length
        ? [
          `The registries are asked again first. If they have something newer, these are upgraded ` +
          `too, ${data}: ${possible.map(titleOf).join(", ")}.`,
        ]
        : [],
      ...plans.flatMap(({ one, plan }) =>
        typeof plan === "string" ? `Skips ${titleOf(one)}: ${plan}` : []
      ),
      ...rules,
    ],
    requests: [
      ...fleet.visited.flatMap(({ id, value: { references: imageRefs } }) =>
        imageRefs.length
          ? [{
            action: "image_update.check_batch" as const,
            params: { environmentId: id, imageRefs },
          }]
          : []
      ),
      ...going.flatMap(({ one: { environmentId }, plan }) =>
        plan.requests.map(({ action, params }) => ({
          action,
          params: { environmentId, ...params },
        }))
      ),
    ],
    apply: () => upgradeAll(call, approved, refused),
  };
}

async function survey(call: WorkflowCall, ask: boolean): Promise<Fleet<Survey>> {
  const options = { unhurried: true };
  return requireAnyHost(await visitHosts(call, (host) => surveyHost(host.call, { ask }), options));
}

function chosen(call: WorkflowCall, { visited, warnings }: Fleet<Survey>): Candidate[] {
  const all = visited.flatMap(({ id: environmentId, name: environment, value }) =>
    value.projects.filter(({ isArchived }) => !isArchived).map((project): Candidate => {
      const findings = value.findings.filter((finding) => finding.project === project);
      const containers = findings.flatMap((finding) => finding.containers);
      const services = findings.filter(hasUpdateToTake).map(({ name }) => name).sort();
      const barred = project.redeployDisabled || containers.some(isArcane)
        ? "Arcane itself: use system.upgrade"
        : isStopped(containers)
        ? "stopped"
        : undefined;
      return { environmentId, environment, project, findings, services, barred };
    })
  );
  const wanted = (call.args.projects as string[] | undefined)?.map((given) => given.trim());
  if (!wanted) return all;
  const isNamed = ({ project: { id, name } }: Candidate, word: string): boolean =>
    id === word || name.toLowerCase() === word.toLowerCase();
  const unknown = wanted.find((word) => !all.some((one) => isNamed(one, word)));
  if (unknown === undefined) return all.filter((one) => wanted.some((word) => isNamed(one, word)));
  const known = atMost(30, all.map(({ project }) => project.name)).join(", ") || "none";
  throw new Refusal(
    "not_found",
    `projects has ${
      quote(unknown.slice(0, 80))
    }, which no host that answered has. They have: ${known}.`,
    { warnings },
  );
}

function argsFor({ args }: WorkflowCall, { environmentId, project, services }: Candidate): Args {
  const { watchSeconds, backup, rollback } = args;
  return { environmentId, projectId: project.id, services, watchSeconds, backup, rollback };
}

/** The project's plan, or why it is skipped. */
async function planOf(call: WorkflowCall, one: Candidate): Promise<Forecast | string> {
  const plan = await outcomeOf(call, call.plan("project.upgrade", argsFor(call, one)));
  if (plan instanceof Failure) return oneLine(plan.message);
  return plan.losses.length ? lossOf(plan.losses) : plan;
}

function lossOf(losses: Forecast["losses"]): string {
  return `it would lose ${
    named(losses.map(({ name }) => name), 5)
  }. project.upgrade says how to keep it.`;
}

async function upgradeAll(
  call: WorkflowCall,
  approved: Set<string>,
  refused: Map<string, string>,
): Promise<Output> {
  call.progress("Asking the registries");
  const fleet = await survey(call, true);
  const isNamed = call.args.projects !== undefined;
  const limit = pLimit(PROJECTS_AT_ONCE);
  const warnings = [...fleet.warnings];
  const rows: Row[] = [];
  let [upToDate, hasChanged] = [0, false];

  async function upgrade(one: Candidate): Promise<void> {
    const outcome = await onHost(call, one.environmentId).run("project.upgrade", argsFor(call, one))
      .catch((error) => error instanceof Failure ? error : Promise.reject(error));
    const [row = rowOfFailure(one, outcome as Failure)] = listOf(
      fieldsOf(outcome.data).projects,
    ) as Row[];
    hasChanged ||= outcome instanceof Failure
      ? outcome.changed !== "no"
      : row.outcome === "upgraded";
    warnings.push(...(outcome.warnings ?? []).map((warning) => `[${row.project}] ${warning}`));
    rows.push(brief(row, one));
    call.progress(`${titleOf(one)}: ${row.outcome.replace("_", " ")}`);
  }

  async function seeTo(one: Candidate): Promise<void> {
    const end = (outcome: Row["outcome"], why?: string): void =>
      void rows.push({ ...rowOf(one), outcome, why });
    const containers = one.findings.flatMap((finding) => finding.containers);
    const down = await whyLeftDown(onHost(call, one.environmentId), one.project.id, containers);
    if (down) return end("failed", down);
    const why = one.barred ?? refused.get(keyOf(one)) ??
      (one.services.length ? undefined : whyIdle(one));
    if (why) return end("skipped", why);
    if (!one.services.length) return isNamed ? end("unchanged") : void upToDate++;
    if (!approved.has(keyOf(one))) return end("skipped", "not in the approved plan");
    await limit(() => upgrade(one));
  }

  // Every project is seen to its end, whatever becomes of the others.
  const ended = await Promise.allSettled(chosen(call, fleet).map(seeTo));
  for (const end of ended) if (end.status === "rejected") throw end.reason;
  rows.sort((a, b) => a.project.localeCompare(b.project));
  return conclude({
    projects: rows,
    warnings,
    hasChanged,
    more: { upToDate: upToDate || undefined, notInAProject: isNamed ? undefined : loners(fleet) },
  });
}

/** An upgrade of everything must not pass over them in silence. */
function loners({ visited }: Fleet<Survey>): string | undefined {
  const names = visited.flatMap(({ name: environment, value }) =>
    value.findings.filter((one) => !one.project && hasUpdateToTake(one))
      .map(({ name }) => `${name} on ${environment}`)
  );
  return names.length
    ? `Left on their old images, for updater.container_update: ${named(names)}.`
    : undefined;
}

/** Why a project with nothing to take does not count as up to date. */
function whyIdle({ findings }: Candidate): string | undefined {
  const reasons = findings.flatMap(({ name, status, isOptedOut, fixed, why }) => {
    if (isOptedOut) return status === "update" ? `${name} is opted out` : [];
    if (status === "bad") return `${name} - ${why}`;
    return status === "unchecked" && !fixed ? `${name} could not be checked - ${why}` : [];
  });
  return reasons.join("; ") || undefined;
}

function rowOfFailure(one: Candidate, failure: Failure): Row {
  const isSkip = failure instanceof Refusal ||
    (failure.reason === "cancelled" && failure.changed === "no");
  const why = failure.losses ? lossOf(failure.losses) : oneLine(failure.message);
  return { ...rowOf(one), outcome: isSkip ? "skipped" : "failed", why };
}

/** For a project that went well, the backups' IDs are left to its history. */
function brief(row: Row, one: Candidate): Row {
  const backedUp = row.backups?.map(({ volume }) => volume).join(", ");
  if (row.outcome !== "upgraded") return { ...row, backedUp };
  return { ...row, backedUp, backups: undefined, why: whyIdle(one) };
}

function rowOf({ environment, project }: Candidate): Pick<Row, "environment" | "project"> {
  return { environment, project: project.name };
}

function titleOf({ environment, project }: Candidate): string {
  return `${project.name} on ${environment}`;
}

function keyOf({ environmentId, project }: Candidate): string {
  return `${environmentId} ${project.id}`;
}
