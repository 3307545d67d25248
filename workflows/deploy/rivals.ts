/**
 * Keeps two processes from making one network twice. Docker before 25 allows it, Arcane has no
 * lock, and the next deploy then fails. Both may have found Arcane idle at the same instant, so each
 * waits a random moment and looks again. If they still collide, the spare network is removed.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll, outcomeOf, read } from "../calls.ts";
import { ACTIVITIES } from "../replies/activity.ts";
import { CONTAINERS } from "../replies/container.ts";
import { NETWORKS } from "../replies/network.ts";
import { spareOf } from "./refusals.ts";

const LONGEST_PAUSE_MS = 800;
const MAX_POLLS = 120;

export async function letRivalGoFirst(call: WorkflowCall): Promise<void> {
  await call.wait(Math.random() * LONGEST_PAUSE_MS);
  for (let polls = 0; polls < MAX_POLLS && await hasRival(call); polls++) {
    call.progress("Waiting for another deploy of this project");
    await nextPoll(call);
  }
}

async function hasRival(call: WorkflowCall): Promise<boolean> {
  const running = await outcomeOf(call, read(call, ACTIVITIES, { status: "running" }));
  return !(running instanceof Failure) &&
    running.some(({ resourceId, status, type, startedAt }) =>
      resourceId === call.args.projectId && status === "running" && type.includes("deploy") &&
      // One that a crash cut off stays "running".
      Date.now() - Date.parse(startedAt) < MAX_POLLS * 1000
    );
}

/** Gives a warning for each of these networks that is still doubled. */
export async function removeSpareNetworks(call: WorkflowCall, names: string[]): Promise<string[]> {
  const doubled = async (): Promise<string[]> => {
    const networks = await outcomeOf(call, read(call, NETWORKS));
    if (networks instanceof Failure) return [];
    const twins = names.map((name) => networks.filter((network) => network.name === name))
      .filter(({ length }) => length > 1);
    const containers = twins.length ? await outcomeOf(call, read(call, CONTAINERS)) : [];
    const spare = containers instanceof Failure
      ? []
      : twins.flatMap((some) => spareOf(some, containers));
    for (const { id } of spare) {
      await outcomeOf(call, call.bare("network.delete", { networkId: id }, { bookkeeping: true }));
    }
    return twins.map(([{ name }]) => name);
  };
  const left = names.length && (await doubled()).length ? await doubled() : [];
  return left.map((name) =>
    `Another deploy ran at the same time, and there are now two networks named ${name}. ` +
    "project.plan gives the remedy."
  );
}
