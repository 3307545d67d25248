/** Arcane answers a rollback before any task has started, so this waits for Swarm's verdict. @module */

import { Failure } from "../api/failure.ts";
import { fieldsOf } from "../api/json.ts";
import type { WorkflowCall } from "../pipeline/workflow.ts";
import type { Output } from "../results/result.ts";
import { EVERY_ITEM, nextPoll, tryRead } from "./calls.ts";
import type { ListedSwarmService, SwarmService, SwarmTask } from "./replies.ts";
import { lacksReplicas, lastTaskError, replicasOf } from "./swarm.ts";
import { change, unlessEmpty, withoutDigest } from "./wording.ts";

/** A rollback has no activity to answer `running` with, so it must end before a client gives up. */
const MAX_WAIT_MS = 40_000;

const IMAGE_PATH = "TaskTemplate.ContainerSpec.Image";
const DO_NOT_REPEAT =
  "Do not repeat this call: a second rollback brings back the version it replaced.";

export async function rollBackService(call: WorkflowCall): Promise<Output> {
  const before = await inspect(call);
  const listedBefore = before && await listed(call, before);
  const { warnings = [] } = await call.send();
  const after = before && await awaitEnd(call);
  if (!before || !after) {
    const unchecked = "Swarm accepted the rollback, but its outcome was not checked.";
    return { data: { checked: false }, warnings: [...warnings, unchecked, DO_NOT_REPEAT] };
  }

  const listedAfter = await listed(call, after);
  const data = {
    replicas: listedAfter &&
      change(listedBefore && replicasOf(listedBefore), replicasOf(listedAfter)),
    image: imageChange(imageOf(before), imageOf(after)),
    // Names alone: a spec holds secrets.
    alsoChanged: unlessEmpty(changedPaths(before.spec, after.spec).filter((p) => p !== IMAGE_PATH)),
  };
  const completed = after.updateStatus?.State === "rollback_completed";
  if (!completed || (listedAfter && lacksReplicas(listedAfter))) {
    throw await notRecovered(call, after, data);
  }
  return { data, warnings: [...warnings, DO_NOT_REPEAT], next: [] };
}

function inspect(call: WorkflowCall): Promise<SwarmService | undefined> {
  return tryRead(call, "swarm_service.get", { serviceId: call.args.serviceId });
}

async function listed(
  call: WorkflowCall,
  service: SwarmService,
): Promise<ListedSwarmService | undefined> {
  const services = await tryRead<ListedSwarmService[]>(call, "swarm_service.list", EVERY_ITEM);
  return services?.find(({ id }) => id === service.id);
}

async function awaitEnd(call: WorkflowCall): Promise<SwarmService | undefined> {
  const deadline = performance.now() + MAX_WAIT_MS;
  while (true) {
    call.progress("Waiting for Swarm to finish the rollback");
    await nextPoll(call);
    const service = await inspect(call);
    if (!service || !isUnderWay(service) || performance.now() > deadline) return service;
  }
}

function isUnderWay({ updateStatus }: SwarmService): boolean {
  return updateStatus?.State === "rollback_started";
}

async function notRecovered(
  call: WorkflowCall,
  service: SwarmService,
  { image, replicas = "not known" }: { image: string; replicas?: string },
): Promise<Failure> {
  const { serviceId, environmentId } = call.args;
  const tasks = await tryRead<SwarmTask[]>(call, "swarm_service.tasks", {
    serviceId,
    ...EVERY_ITEM,
  });
  const error = lastTaskError(tasks ?? []);
  const [reason, verdict, action] = isUnderWay(service)
    ? ["rollback_unfinished", "Swarm is still rolling the service back", "swarm_service.tasks"]
    : ["service_failed", "The service did not come up after the rollback", "swarm_service.logs"];
  return new Failure(
    reason,
    `${verdict}. Image: ${image}. Replicas: ${replicas}.` +
      `${error ? ` Last failed task: ${error}.` : ""}\n` +
      "The spec was swapped, so another rollback brings back the version that this one replaced.",
    { changed: "partly", next: [{ action, params: { serviceId, environmentId } }] },
  );
}

function imageOf({ spec }: SwarmService): string {
  return spec.TaskTemplate?.ContainerSpec?.Image ?? "";
}

/** Digests are shown only when they are all that differs, as with two builds of `latest`. */
function imageChange(before: string, after: string): string {
  const [from, to] = [before, after].map(withoutDigest);
  return from === to && before !== after ? change(before, after) : change(from, to);
}

function changedPaths(before: unknown, after: unknown, path: string[] = []): string[] {
  const [from, to] = [before, after].map(fieldsOf);
  const keys = Object.keys({ ...from, ...to });
  if (keys.length) return keys.flatMap((key) => changedPaths(from[key], to[key], [...path, key]));
  // Docker writes an unset part as nothing, or as an empty or zero value.
  const [was, is] = [before, after].map((value) => JSON.stringify(value || {}));
  return was === is ? [] : [path.join(".")];
}
