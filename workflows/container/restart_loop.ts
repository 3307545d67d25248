/**
 * Tells a running container from one that is between two crashes. Arcane gives no restart count,
 * so the container is inspected again, for a later start.
 *
 * @module
 */

import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll } from "../calls.ts";
import type { Container } from "../replies/container.ts";

const EXTRA_LOOKS = 3;
const RECENT_MS = 60_000;
/** Docker waits a minute at most before a restart. After a longer pause, somebody started it. */
const LONGEST_BACK_OFF_MS = 90_000;

interface Observed {
  /** As it was last seen. */
  container: Container;
  restarting: boolean;
}

export async function observe(
  call: WorkflowCall,
  inspect: () => Promise<Container>,
): Promise<Observed> {
  const first = await inspect();
  let container = first;
  for (let look = 0; look < EXTRA_LOOKS && cameBackLately(container); look++) {
    await nextPoll(call);
    container = await inspect();
  }
  const restarting = container.state.status === "restarting" || startedAgain(first, container);
  return { container, restarting };
}

export function startedAgain(before: Container, { state }: Container): boolean {
  return state.status === "running" && state.startedAt !== before.state.startedAt;
}

export function lastExitOf({ state: { finishedAt } }: Container): string | undefined {
  // Docker gives the year 1 to a container that has never exited.
  return finishedAt && Date.parse(finishedAt) > 0 ? finishedAt : undefined;
}

export function cameBackLately(container: Container): boolean {
  const { status, startedAt = "" } = container.state;
  const [exit, start] = [lastExitOf(container) ?? "", startedAt].map(Date.parse);
  return status === "running" && start - exit < LONGEST_BACK_OFF_MS &&
    Math.abs(Date.now() - start) < RECENT_MS;
}
