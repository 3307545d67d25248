/** Where Docker reports success for a volume that it neither made nor deleted. @module */

import { Failure, Refusal } from "../../base/failure.ts";
import { fieldsOf, listOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryFind, tryRead } from "../calls.ts";
import { nameOf } from "../container/status.ts";
import { CONTAINERS } from "../replies/container.ts";
import { VOLUME, VOLUMES } from "../replies/volume.ts";
import { backupsAmong, isInternal, lossOfBackups } from "./kinds.ts";

export async function createVolume(call: WorkflowCall): Promise<Plan> {
  const { name: volumeName, environmentId } = call.args;
  const existing = volumeName ? await tryFind(call, VOLUME, { volumeName }) : undefined;
  if (existing && existing.name === volumeName) {
    throw new Refusal(
      "name_taken",
      `Volume ${volumeName} exists already, and would keep its data and options. ` +
        "Use it as it is, or choose another name.",
      { next: [{ action: "volume.get", params: { volumeName, environmentId } }] },
    );
  }
  return { apply: () => call.send() };
}

export async function deleteVolume(call: WorkflowCall): Promise<Plan> {
  const { volumeName, force } = call.args;
  // Any other volume is named by the arguments, and needs no look before the question.
  const mayHoldBackups = /arcane|backup/i.test(String(volumeName));
  const all = mayHoldBackups ? await tryFind(call, VOLUMES, { includeInternal: true }) : [];
  const matches = all?.filter(({ name }) => name === volumeName) ?? [];
  return {
    losses: (await backupsAmong(call, matches)).map(lossOfBackups),
    async apply() {
      // With force, Docker reports a volume that was never there as deleted.
      if (force) await refuseIfMissing(call);
      return await call.send();
    },
  };
}

async function refuseIfMissing(call: WorkflowCall): Promise<void> {
  const { volumeName } = call.args;
  if (!call.offers("volume.get")) return;
  const found = await outcomeOf(call, call.run("volume.get", { volumeName }));
  if (found instanceof Failure && /no such volume/i.test(found.message)) throw found;
}

/** Arcane gives bare IDs, and counts the helper that it leaves behind after a file is browsed. */
export async function volumeUsage(call: WorkflowCall): Promise<Output> {
  const reply = await call.send();
  const ids = listOf(fieldsOf(reply.data).containers).map(String);
  const all = ids.length ? await tryRead(call, CONTAINERS, { includeInternal: true }) : undefined;
  if (!all) return reply;
  const containers = ids.flatMap((id) => {
    const user = all.find((one) => one.id === id);
    return !user ? id : isInternal(user) ? [] : nameOf(user);
  });
  return { ...reply, data: { inUse: containers.length > 0, containers } };
}
