/**
 * Findings for other workflows, which need `project.diagnose` in their `uses`. A part that can't be
 * read gives no finding, and the result names it as skipped.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { ActionId } from "../../base/names.ts";
import { actionById } from "../../catalog/catalog.ts";
import { availableOn } from "../../catalog/request/variant.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { CONTAINERS } from "../replies/container.ts";
import type { Cause, Finding } from "./finding.ts";
import { gather, gatherPlanned, type Scene } from "./gather.ts";
import { servicesOfProject } from "./members.ts";
import { type Ranked, rankedLeads } from "./rules.ts";

export type { Finding };

const MOST_FINDINGS = 8;

/** The causes that the files and the host show before anything runs. */
export const FORESEEABLE: Cause[] = [
  "network_missing",
  "image_missing",
  "port_taken",
  "mount_is_folder",
  "variable_unset",
  "no_shared_network",
  "localhost",
  "wrong_port",
  "unknown_host",
];

export interface Foreseen {
  findings: Finding[];
  /** Those of the findings of which the deploy is sure to fail. */
  blockers: Finding[];
}

export interface DeployScope {
  /** The services that are deployed, if not all are. */
  only?: string[];
  removeOrphans?: boolean;
}

/** `project` is an ID, or the project as it is loaded or edited. */
export async function findingsBeforeDeploy(
  call: WorkflowCall,
  project: LoadedProject | string,
  { only, removeOrphans }: DeployScope = {},
): Promise<Foreseen> {
  const scene = await sceneOf(call, project);
  if (!scene) return { findings: [], blockers: [] };
  const facts = await gatherPlanned(call, scene);
  if (removeOrphans) facts.subjects = facts.subjects.filter(({ saved }) => saved);
  const leads = rankedLeads(facts, FORESEEABLE).filter(({ service }) =>
    only?.includes(service) ?? true
  );
  return {
    findings: await findingsOf(call, leads),
    blockers: await findingsOf(call, leads.filter(({ blocksDeploy }) => blocksDeploy)),
  };
}

export function refuseDoomedDeploy(blockers: Finding[]): void {
  if (!blockers.length) return;
  const reasons = blockers.map(({ service, evidence }) => `${service}: ${evidence}`);
  throw new Refusal(
    "would_fail",
    `The deploy would fail, so it was not begun. ${reasons.join(" ")}`,
    {
      data: { findings: blockers },
      next: blockers.flatMap(({ fix }) => fix ?? []),
    },
  );
}

/** Ask before anything is put back. `error` is what Arcane said, if it said anything. */
export async function findingsAfterFailure(
  call: WorkflowCall,
  project: LoadedProject | string,
  error = "",
): Promise<Finding[]> {
  const scene = await sceneOf(call, project);
  if (!scene?.containers) return [];
  const { facts } = await gather(call, { ...scene, failure: error });
  // That a failed deploy has not applied the files is no news.
  return findingsOf(call, rankedLeads(facts).filter(({ cause }) => cause !== "not_applied"));
}

async function sceneOf(
  call: WorkflowCall,
  project: LoadedProject | string,
): Promise<Scene | undefined> {
  const [saved, containers] = await Promise.all([
    typeof project === "string" ? loadProject(call, project) : project,
    tryRead(call, CONTAINERS),
  ]);
  return saved && { saved, containers, seen: servicesOfProject(saved, containers ?? []) };
}

/** A fix is aimed at the call's environment, and left out where it could not be run. */
export async function findingsOf(call: WorkflowCall, leads: Ranked[]): Promise<Finding[]> {
  const { environmentId } = call.args;
  const version = leads.some(({ fix }) => fix) ? await call.version() : undefined;
  const canRun = (id: ActionId): boolean =>
    call.offers(id) && (!version || availableOn(actionById(id)!, version));
  return leads.slice(0, MOST_FINDINGS).map(({ cause, service, evidence, fix }) => ({
    cause,
    service,
    evidence,
    ...fix && canRun(fix.action) &&
      { fix: { ...fix, params: { ...fix.params, environmentId } } },
  }));
}
