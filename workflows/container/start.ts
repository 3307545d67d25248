/** Docker reports a start as soon as the process exists, so what is started is watched. @module */

import type { Reply } from "../../api/request.ts";
import type { Failure } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { watchContainers, watchFailure } from "../deploy/watch.ts";
import { named } from "../wording.ts";
import { locate, onDependants } from "./neighbours.ts";

export const NOT_WATCHED = "Docker started it, but whether it stays up was not checked.";

export async function startContainer(call: WorkflowCall): Promise<Plan> {
  const { containerId } = call.args;
  const located = call.action === "container.restart" ? await locate(call) : undefined;
  return {
    warnings: located && onDependants(located, "restarted too"),
    apply: async () => await watched(call, await call.send(), [String(containerId)]),
  };
}

/** Arcane's reply with the state of what it started, or the failure of what did not stay up. */
export async function watched(
  call: WorkflowCall,
  reply: Reply,
  containerIds: string[],
): Promise<Output> {
  const said = reply.warnings ?? [];
  // With --rm, a container that ends takes its exit code with it. Success is then not claimed.
  const targets = containerIds.map((containerId) => ({ containerId, removesItself: true }));
  const watch = await watchContainers(call, targets);
  if (!watch) return { ...reply, warnings: [...said, NOT_WATCHED] };
  const { containers, seconds: watchedSeconds } = watch;
  if (watch.failed) {
    const failed = named(containers.filter((one) => one.failed).map(({ name }) => name));
    throw watchFailure(call, watch, `Docker started ${failed}, which did not stay up:`);
  }
  const states = "containerId" in call.args || call.action === "container.create"
    ? { state: containers[0].state }
    : { containers: containers.map(({ name, state }) => ({ name, state })) };
  const data = { ...fieldsOf(reply.data), ...states, watchedSeconds };
  const started = containers.some(({ container }) => !container) || undefined;
  return { ...reply, data, started, warnings: [...said, ...watch.warnings], next: [] };
}

/** Arcane names the containers of a batch by their IDs. */
export function withNames(
  failure: Failure,
  containers: { id: string; names: string[] }[],
): Failure {
  const names = new Map(containers.map(({ id, names }) => [id, names[0]]));
  const message = failure.message.replace(/\b[0-9a-f]{64}\b/g, (id) => names.get(id) ?? id);
  return failure.with({ message });
}
