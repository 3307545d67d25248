/**
 * Finds the containers that were started again between two lists. Arcane gives no restart count,
 * and an inspection of each would cost a request a container.
 *
 * @module
 */

import { uptimeOf } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";

/** Docker rounds uptimes down, so two that run side by side can gain a second on each other. */
const ROUNDING_SECONDS = 1;

/** The IDs of those that ran in both lists, but not all the time in between. */
export function restartedBetween(earlier: ListedContainer[], later: ListedContainer[]): string[] {
  const before = new Map(earlier.filter(isRunning).map((container) => [container.id, container]));
  const pairs = later.filter(isRunning).flatMap((now) => {
    const then = before.get(now.id);
    return then ? [{ then, now, gain: uptimeOf(now) - uptimeOf(then) }] : [];
  });
  // Arcane may repeat an old list, so the containers are each other's clock.
  const elapsed = Math.max(0, ...pairs.map(({ gain }) => gain).filter(Number.isFinite));
  return pairs
    .filter(({ then, now, gain }) =>
      gain < 0 || gain < elapsed - ROUNDING_SECONDS || hasNewEndpoints(then, now)
    )
    .map(({ now }) => now.id);
}

function isRunning({ state }: ListedContainer): boolean {
  return state === "running";
}

/** Docker joins a container to its networks afresh at each start. */
function hasNewEndpoints(then: ListedContainer, now: ListedContainer): boolean {
  const [old, fresh] = [then, now].map(({ networkSettings }) =>
    Object.values(networkSettings?.networks ?? {}).flatMap(({ endpointId }) => endpointId || [])
  );
  return old.length > 0 && fresh.length > 0 && !fresh.some((id) => old.includes(id));
}
