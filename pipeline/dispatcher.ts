/**
 * The one road to Arcane. Every surface, workflow and command takes a call through the same steps:
 * version gate, validation, plan, approval, safe mode, the run, and the audit record.
 *
 * @module
 */

import { Failure } from "../base/failure.ts";
import type { ActionId } from "../base/names.ts";
import { abortable } from "../base/waiting.ts";
import type { Action, Args } from "../catalog/action.ts";
import { needsApproval } from "../catalog/approval.ts";
import { actionById } from "../catalog/catalog.ts";
import type { Policy } from "../catalog/policy.ts";
import { maskData } from "../results/mask.ts";
import type { Result } from "../results/result.ts";
import { answerFailure, answerOutput, answerParting } from "./answer.ts";
import { type Answered, audit, type Trail } from "./audit.ts";
import type { Call, Context, Dispatched, DispatcherOptions, Scope } from "./call.ts";
import { makeChange } from "./change.ts";
import { find, type Search } from "./find.ts";
import { badArguments, readEnvelope } from "./prepare/arguments.ts";
import { withWhereabouts } from "./prepare/elsewhere.ts";
import { argumentsFor, listAll, prepare } from "./prepare/prepare.ts";
import { refuseMasks } from "./prepare/validate.ts";
import { attend, progressTo } from "./run/attend.ts";
import { runRead } from "./run/execute.ts";
import { explained } from "./run/explain.ts";
import { cancelled, type Job } from "./run/job.ts";
import { Jobs, type Started } from "./run/jobs.ts";
import { hideInOutput } from "./secrets/belongings.ts";

export type { DispatcherOptions };

export interface Dispatcher {
  policy: Policy;
  safeMode: boolean;
  /** Never throws: a failure is a result too. */
  dispatch(call: Call, context: Context): Promise<Dispatched>;
  search(search: Search, context: Context): Promise<Result>;
  /** The masked items of a list, for completions. It is no tool call, so it leaves no record. */
  list(actionId: ActionId, params: Args, context: Context): Promise<unknown[]>;
  /** Sends no new change, gives running work this long to end, and lets it put things back. */
  close(graceMs: number): Promise<void>;
}

export function createDispatcher(options: DispatcherOptions): Dispatcher {
  const { policy, safeMode } = options;
  const jobs = new Jobs<Answered>();

  function scopeOf(job: Job, context: Context, signal = job.signal): Scope {
    return { options, context, job, signal };
  }

  async function takeSteps(call: Call, scope: Scope, trail: Trail): Promise<Answered> {
    const { job, context } = scope;
    const action = lookUp(call, policy, trail);
    job.action = action.id;
    const { params, fields, confirm } = readEnvelope(call);
    // Only names that the catalog knows: an unknown one could be a value.
    trail.argumentNames = Object.keys(argumentsFor(action, params)).sort();
    const prepared = await prepare(action, params, scope).catch(async (error) => {
      throw await withWhereabouts(error, action, params, scope);
    });
    refuseMasks(action, prepared.args);
    if (action.destructiveWhen) trail.destructive = needsApproval(action, prepared.args);

    if (action.id === "activity.wait") {
      const { activityId, environmentId } = prepared.args;
      job.watches = String(activityId);
      job.activity = { activityId: job.watches, environmentId };
      const watched = jobs.find(context.caller, job.watches);
      if (watched) return await resultOf(watched, fields, scope);
    }
    const work = action.kind === "read"
      ? runRead(prepared, scope)
      : makeChange(prepared, confirm, scope, trail);
    const done = await work.catch(async (error) => {
      if (!(error instanceof Failure)) throw error;
      throw await withWhereabouts(await explained(error, prepared, scope), action, params, scope);
    });
    if ("outcome" in done) return done;
    return answerOutput(prepared, await hideInOutput(prepared, done, fields, scope), fields, scope);
  }

  async function dispatch(call: Call, context: Context): Promise<Dispatched> {
    const trail: Trail = { tool: call.tool, startedAt: performance.now() };
    const started = jobs.start(context.caller, (job) => {
      const scope = scopeOf(job, context);
      return takeSteps(call, scope, trail).catch((error) => answerFailure(error, trail, scope));
    });
    const { job, end } = started;
    const parting = await attend(job, end, context, options);
    const answered = parting === "ended"
      ? await end
      : answerParting(parting, trail, scopeOf(job, context));
    audit(trail, answered, context, options);
    if (parting === "ended") return answered.result;

    if (job.watches) job.stop(cancelled());
    else {
      jobs.remember(context.caller, started);
      end.then((closing) => audit(trail, closing, context, options));
    }
    return answered.result;
  }

  return {
    policy,
    safeMode,
    dispatch,
    search(search, context) {
      const trail: Trail = { tool: search.tool, startedAt: performance.now() };
      let answered: Answered;
      try {
        const result = find(search, policy.actions, context.caller.client.knownVersion());
        answered = { outcome: "ok", result };
      } catch (error) {
        answered = answerFailure(error, trail, scopeOf(jobs.create(context.caller), context));
      }
      audit(trail, answered, context, options);
      return Promise.resolve(answered.result);
    },
    async list(actionId, params, context) {
      const scope = scopeOf(jobs.create(context.caller), context, context.signal);
      const items = await listAll(actionId, params, scope);
      return maskData(items, context.caller.client.secrets()) as unknown[];
    },
    close: (graceMs) => jobs.close(graceMs),
  };
}

/** The very result that the job's own call would have given. */
async function resultOf(
  { job, end }: Started<Answered>,
  fields: string[] | undefined,
  { context, signal }: Scope,
): Promise<Answered> {
  const listener = progressTo(context, job);
  job.onProgress ??= listener;
  try {
    const ended = await abortable(end, signal);
    return { ...ended, result: fields && ended.withFields?.(fields) || ended.result };
  } finally {
    if (job.onProgress === listener) job.onProgress = undefined;
  }
}

function lookUp({ action: given, readsOnly }: Call, policy: Policy, trail: Trail): Action {
  if (typeof given !== "string" || !given.trim()) {
    throw badArguments("action is required: name the action to run.");
  }
  trail.action = actionById(given.trim())?.id;
  const action = policy.require(given.trim());
  const excess = action.kind !== "read"
    ? "changes state"
    : action.reveals
    ? "hands over a secret"
    : action.fetchesUrl && "makes Arcane fetch an address";
  if (readsOnly && excess) {
    throw badArguments(`${action.id} ${excess}: run it with arcane_execute_action.`);
  }
  return action;
}
