/** `fleet.updates` and `fleet.check_updates`: what has a newer image, on every host. @module */

import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { isAlive } from "../container/status.ts";
import { type Fleet, visitHosts } from "../fleet/hosts.ts";
import { named, unlessEmpty } from "../wording.ts";
import {
  type Finding,
  hasUpdateToTake,
  requireAnyHost,
  type Survey,
  surveyHost,
} from "./survey.ts";

type Placed = Finding & { environment: string };

export async function listUpdates(call: WorkflowCall): Promise<Output> {
  return report(call, await visitHosts(call, (host) => surveyHost(host.call, { ask: false })));
}

export async function checkUpdates(call: WorkflowCall): Promise<Plan> {
  const { visited } = await visitHosts(call, () => Promise.resolve());
  return {
    requests: visited.map(({ id }) => ({
      action: "image_update.check_batch",
      params: { environmentId: id, imageRefs: ["(each image in use there)"] },
    })),
    async apply() {
      const options = { unhurried: true };
      return report(
        call,
        await visitHosts(call, (host) => surveyHost(host.call, { ask: true }), options),
      );
    },
  };
}

function report(call: WorkflowCall, fleet: Fleet<Survey>): Output {
  const { visited, coverage, warnings } = requireAnyHost(fleet);
  const all = visited.flatMap(({ name: environment, value }) =>
    value.findings.toSorted((a, b) => labelOf(a).localeCompare(labelOf(b)))
      .map((finding): Placed => ({ ...finding, environment }))
  );
  const having = (...statuses: Finding["status"][]): Placed[] =>
    all.filter(({ status, isOptedOut }) => statuses.includes(status) && !isOptedOut);
  const updates = all.filter(hasUpdateToTake);
  const optedOut = all.filter(({ isOptedOut }) => isOptedOut);
  const times = all.flatMap(({ checkTime }) => checkTime ? Date.parse(checkTime) : []);
  const isRemembered = call.action === "fleet.updates";
  const data = {
    coverage,
    note: isRemembered ? "By Arcane's last check: a newer release may be out since." : undefined,
    oldestCheck: times.length ? ageOf(Math.min(...times)) : "never",
    updates: updates.map((one) => ({
      ...placeOf(one),
      image: one.image,
      version: one.version,
      stopped: !one.containers.some(isAlive) || undefined,
    })),
    pinned: unlessEmpty(having("pinned", "bad").map((one) => ({ ...placeOf(one), why: one.why }))),
    optedOut: unlessEmpty(
      optedOut.map((one) => ({ ...placeOf(one), hasUpdate: one.status === "update" })),
    ),
    unchecked: unlessEmpty(byCause(having("unchecked"))),
    upToDate: having("current").length,
  };
  const params = { environments: call.args.environments };
  const isStale = isRemembered &&
    (!updates.length || having("unchecked").some(({ fixed, checkTime }) => !fixed && !checkTime));
  return {
    data,
    warnings,
    next: [
      ...isStale ? [{ action: "fleet.check_updates" as const, params }] : [],
      ...updates.some(({ project }) => project)
        ? [{ action: "fleet.upgrade" as const, params }]
        : [],
    ],
  };
}

function placeOf({ environment, project, name }: Placed): Record<string, string> {
  return project
    ? { environment, project: project.name, service: name }
    : { environment, container: name };
}

function labelOf({ project, name }: Finding): string {
  return project ? `${project.name}/${name}` : name;
}

function byCause(findings: Placed[]): Record<string, string>[] {
  const groups = Map.groupBy(
    findings,
    ({ environment, why }) => JSON.stringify([environment, why]),
  );
  return [...groups.values()].map((some) => ({
    environment: some[0].environment,
    names: named(some.map(labelOf)),
    why: some[0].why!,
  }));
}

function ageOf(time: number): string {
  const minutes = Math.round((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 48 * 60
    ? `${Math.round(minutes / 60)} h ago`
    : `${Math.round(minutes / 1440)} days ago`;
}
