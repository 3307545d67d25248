/** An earlier deploy of a project that never ended, which a scheduled upgrade must not pass over. @module */

import { Failure, Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { isAlive, isFailing } from "../container/status.ts";
import type { Change } from "../history/format.ts";
import { readHistory, unfinishedChange } from "../history/store.ts";
import { stepOnProject } from "../project/files.ts";
import type { ListedContainer } from "../replies/container.ts";

const LONGEST_RUN_MS = 60 * 60_000;

async function openDeploy(call: WorkflowCall, projectId?: string): Promise<Change | undefined> {
  const history = call.keepsHistory ? await readHistory(call, projectId) : undefined;
  if (!history || history instanceof Failure) return;
  const open = unfinishedChange(history.changes);
  return open?.deploys ? open : undefined;
}

function described({ action, id, time }: Change): string {
  return `${action} (${id}) began at ${time.slice(0, 19)}Z and has not ended. If it was cut off, ` +
    "project.undo mends it.";
}

function isLeftDown({ stops = [] }: Change, containers: ListedContainer[]): boolean {
  return !containers.some(isAlive) ||
    containers.some((one) => isFailing(one) || (!isAlive(one) && stops.includes(one.id)));
}

/** Why the project is down, if such a deploy is the cause. It reads nothing for one that is well. */
export async function whyLeftDown(
  call: WorkflowCall,
  projectId: string,
  containers: ListedContainer[],
): Promise<string | undefined> {
  if (containers.length && containers.every((one) => isAlive(one) && !isFailing(one))) return;
  const open = await openDeploy(call, projectId);
  return open && isLeftDown(open, containers) ? `It is down. ${described(open)}` : undefined;
}

/** A recent one may be another process's, and still running. */
export async function refuseUnfinished(
  call: WorkflowCall,
  containers: ListedContainer[],
): Promise<void> {
  const open = await openDeploy(call);
  if (!open) return;
  if (Date.now() - Date.parse(open.time) > LONGEST_RUN_MS && !isLeftDown(open, containers)) return;
  throw new Refusal("busy", described(open), { next: [stepOnProject(call, "project.history")] });
}
