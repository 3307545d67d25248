/** What is wrong in one environment, for the fleet's overview. @module */

import { Failure } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { counted } from "../../base/text.ts";
import { outcomeOf, read, wasDenied } from "../calls.ts";
import { containerProblems, type Problem, SEVERITY } from "./container_problems.ts";
import { nameOf, SWARM_SERVICE_LABEL } from "../container/status.ts";
import { lacksReplicas, lastTaskError, managesNoSwarm, replicasOf } from "../swarm/replicas.ts";
import {
  CONTAINER,
  type Container,
  CONTAINERS,
  type ListedContainer,
} from "../replies/container.ts";
import type { Environment } from "../replies/environment.ts";
import { type Project, PROJECTS } from "../replies/project.ts";
import type { Source } from "../replies/source.ts";
import { type ListedSwarmService, SWARM_SERVICES, SWARM_TASKS } from "../replies/swarm.ts";

const ANSWER_TIMEOUT_MS = 4500;
const EXPLAINED_SERVICES = 5;

export class Survey {
  readonly problems: Problem[] = [];
  /** What is well. */
  readonly counts: string[] = [];
  readonly skipped: string[] = [];
  #timeOut?: Failure;

  constructor(private readonly call: WorkflowCall, readonly environment: Environment) {}

  async run(): Promise<void> {
    if (!this.environment.enabled) {
      this.skipped.push("everything: the environment is disabled");
      return;
    }
    const containers = await this.#list(CONTAINERS);
    if (containers instanceof Failure) {
      const text = `${
        wasDenied(containers) ? "not readable" : "unreachable"
      }: ${containers.message}`;
      this.problems.push({ severity: SEVERITY.unreachable, text });
      return;
    }
    const services = await this.#list(SWARM_SERVICES);
    const projects = await this.#list(PROJECTS);

    await this.#addContainers(containers);
    if (!(services instanceof Failure)) await this.#addServices(services);
    else if (!managesNoSwarm(services)) this.skipped.push(`Swarm services: ${services.message}`);
    if (projects instanceof Failure) this.skipped.push(`projects: ${projects.message}`);
    else this.#addProjects(projects);
  }

  /** After one time-out nothing more is asked, so an agent that hangs costs that time once. */
  async #read<T>(source: Source<T>, args?: Args): Promise<T> {
    if (this.#timeOut) throw this.#timeOut;
    try {
      return await read(this.call, source, { environmentId: this.environment.id, ...args }, {
        timeoutMs: ANSWER_TIMEOUT_MS,
      });
    } catch (error) {
      if (error instanceof Failure && error.reason === "request_timeout") this.#timeOut = error;
      throw error;
    }
  }

  #list<T>(source: Source<T[]>, args?: Args): Promise<T[] | Failure> {
    return outcomeOf(this.call, this.#read(source, args));
  }

  async #addContainers(all: ListedContainer[]): Promise<void> {
    // Swarm keeps the containers of old tasks as history; their service tells the present.
    const containers = all.filter((one) =>
      one.state === "running" || !one.labels?.[SWARM_SERVICE_LABEL]
    );
    const inspect = (containerId: string): Promise<Container> =>
      this.#read(CONTAINER, { containerId });
    const problems = await containerProblems(this.call, containers, inspect);
    for (const container of containers) {
      const problem = problems.get(container.id);
      if (!problem) continue;
      const params = { containerId: nameOf(container), environmentId: this.environment.id };
      this.problems.push({
        severity: problem.severity,
        text: `container ${nameOf(container)} - ${problem.text}`,
        next: { action: "container.diagnose", params },
      });
    }
    const well = containers.filter(({ id }) => !problems.get(id));
    const running = well.filter(({ state }) => state === "running").length;
    this.counts.push(`${counted(running, "container")} running`);
    if (well.length > running) this.counts.push(`${well.length - running} stopped cleanly`);
  }

  async #addServices(services: ListedSwarmService[]): Promise<void> {
    const short = services.filter(lacksReplicas);
    for (const [index, service] of short.entries()) {
      const tasks = index < EXPLAINED_SERVICES
        ? await this.#list(SWARM_TASKS, { serviceId: service.id })
        : [];
      if (tasks instanceof Failure) this.skipped.push(`${service.name}'s tasks: ${tasks.message}`);
      const error = tasks instanceof Failure ? undefined : lastTaskError(tasks);
      const params = { serviceId: service.name, environmentId: this.environment.id };
      this.problems.push({
        severity: service.runningReplicas ? SEVERITY.degraded : SEVERITY.down,
        text: `Swarm service ${service.name} - ${replicasOf(service)}${error ? `, ${error}` : ""}`,
        next: { action: "swarm_service.logs", params },
      });
    }
    const whole = services.length - short.length;
    if (whole) this.counts.push(counted(whole, "Swarm service"));
  }

  #addProjects(projects: Project[]): void {
    const up = projects.filter((project) => project.runningCount > 0);
    for (const { name, serviceCount, runtimeServices } of up) {
      if (!runtimeServices?.length) continue;
      const deployed = new Set(runtimeServices.flatMap((one) => one.containerId ? one.name : []));
      if (deployed.size >= serviceCount) continue;
      this.problems.push({
        severity: SEVERITY.doubtful,
        text:
          `project ${name} - only ${deployed.size} of ${serviceCount} services have a container`,
      });
    }
    if (projects.length) this.counts.push(`${up.length} of ${projects.length} projects up`);
  }
}
