/** The prunes of one kind of thing, each of which has a route of its own. @module */

import { Failure } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read, tryFind } from "../calls.ts";
import { VOLUMES } from "../replies/volume.ts";
import { volumeSizes } from "./inventory.ts";
import { checkedModes, type PruneModes } from "./modes.ts";
import { whatGoes } from "./plan.ts";
import { survey } from "./survey.ts";
import { deleteEach } from "./volumes.ts";

export function pruneImages(call: WorkflowCall): Promise<Plan> {
  const { mode, until } = call.args;
  return asItIs(call, checkedModes({ images: { mode, until } }));
}

export function pruneNetworks(call: WorkflowCall): Promise<Plan> {
  return asItIs(call, { networks: { mode: "unused" } });
}

async function asItIs(call: WorkflowCall, modes: PruneModes): Promise<Plan> {
  return { ...whatGoes(await survey(call, modes, tryFind)), apply: () => call.send() };
}

export async function pruneVolumes(call: WorkflowCall): Promise<Plan> {
  const found = await survey(call, { volumes: { mode: "anonymous" } }, tryFind);
  if (!found.volumes || found.volumes.dockerMode) {
    return { ...whatGoes(found), apply: () => call.send() };
  }
  const { oneByOne } = found.volumes;
  return {
    ...whatGoes(found),
    requests: oneByOne.map((volumeName) => ({ action: "volume.delete", params: { volumeName } })),
    apply: () => deleteAnonymous(call, oneByOne),
  };
}

/** Answers in the form of Arcane's own volume prune. */
async function deleteAnonymous(call: WorkflowCall, names: string[]): Promise<Output> {
  const sizes = await volumeSizes(call);
  const failures = await deleteEach(call, names);
  const left = (await read(call, VOLUMES)).map(({ name }) => name);
  const volumesDeleted = names.filter((name) => !left.includes(name));
  const spaceReclaimed = volumesDeleted.reduce((sum, name) => sum + (sizes.get(name) ?? 0), 0);
  const data = { volumesDeleted, spaceReclaimed };
  if (failures.length === 0) return { data };
  const changed = volumesDeleted.length ? "partly" : "no";
  throw new Failure("partial_failure", failures.join("\n"), { changed, data });
}
