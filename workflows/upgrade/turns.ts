/** Keeps the upgrades of one host out of each other's way. @module */

import pLimit, { type LimitFunction } from "p-limit";
import { Alarm } from "../../base/waiting.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";

const PULLS_A_HOST = 4;
/** Arcane answers a deploy only once it is healthy, which the next project need not wait for. */
const DEPLOY_MS = 5000;

const pulls = new Map<unknown, LimitFunction>();
const outages = new Map<unknown, LimitFunction>();

export function pullInTurn<T>(call: WorkflowCall, pull: () => Promise<T>): Promise<T> {
  return pulls.getOrInsertComputed(call.args.environmentId, () => pLimit(PULLS_A_HOST))(pull);
}

export interface OutageTurn extends Disposable {
  /** The deploy is being sent. */
  endSoon(): void;
  end(): void;
}

/** One project of a host is down at a time, so it waits for no other's backup or start. */
export function awaitOutageTurn(call: WorkflowCall): Promise<OutageTurn> {
  const limit = outages.getOrInsertComputed(call.args.environmentId, () => pLimit(1));
  return new Promise((begin) =>
    limit(async () => {
      using alarm = new Alarm();
      const { promise, resolve: end } = Promise.withResolvers<void>();
      begin({ endSoon: () => alarm.set(DEPLOY_MS, end), end, [Symbol.dispose]: end });
      await promise;
    })
  );
}
