/** Keeps the upgrades of one host out of each other's way. @module */

import pLimit, { type LimitFunction } from "p-limit";
import { Alarm } from "../../base/waiting.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";

const PULLS_A_HOST = 4;
/** Arcane answers a deploy only once it is healthy, which the next project need not wait for. */
const DEPLOY_MS = 5000;

const pulls = new Map<unknown, LimitFunction>();
/** By host, the end of the last turn that was asked for. */
const lastOutage = new Map<unknown, Promise<void>>();

export function pullInTurn<T>(call: WorkflowCall, pull: () => Promise<T>): Promise<T> {
  return pulls.getOrInsertComputed(call.args.environmentId, () => pLimit(PULLS_A_HOST))(pull);
}

export interface OutageTurn extends Disposable {
  /** The deploy is being sent. */
  endSoon(): void;
  end(): void;
}

/** One project of a host is down at a time, so it waits for no other's backup or start. */
export async function awaitOutageTurn(call: WorkflowCall): Promise<OutageTurn> {
  const { environmentId } = call.args;
  const previous = lastOutage.get(environmentId);
  const own = Promise.withResolvers<void>();
  lastOutage.set(environmentId, own.promise);
  await previous;

  const alarm = new Alarm();
  function end(): void {
    alarm.clear();
    own.resolve();
  }
  return { endSoon: () => alarm.set(DEPLOY_MS, end), end, [Symbol.dispose]: end };
}
