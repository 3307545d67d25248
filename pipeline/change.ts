/**
 * The road of a change: plan, refuse its losses, approve, and then preview or apply.
 *
 * No lock is held while a person is asked. So the plan is made again under the lock, and the
 * approval counts only if that plan says the same.
 *
 * @module
 */

import { Refusal } from "../base/failure.ts";
import { needsApproval } from "../catalog/approval.ts";
import type { Output } from "../results/result.ts";
import { approve, isApprovedByFlag } from "./approve/approve.ts";
import type { Answered, Trail } from "./audit.ts";
import type { Prepared, Scope } from "./call.ts";
import { isDestructive, noteOf, type Planned, refuseLosses } from "./plan/plan.ts";
import { secretsOfCall } from "./prepare/credentials.ts";
import { planChange } from "./run/execute.ts";
import { takeTurn } from "./run/turn.ts";
import { safeModePreview } from "./safe_mode.ts";

export async function makeChange(
  call: Prepared,
  confirm: boolean,
  scope: Scope,
  trail: Trail,
): Promise<Output | Answered> {
  const { action, args } = call;
  const { job, options } = scope;
  if (options.redact) secretsOfCall(action, args).forEach((secret) => job.secrets.add(secret));
  if (action.inputSchema.properties.acceptLoss) {
    job.acceptedLosses = args.acceptLoss as string[] ?? [];
  }

  async function checkedPlan(): Promise<Planned> {
    job.skipped.clear();
    const plan = await planChange(call, scope);
    if (action.destructiveWhen) trail.destructive = isDestructive(call, plan);
    refuseLosses(call, plan, job.acceptedLosses);
    return plan;
  }

  function apply(plan: Planned, by: Trail["confirmed"]): Promise<Output> {
    trail.confirmed = by;
    job.isApproved = by !== undefined;
    job.harmless = plan.harmless ?? [];
    return plan.apply();
  }

  const hasFlag = isApprovedByFlag(confirm, scope);
  let plan: Planned | undefined;
  if (!options.safeMode && (hasFlag || !needsApproval(action, args))) {
    using _turn = await takeTurn(call, scope);
    plan = await checkedPlan();
    if (!isDestructive(call, plan)) return await apply(plan, undefined);
    if (hasFlag) return await apply(plan, "flag");
  }

  plan ??= await checkedPlan();
  const note = noteOf(plan, scope);
  if (isDestructive(call, plan) && !hasFlag) {
    const unapproved = await approve(call, note, scope);
    if (unapproved) return unapproved;
  }
  if (options.safeMode) {
    return { outcome: "previewed", result: await safeModePreview(call, plan, scope) };
  }

  using _turn = await takeTurn(call, scope);
  plan = await checkedPlan();
  const noteNow = noteOf(plan, scope);
  if (noteNow.join("\n") === note.join("\n")) return await apply(plan, "user");
  throw new Refusal(
    "plan_changed",
    `What ${action.id} would do has changed since the user was asked. Repeat the call to ask again.`,
    { data: { note: noteNow } },
  );
}
