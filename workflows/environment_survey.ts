/** What is wrong in one environment, for the fleet's overview. @module */

import { Failure, type Step } from "../api/failure.ts";
import type { Args } from "../catalog/action.ts";
import type { WorkflowCall } from "../pipeline/workflow.ts";
import { counted } from "../results/text.ts";
import { EVERY_ITEM, nextPoll, outcomeOf, read, wasDenied } from "./calls.ts";
import {
  exitCodeOf,
  isFailing,
  nameOf,
  stateOf,
  SWARM_SERVICE_LABEL,
  uptimeOf,
} from "./container_status.ts";
import type { ListedContainer, ListedSwarmService, Project, SwarmTask } from "./replies.ts";
import { lacksReplicas, lastTaskError, managesNoSwarm, replicasOf } from "./swarm.ts";

export interface Environment {
  id: string;
  name: string;
  enabled: boolean;
}

export interface Survey {
  name: string;
  problems: Problem[];
  counts: string[];
  skipped: string[];
}

interface Problem {
  severity: number;
  text: string;
  next?: Step;
}

const SEVERITY = { unreachable: 0, down: 1, degraded: 2, ended: 3, doubtful: 4 };

const ANSWER_TIMEOUT_MS = 4500;
const EXTRA_LOOKS = 3;
const EXPLAINED_SERVICES = 5;
const STOPPED_ON_REQUEST = 143;

type Lister = <T>(actionId: string, args?: Args) => Promise<T[] | Failure>;

export async function surveyEnvironment(
  call: WorkflowCall,
  { id: environmentId, name, enabled }: Environment,
): Promise<Survey> {
  const survey: Survey = { name, problems: [], counts: [], skipped: [] };
  if (!enabled) return { ...survey, skipped: ["everything: the environment is disabled"] };
  const list = listerFor(call, environmentId);

  const containers = await watchContainers(call, list);
  if (containers instanceof Failure) {
    const text = `${wasDenied(containers) ? "not readable" : "unreachable"}: ${containers.message}`;
    return { ...survey, problems: [{ severity: SEVERITY.unreachable, text }] };
  }
  addContainers(survey, containers, environmentId);

  const services = await list<ListedSwarmService>("swarm_service.list");
  if (!(services instanceof Failure)) await addServices(survey, services, list, environmentId);
  else if (!managesNoSwarm(services)) survey.skipped.push(`Swarm services: ${services.message}`);

  const projects = await list<Project>("project.list");
  if (projects instanceof Failure) survey.skipped.push(`projects: ${projects.message}`);
  else addProjects(survey, projects);
  return survey;
}

/** After one time-out nothing more is asked, so an agent that hangs costs that time once. */
function listerFor(call: WorkflowCall, environmentId: string): Lister {
  let timeOut: Failure | undefined;
  return async <T>(actionId: string, args?: Args) => {
    const items = timeOut ?? await outcomeOf(
      call,
      read<T[]>(call, actionId, { environmentId, ...EVERY_ITEM, ...args }, {
        timeoutMs: ANSWER_TIMEOUT_MS,
      }),
    );
    if (items instanceof Failure && items.reason === "request_timeout") timeOut = items;
    return items;
  };
}

/** A container in a restart loop shows as running now and then: look again at one that just began. */
async function watchContainers(
  call: WorkflowCall,
  list: Lister,
): Promise<ListedContainer[] | Failure> {
  let containers = await list<ListedContainer>("container.list");
  for (let look = 0; look < EXTRA_LOOKS; look++) {
    if (containers instanceof Failure || containers.every((one) => uptimeOf(one) > 1)) break;
    await nextPoll(call);
    const again = await list<ListedContainer>("container.list");
    if (again instanceof Failure) break;
    const failing = new Map(containers.filter(isFailing).map((one) => [one.id, one]));
    containers = again.map((one) => isFailing(one) ? one : failing.get(one.id) ?? one);
  }
  return containers;
}

function addContainers(survey: Survey, containers: ListedContainer[], environmentId: string): void {
  let running = 0;
  let stopped = 0;
  for (const container of containers) {
    // Swarm keeps the containers of old tasks as history; their service tells the present.
    if (container.labels?.[SWARM_SERVICE_LABEL] && container.state !== "running") continue;
    const problem = problemOf(container);
    const containerId = nameOf(container);
    if (problem) {
      survey.problems.push({
        severity: problem.severity,
        text: `container ${containerId}: ${problem.text}`,
        next: { action: "container.diagnose", params: { containerId, environmentId } },
      });
    } else if (container.state === "running") running++;
    else stopped++;
  }
  survey.counts.push(`${counted(running, "container")} running`);
  if (stopped) survey.counts.push(`${stopped} stopped cleanly`);
}

function problemOf(container: ListedContainer): Problem | undefined {
  const { state, created } = container;
  const text = stateOf(container);
  if (state === "exited" && exitCodeOf(container) === STOPPED_ON_REQUEST) return undefined;
  if (isFailing(container)) {
    if (state === "exited") return { severity: SEVERITY.ended, text: container.status };
    return { severity: state === "running" ? SEVERITY.degraded : SEVERITY.down, text };
  }
  if (state === "paused") return { severity: SEVERITY.doubtful, text };
  const uptime = uptimeOf(container);
  if (Date.now() / 1000 - created < uptime + 60) return undefined;
  return { severity: SEVERITY.doubtful, text: `restarted ${uptime} s ago, perhaps in a loop` };
}

async function addServices(
  survey: Survey,
  services: ListedSwarmService[],
  list: Lister,
  environmentId: string,
): Promise<void> {
  const short = services.filter(lacksReplicas);
  for (const [index, service] of short.entries()) {
    const tasks = index < EXPLAINED_SERVICES
      ? await list<SwarmTask>("swarm_service.tasks", { serviceId: service.id })
      : [];
    if (tasks instanceof Failure) survey.skipped.push(`${service.name}'s tasks: ${tasks.message}`);
    const error = tasks instanceof Failure ? undefined : lastTaskError(tasks);
    survey.problems.push({
      severity: service.runningReplicas ? SEVERITY.degraded : SEVERITY.down,
      text: `Swarm service ${service.name}: ${replicasOf(service)}${error ? `, ${error}` : ""}`,
      next: { action: "swarm_service.logs", params: { serviceId: service.name, environmentId } },
    });
  }
  const whole = services.length - short.length;
  if (whole) survey.counts.push(counted(whole, "Swarm service"));
}

function addProjects(survey: Survey, projects: Project[]): void {
  const running = projects.filter((project) => project.runningCount > 0);
  for (const { name, serviceCount, runtimeServices = [] } of running) {
    const deployed = new Set(runtimeServices.filter((one) => one.containerId).map((s) => s.name));
    if (deployed.size >= serviceCount) continue;
    survey.problems.push({
      severity: SEVERITY.doubtful,
      text: `project ${name}: only ${deployed.size} of ${serviceCount} services have a container`,
    });
  }
  if (projects.length) survey.counts.push(`${running.length} of ${projects.length} projects up`);
}
