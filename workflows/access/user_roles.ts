/**
 * Arcane keeps roles under any user ID that it is given. Sent a username, it reports that a role
 * was granted or revoked, and the user has what they had.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";

export async function forExistingUser(call: WorkflowCall): Promise<Output> {
  const user = await outcomeOf(call, call.run("user.get", { userId: call.args.userId }));
  if (!(user instanceof Failure)) return call.send();
  if (user.reason === "not_found") {
    const message = "No user has this userId. Give the ID from the list, not the username.";
    throw new Refusal("not_found", message, { next: [{ action: "user.list" }] });
  }
  const reply = await call.send();
  const unchecked = `Whether this user exists was not checked: ${user.message}`;
  return { ...reply, warnings: [...reply.warnings ?? [], unchecked] };
}
