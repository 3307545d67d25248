/**
 * Runs a prepared read, plans a prepared change, and gives a workflow its means of calling others.
 * An inner call meets the same policy, gate, validation, lock, losses and approval as any other.
 *
 * @module
 */

import { MANAGER } from "../../api/http/exchange.ts";
import { Failure, Refusal } from "../../base/failure.ts";
import type { ActionId } from "../../base/names.ts";
import { pause } from "../../base/waiting.ts";
import type { Args } from "../../catalog/action.ts";
import { actionById, callableBy } from "../../catalog/catalog.ts";
import type { Output } from "../../results/result.ts";
import type { Prepared, Scope } from "../call.ts";
import { planOperation } from "../plan/operation.ts";
import { isDestructive, type Planned, refuseLosses, withDefaults } from "../plan/plan.ts";
import { previewChange } from "../plan/preview.ts";
import { secretsOfCall } from "../prepare/credentials.ts";
import { argumentsFor, prepare } from "../prepare/prepare.ts";
import { hideSecretsOf } from "../secrets/look_up.ts";
import type { InnerOptions, Plan, WorkflowCall } from "../workflow.ts";
import { putBack } from "./put_back.ts";
import { send } from "./send.ts";
import { takeTurn } from "./turn.ts";

const VERSION_MAX_AGE_MS = 60_000;

export async function runRead(call: Prepared, scope: Scope): Promise<Output> {
  return await (call.action.workflow ? runWorkflow(call, scope) : send(call, scope)) as Output;
}

/** Only reads. A plan that is made inside another shares that one's reads. */
export async function planChange(call: Prepared, scope: Scope): Promise<Planned> {
  if (call.operation) return withDefaults(call.operation, planOperation(call.operation, scope));
  if (!call.action.workflow) return withDefaults(call, { apply: () => send(call, scope) });
  const isOutermost = !scope.planning?.reads;
  const planning: Scope["planning"] = isOutermost ? { reads: new Map() } : scope.planning!;
  try {
    return withDefaults(call, await runWorkflow(call, { ...scope, planning }) as Plan);
  } finally {
    if (isOutermost) planning.reads = undefined;
  }
}

async function runWorkflow(call: Prepared, scope: Scope): Promise<Output | Plan> {
  const workflow = await scope.options.workflows[call.action.id]!();
  return await workflow(workflowCall(call, scope));
}

function workflowCall(call: Prepared, scope: Scope): WorkflowCall {
  const { options, context: { caller }, job, signal } = scope;
  const within = (
    { timeoutMs = scope.timeoutMs, bookkeeping, bytes, unquoted }: InnerOptions = {},
  ): Scope => ({
    ...scope,
    timeoutMs,
    bytes,
    isUnquoted: unquoted,
    isBookkeeping: bookkeeping || scope.isBookkeeping,
  });
  const inner = (isBare: boolean) => async (id: ActionId, args?: Args, given?: InnerOptions) => {
    const part = await prepareInner(call, id, args, within(given));
    return await runInner(isBare ? withoutWorkflow(part) : part, call, within(given));
  };
  return {
    action: call.action.id,
    args: call.args,
    signal,
    redact: options.redact,
    keepsHistory: options.history,
    origin: { action: job.action ?? call.action.id, key: caller.client.fingerprint },
    usesKey: (prefix) =>
      prefix !== "" && caller.client.secrets().some((secret) => secret.startsWith(prefix)),
    send: async (args = call.args, given) => await send({ ...call, args }, within(given)),
    run: inner(false),
    bare: inner(true),
    plan: async (id, args) => await planChange(await prepareInner(call, id, args, scope), scope),
    preview: (id, params) => previewChange(id, params, scope, { planChange, runRead }),
    attempt: (what, part) =>
      part.catch((error) => {
        if (
          !(error instanceof Failure) || signal.aborted || error.reason === "cancelled"
        ) throw error;
        job.skipped.set(`Skipped ${what}: ${error.message}`, { what, reason: error.reason });
        return undefined;
      }),
    offers: options.policy.offers,
    async version() {
      const environmentId = String(call.args.environmentId ?? MANAGER);
      const asked = { maxAgeMs: VERSION_MAX_AGE_MS, signal };
      return await caller.client.version({ ...asked, environmentId }) ??
        await caller.client.version(asked);
    },
    document: () => caller.client.document(signal),
    hide(secrets) {
      if (options.redact) { for (const secret of secrets) job.secrets.add(secret); }
    },
    secretsOf: (holder) =>
      hideSecretsOf({ environmentId: call.args.environmentId, ...holder }, scope),
    progress: (message) => job.onProgress?.(message),
    async wait(ms) {
      await pause(ms, signal);
      scope.planning?.reads?.clear();
    },
    timeLeftMs: () => job.answerBy - performance.now(),
    with: ({ args = call.args, signal: sooner }) =>
      workflowCall({ ...call, args }, {
        ...scope,
        signal: sooner ? AbortSignal.any([signal, sooner]) : signal,
      }),
    putBack: (work) => putBack(scope, (late) => work(workflowCall(call, late))),
    earlierJob: job.site.find,
  };
}

async function prepareInner(
  outer: Prepared,
  id: ActionId,
  args: Args | undefined,
  scope: Scope,
): Promise<Prepared> {
  if (!callableBy(actionById(outer.action.id)!).has(id) && id !== outer.action.id) {
    throw new Error(`${outer.action.id} does not declare its call of ${id}`);
  }
  const action = scope.options.policy.require(id);
  // A workflow acts on what it reads, so no list of its own is cut to the default page.
  const whole = action.variants.some(({ paging }) => paging) ? { limit: -1 } : {};
  const environment = argumentsFor(action, { environmentId: outer.args.environmentId });
  return await prepare(action, { ...environment, ...whole, ...args }, scope);
}

async function runInner(call: Prepared, outer: Prepared, scope: Scope): Promise<Output> {
  const { action } = call;
  if (action.kind === "read") return await runRead(call, scope);
  if (outer.action.kind === "read" || scope.planning?.reads) {
    throw new Error(`${outer.action.id} may not run ${action.id} where it only reads`);
  }
  const { job, options, isBookkeeping } = scope;
  if (options.redact && !isBookkeeping) {
    for (const secret of secretsOfCall(action, call.args)) job.secrets.add(secret);
  }
  using _turn = await takeTurn(call, scope);
  const plan = await planChange(call, scope);
  refuseLosses(call, plan, job.acceptedLosses);
  const isHarmless = isBookkeeping || !action.workflow && job.harmless.includes(action.id);
  if (isDestructive(call, plan) && !job.isApproved && !isHarmless) {
    throw new Refusal("needs_confirmation", `${job.action} was not approved to run ${action.id}.`);
  }
  return await plan.apply();
}

function withoutWorkflow(call: Prepared): Prepared {
  if (!call.variant) throw new Error(`${call.action.id} has no route of its own`);
  return { ...call, action: { ...call.action, workflow: undefined } };
}
