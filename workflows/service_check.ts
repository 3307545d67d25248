/**
 * The verdict on a project that Arcane has just started. Arcane calls a deploy complete as soon as
 * the containers run, so they are watched until each has stayed up for a few seconds.
 *
 * @module
 */

import { Failure } from "../api/failure.ts";
import type { Reply } from "../api/request.ts";
import type { WorkflowCall } from "../pipeline/workflow.ts";
import { secretsIn } from "../results/mask.ts";
import { EVERY_ITEM, nextPoll, outcomeOf, tryRead, wasDenied } from "./calls.ts";
import { healthOf, isFailing, nameOf, stateOf, uptimeOf } from "./container_status.ts";
import { endOfLog } from "./logs.ts";
import type { ListedContainer, Project, ProjectService } from "./replies.ts";

const STEADY_SECONDS = 6;
const MAX_LOOKS = 12;
const LOG_LINES = 10;
const EXPLAINED_FAULTS = 3;

/** Compose waits for every service to run, so it fails on a one-off that has done its job. */
const ONE_OFF_ENDED = /container \S+ exited \(0\)/;

export interface ServiceState {
  service: string;
  state: string;
  container?: ListedContainer;
  failed?: boolean;
}

export interface Checked {
  services: ServiceState[];
  warnings: string[];
}

/** Awaits the start, and throws unless every service that it was meant to start stays up. */
export async function checkStart(call: WorkflowCall, start: Promise<Reply>): Promise<Checked> {
  const outcome = await outcomeOf(call, start);
  const failure = outcome instanceof Failure ? outcome : undefined;
  const overruled = failure !== undefined && ONE_OFF_ENDED.test(failure.message);
  if (failure && !overruled && (wasDenied(failure) || failure.changed === "no")) throw failure;

  const project = await tryRead<Project>(call, "project.runtime", {
    projectId: call.args.projectId,
  });
  const wanted = wantedServices(project, call.args.services);
  const services = project && await watch(call, wanted, failure && !overruled ? 1 : MAX_LOOKS);
  const warnings = outcome instanceof Failure ? [] : [...outcome.warnings ?? []];
  if (!services) {
    if (failure) throw failure;
    warnings.push("Arcane reports success, but whether the services stay up was not checked.");
    return {
      services: wanted.map(({ name, status }) => ({ service: name, state: status })),
      warnings,
    };
  }

  const faults = services.filter(({ failed }) => failed);
  if (failure && !overruled) throw await explained(call, failure, faults, project);
  if (faults.length) throw await serviceFailure(call, services, project);
  for (const { service, container } of services) {
    if (container && healthOf(container) === "starting") {
      warnings.push(`${service} has not passed its health check yet.`);
    }
  }
  return { services, warnings };
}

function wantedServices(project: Project | undefined, only: unknown): ProjectService[] {
  const chosen = Array.isArray(only) && only.length ? only : undefined;
  return (project?.runtimeServices ?? []).filter(({ name, containerId, serviceConfig: config }) => {
    if (!config || (chosen && !chosen.includes(name))) return false;
    if (containerId) return true;
    return (config.scale ?? config.deploy?.replicas) !== 0 && !config.profiles && !config.provider;
  }).sort((a, b) => a.name.localeCompare(b.name));
}

async function watch(
  call: WorkflowCall,
  wanted: ProjectService[],
  maxLooks: number,
): Promise<ServiceState[] | undefined> {
  const began = performance.now();
  for (let look = 1;; look++) {
    const watchedSeconds = (performance.now() - began) / 1000;
    const containers = await tryRead<ListedContainer[]>(call, "container.list", EVERY_ITEM);
    if (!containers) return undefined;
    const services = wanted.map(({ name, containerId }) =>
      judge(name, containers.find(({ id }) => id === containerId), watchedSeconds)
    );
    const decided = services.some(({ failed }) => failed) || services.every(isSteady);
    if (decided || look === maxLooks) return services;
    call.progress("Watching that the services stay up");
    await nextPoll(call);
  }
}

function judge(
  service: string,
  container: ListedContainer | undefined,
  watchedSeconds: number,
): ServiceState {
  if (!container) return { service, state: "has no container", failed: true };
  // Docker can restart a container between two looks, and it then forgets the exit code.
  if (uptimeOf(container) + 1 < watchedSeconds) {
    return { service, container, state: "crashed, and Docker restarted it", failed: true };
  }
  const failed = isFailing(container) || container.state === "created";
  return { service, container, state: stateOf(container), failed };
}

function isSteady({ container }: ServiceState): boolean {
  return !container ||
    (uptimeOf(container) >= STEADY_SECONDS && healthOf(container) !== "starting");
}

/** Arcane's own failure, with the state and the log of the containers that it is about. */
async function explained(
  call: WorkflowCall,
  failure: Failure,
  faults: ServiceState[],
  project: Project,
): Promise<Failure> {
  const named = faults.filter(({ container }) =>
    container && failure.message.includes(nameOf(container))
  );
  if (!named.length) return failure;
  const { message, next } = await serviceFailure(call, named, project);
  return failure.with({ message: `${failure.message}\n${message}`, changed: "partly", next });
}

async function serviceFailure(
  call: WorkflowCall,
  services: ServiceState[],
  project: Project,
): Promise<Failure> {
  const faults = services.filter(({ failed }) => failed);
  const broken = faults.flatMap(({ container }) => container ?? []).slice(0, EXPLAINED_FAULTS);
  const states = services.map(({ service, state }) => `${service}: ${state}`);
  const secrets = secretsIn(project);
  const logs = await Promise.all(broken.map(async (container) => {
    const lines = await endOfLog(call, container.id, LOG_LINES, secrets);
    if (!lines) return [`The log of ${nameOf(container)} could not be read.`];
    return lines.length ? [`The log of ${nameOf(container)} ends:`, ...lines] : [];
  }));
  const { environmentId, projectId } = call.args;
  const next = broken.length
    ? { action: "container.diagnose", params: { containerId: nameOf(broken[0]), environmentId } }
    : { action: "project.up", params: { projectId, environmentId } };
  return new Failure(
    "service_failed",
    [`Not every service of ${project.name} is up. ${states.join("; ")}.`, ...logs.flat()].join(
      "\n",
    ),
    { changed: "partly", next: [next] },
  );
}
