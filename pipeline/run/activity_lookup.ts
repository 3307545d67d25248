/**
 * Many routes name their activity only in their answer. When such a change outlasts the wait, its
 * activity is looked up, so that the call can answer `running`.
 *
 * @module
 */

import { MANAGER } from "../../api/http/exchange.ts";
import { type Fields, fieldsOf, textOf } from "../../base/json.ts";
import { pause } from "../../base/waiting.ts";
import type { Prepared, Scope } from "../call.ts";
import { followed } from "./followed.ts";
import { readRaw } from "../prepare/prepare.ts";

const TRIES = 5;
const RETRY_MS = 1000;
/** How far from the request an activity may start, by two clocks, and still be taken for its own. */
const START_WINDOW_MS = 5000;

/** Undefined when there is none, or when activities can't be read. */
export async function findActivity(
  call: Prepared,
  sentAt: number,
  scope: Scope,
): Promise<string | undefined> {
  const params = {
    environmentId: call.args.environmentId ?? MANAGER,
    status: "running",
    limit: 100,
  };
  try {
    for (let tries = 0; tries < TRIES; tries++, await pause(RETRY_MS, scope.signal)) {
      const running = await readRaw("activity.list", params, scope) as unknown[];
      const unclaimed = running.map(fieldsOf)
        .filter(({ id }) => !followed(scope.context.caller, String(id)));
      const id = textOf(ownActivity(unclaimed, call, sentAt)?.id);
      if (id) return id;
    }
  } catch {
    // The call then waits for its work, as it does where Arcane keeps no activity.
  }
}

function ownActivity(running: Fields[], call: Prepared, sentAt: number): Fields | undefined {
  const startOf = ({ startedAt }: Fields): number => Date.parse(String(startedAt));
  const subjects = (call.action.pathArguments ?? []).filter((name) => name !== "environmentId")
    .map((name) => call.args[name]);
  const named = running.filter(({ resourceId, resourceName }) =>
    subjects.some((subject) => subject === resourceId || subject === resourceName)
  );
  // An activity that a crash cut off stays "running", so the newest is the one.
  if (subjects.length > 0) return named.sort((a, b) => startOf(b) - startOf(a))[0];
  const timely = running.filter((one) => Math.abs(startOf(one) - sentAt) <= START_WINDOW_MS);
  return timely.length === 1 ? timely[0] : undefined;
}
