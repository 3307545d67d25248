import { fail, ok, page } from "./answers.ts";
import type { Call, Handlers } from "./call.ts";
import { type Data, type Engine, newId, now, type Resource } from "./world.ts";

function swarmOf({ engine }: Call): NonNullable<Engine["swarm"]> {
  return engine.swarm ?? fail(409, "Swarm mode is not enabled");
}

function namedService(call: Call): Resource {
  const { serviceId } = call.params;
  const cause = `Error response from daemon: service ${serviceId} not found`;
  return swarmOf(call).services.find(({ summary }) =>
    summary.name === serviceId || summary.id === serviceId
  ) ?? fail(404, `Swarm service not found: ${cause}`);
}

/** Newest first. */
export function tasksOf(call: Call): Data[] {
  const { id } = namedService(call).summary;
  return swarmOf(call).tasks.filter(({ serviceId }) => serviceId === id);
}

/** Swaps the last two versions, so a second rollback brings the first one back. */
function rollBack(call: Call): Response {
  const { summary, details } = namedService(call);
  const [current, previous] = tasksOf(call);
  const runs = previous.currentState !== "failed";
  if (current.currentState === "running") {
    Object.assign(current, { desiredState: "shutdown", currentState: "shutdown" });
  }
  const time = now();
  swarmOf(call).tasks.unshift({
    ...previous,
    ...runs && { desiredState: "running", currentState: "running", error: undefined },
    id: newId().slice(0, 25),
    createdAt: time,
    updatedAt: time,
  });
  Object.assign(summary, { image: previous.image, runningReplicas: Number(runs), updatedAt: time });
  details.spec.TaskTemplate.ContainerSpec.Image = previous.image;
  details.version.Index++;
  details.updatedAt = time;
  details.updateStatus = runs
    ? { State: "rollback_completed", StartedAt: time, Message: "rollback completed" }
    : { State: "rollback_paused", StartedAt: time, Message: "rollback paused due to failure" };
  return ok({});
}

export const swarm: Handlers = {
  "GET E/swarm/services": (call) => page(call, swarmOf(call).services.map((it) => it.summary)),
  "GET E/swarm/services/{serviceId}": (call) => ok(namedService(call).details),
  "GET E/swarm/services/{serviceId}/tasks": (call) => page(call, tasksOf(call)),
  "GET E/swarm/tasks": (call) => page(call, swarmOf(call).tasks),
  "POST E/swarm/services/{serviceId}/rollback": rollBack,
};
