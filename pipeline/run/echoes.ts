/**
 * Compose and Docker quote the value that they complain of, with no name beside it. So a failure
 * is searched for the secrets that the call carried, and for those of its project.
 *
 * @module
 */

import type { Failure } from "../../base/failure.ts";
import { secretsIn } from "../../results/mask.ts";
import type { Prepared, Scope } from "../call.ts";
import { secretsOfCall } from "../prepare/credentials.ts";
import { readRaw } from "../prepare/prepare.ts";

const PROJECT_FILES = "project.compose";
/** The failures in which Arcane passes on such a complaint. */
const QUOTING = ["rejected", "conflict", "arcane_error", "service_failed"];
const LOOK_UP_MS = 5000;

export async function hideEchoes(failure: Failure, call: Prepared, scope: Scope): Promise<void> {
  if (!scope.options.redact) return;
  const stored = QUOTING.includes(failure.reason) ? await secretsOfProject(call, scope) : [];
  for (const secret of [...secretsOfCall(call.action, call.args), ...stored]) {
    scope.job.secrets.add(secret);
  }
}

async function secretsOfProject({ action, args }: Prepared, scope: Scope): Promise<string[]> {
  if (args.projectId === undefined || action.id === PROJECT_FILES) return [];
  const brief = { ...scope, timeoutMs: LOOK_UP_MS };
  // The failure at hand is the news, so one of this look-up does not take its place.
  return secretsIn(await readRaw(PROJECT_FILES, args, brief).catch(() => {}));
}
