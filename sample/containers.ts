import { done } from "./activities.ts";
import { download, fail, ok, page } from "./answers.ts";
import type { Call, Handlers } from "./call.ts";
import { type Container, type Data, type Engine, now } from "./world.ts";

export function findContainer(engine: Engine, nameOrId: string): Container | undefined {
  return engine.containers.find(({ details }) => details.name === nameOrId) ??
    engine.containers.find(({ details }) => details.id.startsWith(nameOrId));
}

export function isStopped({ summary }: Container): boolean {
  return summary.state === "exited";
}

/**
 * A container that was recorded crashing crashes again, and an unhealthy one stays unhealthy. The
 * sample has no clock, so it shows at once how the start has turned out ten seconds later.
 */
export function startContainer(container: Container): void {
  const { summary, details: { state, hostConfig } } = container;
  const crashes = state.exitCode > 0;
  summary.state = crashes ? "restarting" : "running";
  summary.status = crashes
    ? `Restarting (${state.exitCode}) 1 second ago`
    : `Up 10 seconds${state.health ? ` (${state.health.status})` : ""}`;
  Object.assign(state, { status: summary.state, running: true, startedAt: now() });
  if (crashes && hostConfig?.restartPolicy !== "always") stopContainer(container);
}

export function stopContainer({ summary, details: { state } }: Container): void {
  Object.assign(state, { status: "exited", running: false, finishedAt: now() });
  summary.state = "exited";
  summary.status = `Exited (${state.exitCode ?? 0}) Less than a second ago`;
}

export function removeContainers(engine: Engine, gone: Container[]): void {
  engine.containers = engine.containers.filter((container) => !gone.includes(container));
}

function named({ engine, params }: Call, status: number, failure: string): Container {
  const cause = `Error response from daemon: No such container: ${params.containerId}`;
  return findContainer(engine, params.containerId) ?? fail(status, `${failure}: ${cause}`);
}

function lifecycle(verb: string, past: string, change: (container: Container) => void) {
  return (call: Call) => {
    const container = named(call, 500, `Failed to ${verb} container`);
    change(container);
    const { name } = container.details;
    return done(call, `container_${verb}`, name, `Container ${past} successfully`);
  };
}

function counts({ containers }: Engine): Data {
  const runningContainers = containers.filter(({ summary }) => summary.state === "running").length;
  const totalContainers = containers.length;
  const stoppedContainers = totalContainers - runningContainers;
  return { runningContainers, stoppedContainers, totalContainers };
}

const NOT_FOUND = "Failed to retrieve container: container not found";

export const containers: Handlers = {
  "GET E/containers": (call) =>
    page(call, call.engine.containers.map(({ summary }) => summary), counts(call.engine)),
  "GET E/containers/counts": ({ engine }) => ok(counts(engine)),
  "GET E/containers/{containerId}": (call) => ok(named(call, 404, NOT_FOUND).details),
  "GET E/containers/{containerId}/logs/download": (call) => {
    const { details, log } = named(call, 404, NOT_FOUND);
    return download(log.map(({ message }) => `${message}\n`).join(""), `${details.name}.log`);
  },
  "POST E/containers/{containerId}/start": lifecycle("start", "started", startContainer),
  "POST E/containers/{containerId}/restart": lifecycle("restart", "restarted", startContainer),
  "POST E/containers/{containerId}/stop": lifecycle("stop", "stopped", stopContainer),
  "POST E/containers/{containerId}/kill": lifecycle("kill", "killed", stopContainer),
  "DELETE E/containers/{containerId}": (call) => {
    const failure = "Failed to delete container";
    const container = named(call, 500, failure);
    const { id, name } = container.details;
    if (!isStopped(container) && call.query.force !== "true") {
      const cause = `You cannot remove a running container ${id}`;
      fail(500, `${failure}: Error response from daemon: ${cause}`);
    }
    removeContainers(call.engine, [container]);
    return done(call, "container_delete", name, "Container deleted successfully");
  },
};
