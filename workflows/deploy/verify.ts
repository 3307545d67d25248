/**
 * Sends a deploy or a restart, and gives the verdict from the state in which it left the services.
 *
 * Callers need `project.up` in their `uses`.
 *
 * @module
 */

import type { Reply } from "../../api/request.ts";
import { Failure } from "../../base/failure.ts";
import { fieldsOf, listOf } from "../../base/json.ts";
import type { Reason } from "../../base/names.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { outcomeOf, tryRead, wasDenied } from "../calls.ts";
import { nameOf, uptimeOf, volumesOf } from "../container/status.ts";
import { findingsAfterFailure } from "../diagnosis/findings.ts";
import { stepOnProject } from "../project/files.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { type Project, PROJECT_RUNTIME, type ProjectService } from "../replies/project.ts";
import { isInternal } from "../storage/kinds.ts";
import { reconnect } from "./attachments.ts";
import type { DeployForecast } from "./forecast.ts";
import { letRivalGoFirst, removeSpareNetworks } from "./rivals.ts";
import { lookAt, type Target, type Watch, watchContainers, watchFailure } from "./watch.ts";

/** Compose waits for every service to run, so it fails on a one-off that has done its job. */
const ONE_OFF_ENDED = /container \S+ exited \(0\)/;
const CONTAINER_FAILED = /container (\S+) (exited|is unhealthy)/;
/** Arcane reads the files and gets every image ready before it turns to the containers. */
const BEFORE_CONTAINERS =
  /failed to (prepare project images|load compose project)|pull updated service images|pre-deploy/;
/** Arcane has answered, so the work is over and the containers show what it did. */
const ANSWERED: Reason[] = ["arcane_error", "rejected", "conflict", "not_found"];
/** Finding causes costs a few requests for each service. A larger project is diagnosed on demand. */
const MOST_DIAGNOSED = 10;

export interface StartOptions {
  /** With it, what it found in the way is dealt with, and what it leaves alone is not waited for. */
  forecast?: DeployForecast;
  /** Only these services are judged. */
  services?: string[];
  /** The services that were failing before. They are reported, and not blamed. */
  excused?: string[];
  /** By default `watchSeconds`, or 6. */
  seconds?: number;
}

export type Send = () => Promise<Reply>;

/**
 * Throws unless every service that it was meant to start stays up. The failure's `data` has
 * `findings`, `services` and `logs`. The project is the one in the call's `projectId`.
 */
export async function deployAndWatch(
  call: WorkflowCall,
  send: Send,
  options: StartOptions = {},
): Promise<Watch> {
  const { attachments = [], newNetworks = [], remadeVolumes = [] } = options.forecast ?? {};
  if (newNetworks.length) await letRivalGoFirst(call);
  await removeHelpers(call, remadeVolumes);
  const outcome = await outcomeOf(call, send());
  const isOver = !(outcome instanceof Failure) || ANSWERED.includes(outcome.reason);
  const warnings = [
    ...outcome.warnings ?? [],
    ...isOver ? await removeSpareNetworks(call, newNetworks) : [],
    ...await reconnect(call, attachments),
  ];
  const watch = await outcomeOf(call, verify(call, outcome, options, send));
  if (watch instanceof Failure) throw (await withFindings(call, watch, outcome)).with({ warnings });
  return { ...watch, warnings: [...warnings, ...watch.warnings] };
}

async function withFindings(
  call: WorkflowCall,
  failure: Failure,
  outcome: Reply | Failure,
): Promise<Failure> {
  if (wasDenied(failure) || ![...ANSWERED, "service_failed"].includes(failure.reason)) {
    return failure;
  }
  if (listOf(fieldsOf(failure.data).services).length > MOST_DIAGNOSED) {
    return failure.with({ next: [stepOnProject(call, "project.diagnose")] });
  }
  const said = outcome instanceof Failure ? outcome.message : undefined;
  const findings = await findingsAfterFailure(call, String(call.args.projectId), said);
  if (!findings.length) return failure;
  const fixes = findings.flatMap(({ fix }) => fix ?? []);
  return failure.with({
    data: { findings, ...fieldsOf(failure.data) },
    next: [...fixes.slice(0, 1), ...failure.next],
  });
}

async function verify(
  call: WorkflowCall,
  outcome: Reply | Failure,
  options: StartOptions,
  resend?: Send,
): Promise<Watch> {
  const failure = outcome instanceof Failure ? outcome : undefined;
  if (failure && (wasDenied(failure) || !ANSWERED.includes(failure.reason))) throw failure;
  if (failure && BEFORE_CONTAINERS.test(failure.message)) {
    throw failure.with({ changed: "no", next: [stepOnProject(call, "project.compose")] });
  }
  const project = await tryRead(call, PROJECT_RUNTIME, { projectId: call.args.projectId });
  call.hide(secretsIn(project));
  const wanted = wantedServices(project, options.services);
  const targets = wanted.map((service) => targetOf(service, options));

  if (failure && !ONE_OFF_ENDED.test(failure.message)) {
    const [, name, how] = CONTAINER_FAILED.exec(failure.message) ?? [];
    const culprit = name
      ? targets[wanted.findIndex((one) => one.containerName === name)]
      : undefined;
    // Compose gives up on a health status from before the deploy, which may have mended its cause.
    if (resend && culprit?.isUntouched && !culprit.wasFailing && how === "is unhealthy") {
      const again = await watchContainers(call, [culprit]);
      if (again?.failed === false) {
        const isHalfDone = wanted.some(({ status }) => status !== "running");
        const rest = isHalfDone ? await outcomeOf(call, resend()) : { data: null };
        return await verify(call, rest, options);
      }
    }
    if (!culprit?.wasFailing) throw await explained(call, failure, targets, options, project);
  }

  const watch = targets.length ? await watchContainers(call, targets, options.seconds) : undefined;
  const seen = watch ?? byRuntimeAlone(wanted, targets);
  if (seen.failed) throw serviceFailure(call, seen, project);
  if (watch) return watch;
  if (failure) throw failure;
  const unchecked = "Arcane reports success, but whether the services stay up was not checked.";
  return { ...seen, warnings: [unchecked] };
}

function wantedServices(project: Project | undefined, chosen: string[] = []): ProjectService[] {
  const all = project?.runtimeServices ?? [];
  // Where no service has its configuration, a missing one does not mark an orphan.
  const tellsOrphans = all.some(({ serviceConfig }) => serviceConfig);
  return all.filter(({ name, containerId, containerName, serviceConfig: config }) => {
    if ((tellsOrphans && !config) || (chosen.length && !chosen.includes(name))) return false;
    // What `docker compose run` left behind is none of the deploy's.
    if (/-run-[\da-f]{12}$/.test(containerName ?? "")) return false;
    if (containerId || !config) return Boolean(containerId);
    return (config.scale ?? config.deploy?.replicas) !== 0 && !config.profiles && !config.provider;
  }).sort((a, b) => a.name.localeCompare(b.name));
}

function targetOf(
  { name, containerId, serviceConfig }: ProjectService,
  options: StartOptions,
): Target {
  const planned = options.forecast?.services.find(({ service }) => service === name);
  const before = planned?.containers.find(({ id }) => id === containerId);
  return {
    name,
    containerId,
    isUntouched: planned?.change === "keep" && !planned.isRestarted && before !== undefined,
    // What publishes a port, or had been up for minutes, is no one-off.
    mustRun: listOf(serviceConfig?.ports).length > 0 ||
      planned?.containers.some((old) => old.state === "running" && uptimeOf(old) === Infinity),
    wasFailing: options.excused?.includes(name),
  };
}

/** Without the list of containers there is no exit code, so a one-off that ended well fails too. */
function byRuntimeAlone(wanted: ProjectService[], targets: Target[]): Watch {
  const containers = wanted.map(({ name, status }, index) => ({
    name,
    state: status,
    failed: status !== "running",
    target: targets[index],
  }));
  const failed = containers.some(({ failed, target }) => failed && !target.wasFailing);
  return { containers, failed, seconds: 0, warnings: [] };
}

/** Arcane's own failure, with what it did to the containers and the logs of those that failed. */
async function explained(
  call: WorkflowCall,
  failure: Failure,
  targets: Target[],
  { forecast }: StartOptions,
  project?: Project,
): Promise<Failure> {
  const look = targets.length
    ? await lookAt(call, targets, CONTAINER_FAILED.exec(failure.message)?.[1])
    : undefined;
  if (!look) return failure;
  const before = forecast?.containers;
  const isAsBefore = look.containers.every(({ container }) =>
    !container || before?.some((old) => isSame(old, container))
  );
  const isNoneGone = forecast?.services.every(({ atRisk }) =>
    atRisk.every(({ id }) => project?.runtimeServices.some(({ containerId }) => containerId === id))
  );
  const isUnchanged = isAsBefore && isNoneGone && !forecast?.newNetworks.length &&
    !CONTAINER_FAILED.test(failure.message);
  if (isUnchanged) return failure.with({ changed: "no" });
  if (!forecast && failure.changed === "no" && !look.failed) return failure;
  const said = failure.message.replace(/^Arcane refused:/, "Arcane reported:");
  const { message, next, data } = serviceFailure(call, look, project);
  const states = look.failed ? `\n${message}` : "";
  const details = { ...failure, changed: "partly" as const, next, data };
  const reason = CONTAINER_FAILED.test(said) ? "service_failed" : failure.reason;
  return new Failure(reason, said + states, details);
}

function isSame(old: ListedContainer, now: ListedContainer): boolean {
  return old.id === now.id && old.state === now.state;
}

function serviceFailure(call: WorkflowCall, watch: Watch, project?: Project): Failure {
  const failure = watchFailure(call, watch, `Not every service of ${project?.name} is up.`);
  const services = watch.containers.map(({ name, state, failed }) => ({
    service: name,
    state,
    failed,
  }));
  return failure.with({
    data: { ...fieldsOf(failure.data), services },
    next: failure.next.length ? failure.next : [stepOnProject(call, "project.plan")],
  });
}

/** Looking into a volume leaves Arcane's helper on it, and Compose could then not remove it. */
async function removeHelpers(call: WorkflowCall, volumes: string[]): Promise<void> {
  const all = volumes.length ? await tryRead(call, CONTAINERS, { includeInternal: true }) : [];
  for (const container of all ?? []) {
    if (!isInternal(container) || !volumesOf(container).some((one) => volumes.includes(one))) {
      continue;
    }
    const args = { containerId: nameOf(container), force: true };
    await call.bare("container.delete", args, { bookkeeping: true });
  }
}
