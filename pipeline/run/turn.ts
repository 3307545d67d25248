/**
 * Waits for a change's turn: for its lock in this process, and then for Arcane's running work on
 * the same project, which may be another process's.
 *
 * @module
 */

import { isUnderWay } from "../../api/replies/activity.ts";
import { Failure } from "../../base/failure.ts";
import { type Fields, fieldsOf, listOf, textOf } from "../../base/json.ts";
import { oneLine } from "../../base/text.ts";
import { abortable, Alarm, pause } from "../../base/waiting.ts";
import type { Prepared, Scope } from "../call.ts";
import { readRaw } from "../prepare/prepare.ts";
import { busy } from "./attend.ts";

/** Two jobs that each hold what the other wants would otherwise wait to their deadlines. */
const LONGEST_WAIT_MS = 5 * 60_000;
/** An activity that a crash cut off stays "running". One this quiet is taken for such. */
const STALE_MS = 5 * 60_000;
const POLL_MS = 1000;
const LOOK_UP_MS = 10_000;

/** Disposing of it frees the lock, once Arcane has finished what the job sent. */
export async function takeTurn(call: Prepared, scope: Scope): Promise<Disposable | undefined> {
  const { action: { lock: kind }, args, names } = call.operation ?? call;
  if (kind === "none" || args.environmentId === undefined) return;
  const { job } = scope;
  const argument = kind === "project" ? "projectId" : "volumeName";
  const isOnResource = kind === "project" || kind === "volume";
  const subject = isOnResource ? ` of ${oneLine(String(names[argument] ?? args[argument]))}` : "";
  const lock = job.site.locks.claim({
    owner: job,
    work: `${job.action}${subject} (${job.id})`,
    environmentId: args.environmentId,
    alone: kind === "environment",
    resource: isOnResource ? `${kind} ${args[argument]}` : undefined,
  });
  try {
    if (lock.blocker()) await waitBehind(lock.blocker()!, lock.granted, scope);
    if (kind === "project" && !lock.isNested && !scope.isPuttingBack) {
      await awaitArcane(call.operation ?? call, scope);
    }
  } catch (error) {
    lock.release();
    throw error;
  }
  return {
    [Symbol.dispose]: () => job.unsettled.size ? job.settled().then(lock.release) : lock.release(),
  };
}

async function waitBehind(blocker: string, end: Promise<void>, scope: Scope): Promise<void> {
  const { job } = scope;
  job.blocker = blocker;
  job.onProgress?.(`Waiting for ${blocker}`);
  const tooLong = new AbortController();
  using limit = new Alarm();
  if (job.changesSent > 0) {
    limit.set(LONGEST_WAIT_MS, () => tooLong.abort(busy(job, LONGEST_WAIT_MS)));
  }
  try {
    await abortable(end, AbortSignal.any([scope.signal, tooLong.signal]));
  } finally {
    job.blocker = undefined;
  }
}

async function awaitArcane(call: Prepared, scope: Scope): Promise<void> {
  const other = await otherWork(call, scope);
  if (!other) return;
  const left = new AbortController();
  const polling = { ...scope, signal: AbortSignal.any([scope.signal, left.signal]) };
  const poll = async (): Promise<void> => {
    do await pause(POLL_MS, polling.signal); while (await otherWork(call, polling));
  };
  const { type, id } = other;
  await waitBehind(oneLine(`Arcane's ${type} of this project (activity ${id})`), poll(), scope)
    .finally(() => left.abort());
}

/** Undefined too when activities can't be read: a narrow key is not kept from its work. */
async function otherWork({ args }: Prepared, scope: Scope): Promise<Fields | undefined> {
  const params = { environmentId: args.environmentId, status: "running", limit: 100 };
  const running = await readRaw("activity.list", params, { ...scope, timeoutMs: LOOK_UP_MS })
    .catch((error) => {
      if (scope.signal.aborted || !(error instanceof Failure)) throw error;
    });
  return listOf(running).map(fieldsOf).find((activity) =>
    activity.resourceId === args.projectId && isUnderWay(activity) &&
    !scope.job.activityIds.includes(String(activity.id)) &&
    Date.now() - Date.parse(textOf(activity.updatedAt) ?? String(activity.startedAt)) < STALE_MS
  );
}
