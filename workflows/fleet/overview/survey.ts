/** What is wrong in one environment, and counts of what is well. @module */

import type { Step } from "../../../base/failure.ts";
import { read } from "../../calls.ts";
import { causesAtAGlance } from "../../diagnosis/at_a_glance.ts";
import { unfinishedChange } from "../../history/store.ts";
import type { ListedContainer } from "../../replies/container.ts";
import { type Project, PROJECTS } from "../../replies/project.ts";
import { type ListedSwarmService, SWARM_TASKS } from "../../replies/swarm.ts";
import { lacksReplicas, lastTaskError, replicasOf } from "../../swarm/replicas.ts";
import { countPending } from "../../upgrade/pending.ts";
import { briefOf, containersOf } from "../containers.ts";
import { historiesSince } from "../histories.ts";
import type { Host } from "../host.ts";
import { swarmServicesOf } from "../swarm_services.ts";
import { containerTroubles, type Trouble } from "./container_problems.ts";

const EXPLAINED_SERVICES = 5;
const LATELY_MS = 7 * 24 * 3600_000;
const CUT_OFF: Trouble = { severity: "degraded", problem: "running, with no network" };

export interface Problem extends Trouble {
  kind: "environment" | "container" | "project" | "service";
  name: string;
  project?: string;
  cause?: string;
  next?: Step;
}

export interface Survey {
  problems: Problem[];
  counts: {
    /** Containers with no problem. */
    running: number;
    stopped: number;
    projectsUp?: number;
    projects?: number;
    /** Swarm services with all their replicas. */
    services?: number;
    /** Services and lone containers with a newer image, by Arcane's last check. */
    updates?: number;
  };
}

export async function survey(host: Host): Promise<Survey> {
  const containers = await containersOf(host);
  const [services, projects] = await Promise.all([
    swarmServicesOf(host),
    host.call.attempt("projects", read(host.call, PROJECTS)),
  ]);
  const [ofContainers, ofServices, unfinished] = await Promise.all([
    surveyContainers(host, containers),
    serviceProblems(host, services),
    unfinishedChanges(host, projects ?? []),
  ]);
  return {
    problems: [
      ...ofContainers.problems,
      ...ofServices,
      ...unfinished,
      ...(projects ?? []).flatMap(projectProblems),
    ],
    counts: {
      ...ofContainers.counts,
      projectsUp: projects?.filter(({ runningCount }) => runningCount > 0).length,
      projects: projects?.length,
      services: services.length - ofServices.length || undefined,
    },
  };
}

async function surveyContainers(host: Host, containers: ListedContainer[]): Promise<Survey> {
  const { troubles, inspected } = await containerTroubles(host, containers);
  const causes = causesAtAGlance(containers, inspected);
  for (const [id, { cause }] of causes) {
    // It runs, and Docker sees nothing wrong with it.
    if (cause === "stale_network") troubles.getOrInsert(id, CUT_OFF);
  }
  const problems = containers.filter(({ id }) => troubles.has(id)).map((container): Problem => {
    const { id, name, project } = briefOf(container);
    const params = { containerId: name, environmentId: host.id };
    return {
      kind: "container",
      name,
      project,
      ...troubles.get(id)!,
      cause: causes.get(id)?.cause,
      next: { action: "container.diagnose", params },
    };
  });
  const well = containers.filter(({ id }) => !troubles.has(id));
  const running = well.filter(({ state }) => state === "running").length;
  return {
    problems,
    counts: {
      running,
      stopped: well.length - running,
      updates: countPending(containers) || undefined,
    },
  };
}

async function serviceProblems(host: Host, services: ListedSwarmService[]): Promise<Problem[]> {
  const short = services.filter(lacksReplicas);
  const errors = await host.each(
    "Swarm tasks",
    short.slice(0, EXPLAINED_SERVICES),
    async ({ id }) => lastTaskError(await read(host.call, SWARM_TASKS, { serviceId: id })),
  );
  return short.map((service) => ({
    kind: "service",
    name: service.name,
    severity: service.runningReplicas ? "degraded" : "down",
    problem: [`${replicasOf(service)} replicas`, errors.get(service)].filter(Boolean).join(", "),
    next: {
      action: "swarm_service.logs",
      params: { serviceId: service.name, environmentId: host.id },
    },
  }));
}

async function unfinishedChanges(host: Host, projects: Project[]): Promise<Problem[]> {
  // A change that was cut off does the most harm where it left something down.
  const isPartlyDown = ({ runningCount, serviceCount }: Project): boolean =>
    runningCount < serviceCount;
  const { histories } = await historiesSince(host, projects, Date.now() - LATELY_MS, isPartlyDown);
  return histories.flatMap(({ name, changes }): Problem[] => {
    const change = unfinishedChange(changes);
    if (!change) return [];
    return [{
      kind: "project",
      name,
      severity: "doubtful",
      problem: `${change.action} began at ${change.time.slice(0, 19)}Z and has not ended`,
      cause: "unfinished_change",
      next: { action: "project.history", params: { projectId: name, environmentId: host.id } },
    }];
  });
}

function projectProblems(
  { name, runningCount, serviceCount, runtimeServices }: Project,
): Problem[] {
  if (runningCount === 0 || runtimeServices.length === 0) return [];
  const deployed = new Set(runtimeServices.flatMap((one) => one.containerId ? one.name : []));
  if (deployed.size >= serviceCount) return [];
  const problem = `only ${deployed.size} of ${serviceCount} services have a container`;
  return [{ kind: "project", name, severity: "doubtful", problem }];
}
