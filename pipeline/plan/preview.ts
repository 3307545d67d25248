/** Answers `change.preview`: a change goes as far as its plan, and no further. @module */

import { Failure } from "../../base/failure.ts";
import { type Args, verbOf } from "../../catalog/action.ts";
import { confirmNote } from "../../catalog/approval.ts";
import { actionById } from "../../catalog/catalog.ts";
import { usualView } from "../../results/present.ts";
import type { Output } from "../../results/result.ts";
import type { Prepared, Scope } from "../call.ts";
import { badArguments } from "../prepare/arguments.ts";
import { secretsOfCall } from "../prepare/credentials.ts";
import { argumentsFor, prepare } from "../prepare/prepare.ts";
import { refuseMasks } from "../prepare/validate.ts";
import { hideSubject } from "../secrets/belongings.ts";
import { isDestructive, noteOf, type Planned } from "./plan.ts";
import { showRequests } from "./requests.ts";

interface Steps {
  planChange(call: Prepared, scope: Scope): Promise<Planned>;
  runRead(call: Prepared, scope: Scope): Promise<Output>;
}

export async function previewChange(
  id: string,
  params: Args,
  scope: Scope,
  { planChange, runRead }: Steps,
): Promise<Output> {
  const action = scope.options.policy.require(id.trim());
  if (action.kind === "read") throw badArguments(`${action.id} changes nothing: just call it.`);
  const call = await prepare(action, params, scope);
  refuseMasks(action, call.args);
  for (const secret of secretsOfCall(action, call.args)) scope.job.secrets.add(secret);
  const plan = await planChange(call, scope);
  const note = [confirmNote(action, call.args) ?? [], noteOf({ ...plan, losses: [] }, scope)]
    .flat();
  const data = {
    changes: plan.changes ?? await showRequests(call, plan.requests, scope),
    losses: plan.losses,
    warnings: plan.warnings,
    needsApproval: isDestructive(call, plan) || plan.losses.length > 0,
    note: note.length > 0 ? note : undefined,
    present: plan.changes ? undefined : await presentState(call, scope, runRead),
  };
  return { data, next: [] };
}

/** What the action's target is like now, from the read that takes the same identifier. */
async function presentState(
  call: Prepared,
  scope: Scope,
  runRead: Steps["runRead"],
): Promise<unknown> {
  const { action, args } = call;
  const { policy, redact } = scope.options;
  const candidates = [action.id.replace(verbOf(action.id), "get"), action.check ?? ""];
  const read = candidates.filter(policy.offers).map((id) => actionById(id)!).find((one) => {
    const { required = [] } = one.inputSchema;
    const isAboutTarget = required.length > 0 || verbOf(one.id) === "get";
    return one.kind === "read" && !one.reveals && !one.fetchesUrl && isAboutTarget &&
      required.every((name) => action.pathArguments?.includes(name));
  });
  if (!read) return;
  const identifiers = ["environmentId", ...read.inputSchema.required ?? []];
  const params = argumentsFor(read, Object.fromEntries(identifiers.map((key) => [key, args[key]])));
  try {
    const { data } = await runRead(await prepare(read, params, scope), scope);
    await hideSubject({ ...call, args: params }, scope);
    return usualView(read, data, redact, scope.job.secrets);
  } catch (error) {
    if (!(error instanceof Failure) || scope.signal.aborted) throw error;
    return `Not read: ${error.message}`;
  }
}
