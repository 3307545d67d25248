/**
 * Docker's verdict on a container's health comes late: by default, 90 s after its check began to
 * fail. So an upgrade does not end while a check is failing or has yet to pass.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read } from "../calls.ts";
import { healthOf } from "../container/status.ts";
import { CONTAINER, type ListedContainer } from "../replies/container.ts";

export const HEALTH_PATIENCE_MS = 10 * 60_000;

/** Compose's words when a slow start, such as a migration, outlasts Arcane's wait. */
const GAVE_UP = /application not healthy after|timeout waiting for dependencies/;

export interface Doubt {
  /** Its last check ran and failed. */
  hasFailed: boolean;
  /** What that check said. */
  output?: string;
}

export function gaveUpWaiting(outcome: unknown): boolean {
  return outcome instanceof Failure && GAVE_UP.test(outcome.message);
}

/** Undefined if it has no health check, or has passed its last one. */
export async function doubtAbout(
  call: WorkflowCall,
  container: ListedContainer,
): Promise<Doubt | undefined> {
  if (container.state !== "running" || !healthOf(container)) return;
  const seen = await outcomeOf(call, read(call, CONTAINER, { containerId: container.id }));
  if (seen instanceof Failure || !seen.state.health) return;
  const { status, failingStreak, log } = seen.state.health;
  const last = log.at(-1);
  const hasFailed = Boolean(failingStreak || last?.exitCode);
  const isDue = (seen.config?.healthcheck?.interval ?? 0) / 1e6 < HEALTH_PATIENCE_MS;
  if (hasFailed || (status === "starting" && isDue)) {
    return { hasFailed, output: last?.output?.trim() || undefined };
  }
}
