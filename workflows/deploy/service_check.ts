/** The verdict on a deploy or a restart, from the state in which it left the services. @module */

import { Failure, type Step } from "../../base/failure.ts";
import type { Reply } from "../../api/request.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { clip } from "../../base/text.ts";
import { outcomeOf, tryRead, wasDenied } from "../calls.ts";
import { nameOf } from "../container/status.ts";
import { endOfLog } from "../logs/logs.ts";
import { stepOnProject } from "../project/files.ts";
import { type Project, PROJECT_RUNTIME, type ProjectService } from "../replies/project.ts";
import { awaitsHealth, hasFailure, lookAt, type ServiceState, watch } from "./service_watch.ts";

const LOG_LINES = 10;
const MAX_LINE_CHARS = 400;
const EXPLAINED_FAULTS = 3;

/** Compose waits for every service to run, so it fails on a one-off that has done its job. */
const ONE_OFF_ENDED = /container \S+ exited \(0\)/;
/** Arcane gets every image ready before it turns to the containers. */
const IMAGES_NOT_READY = "failed to prepare project images";

export interface Checked {
  services: ServiceState[];
  warnings: string[];
}

/** Awaits the start, and throws unless every service that it was meant to start stays up. */
export async function checkStart(call: WorkflowCall, start: Promise<Reply>): Promise<Checked> {
  const outcome = await outcomeOf(call, start);
  if (outcome instanceof Failure && !ONE_OFF_ENDED.test(outcome.message)) {
    throw await explained(call, outcome);
  }

  const project = await readRuntime(call);
  const wanted = wantedServices(call, project);
  const services = wanted.length > 0 ? await watch(call, wanted) : undefined;
  const seen = services ?? wanted.map(byRuntimeAlone);
  if (hasFailure(seen)) throw await serviceFailure(call, seen, project!);
  const warnings = outcome instanceof Failure ? [] : outcome.warnings ?? [];
  if (services) {
    const pending = services.filter(awaitsHealth).map(({ service }) => service);
    const notYet = pending.map((service) => `${service} has not passed its health check yet.`);
    return { services, warnings: [...warnings, ...notYet] };
  }
  if (outcome instanceof Failure) throw outcome;
  return {
    services: seen,
    warnings: [
      ...warnings,
      "Arcane reports success, but whether the services stay up was not checked.",
    ],
  };
}

/** Without the list of containers there is no exit code, so a one-off that ended well fails too. */
function byRuntimeAlone({ name, status }: ProjectService): ServiceState {
  return {
    service: name,
    state: status,
    failed: ["exited", "restarting", "dead"].includes(status),
  };
}

export function readRuntime(call: WorkflowCall): Promise<Project | undefined> {
  return tryRead(call, PROJECT_RUNTIME, { projectId: call.args.projectId });
}

function wantedServices({ args }: WorkflowCall, project: Project | undefined): ProjectService[] {
  const chosen = Array.isArray(args.services) && args.services.length ? args.services : undefined;
  const all = project?.runtimeServices ?? [];
  // Where no service has its configuration, a missing one does not mark an orphan.
  const tellsOrphans = all.some(({ serviceConfig }) => serviceConfig);
  return all.filter(({ name, containerId, serviceConfig: config }) => {
    if ((tellsOrphans && !config) || (chosen && !chosen.includes(name))) return false;
    if (containerId || !config) return Boolean(containerId);
    return (config.scale ?? config.deploy?.replicas) !== 0 && !config.profiles && !config.provider;
  }).sort((a, b) => a.name.localeCompare(b.name));
}

/** Arcane's own failure, with the state and the log of the containers that it is about. */
async function explained(call: WorkflowCall, failure: Failure): Promise<Failure> {
  if (wasDenied(failure) || failure.changed === "no") return failure;
  if (failure.message.includes(IMAGES_NOT_READY)) {
    return failure.with({ changed: "no", next: [stepOnProject(call, "project.compose")] });
  }
  const project = await readRuntime(call);
  const services = project && await lookAt(call, wantedServices(call, project));
  const named = services?.filter(({ container }) =>
    container && failure.message.includes(nameOf(container))
  );
  if (!project || !named || !hasFailure(named)) return failure;
  const { message, next } = await serviceFailure(call, named, project);
  return failure.with({ message: `${failure.message}\n${message}`, changed: "partly", next });
}

async function serviceFailure(
  call: WorkflowCall,
  services: ServiceState[],
  project: Project,
): Promise<Failure> {
  const broken = services
    .flatMap(({ container, failed }) => container && failed ? container : [])
    .slice(0, EXPLAINED_FAULTS);
  call.hide(secretsIn(project));
  const logs = await Promise.all(broken.map(async (container) => {
    const lines = await endOfLog(call, container.id, LOG_LINES);
    const shown = lines?.map((line) => clip(line, MAX_LINE_CHARS));
    return shown?.length ? [`The log of ${nameOf(container)} ends:`, ...shown] : [];
  }));
  const states = services.map(({ service, state }) => `${service} - ${state}`).join("; ");
  const { environmentId } = call.args;
  const next: Step = broken.length
    ? { action: "container.diagnose", params: { containerId: nameOf(broken[0]), environmentId } }
    : stepOnProject(call, "project.up");
  return new Failure(
    "service_failed",
    [`Not every service of ${project.name} is up. ${states}.`, ...logs.flat()].join("\n"),
    { changed: "partly", next: [next] },
  );
}
