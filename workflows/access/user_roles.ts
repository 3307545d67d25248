/**
 * Arcane keeps roles under any user ID that it is given. Sent a wrong one, it reports that a role
 * was granted or revoked, and every user has what they had.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import { ownUsername } from "./own_access.ts";

export async function getRoles(call: WorkflowCall): Promise<Output> {
  const warnings = await requireUser(call);
  return { ...await call.send(), warnings };
}

export async function setRoles(call: WorkflowCall): Promise<Plan> {
  const [warnings, own] = await Promise.all([requireUser(call), ownUsername(call)]);
  const note = own ? [`This server acts as ${own}, and may lose its own rights.`] : [];
  return { warnings, note, apply: () => call.send() };
}

/** Gives a warning when it can't be checked. */
async function requireUser(call: WorkflowCall): Promise<string[]> {
  const user = await outcomeOf(call, call.run("user.get", { userId: call.args.userId }));
  if (!(user instanceof Failure)) return [];
  if (user.reason !== "not_found") {
    return [`Whether this user exists was not checked: ${user.message}`];
  }
  const message = "No user has this ID or username.";
  throw new Refusal("not_found", message, { next: [{ action: "user.list" }] });
}
