/**
 * The one road to Arcane. Every surface, workflow and command takes a call through the same steps:
 * version gate, validation, confirmation, safe mode, the run, and the audit record.
 *
 * @module
 */

import { Failure } from "../base/failure.ts";
import { Alarm } from "../base/waiting.ts";
import type { Action, Args } from "../catalog/action.ts";
import { needsApproval } from "../catalog/approval.ts";
import { actionById } from "../catalog/catalog.ts";
import { nameOn } from "../catalog/naming.ts";
import type { Policy } from "../catalog/policy.ts";
import { maskData } from "../results/mask.ts";
import { presentFailure, presentOutput, presentRunning } from "../results/present.ts";
import type { Result, View } from "../results/result.ts";
import { badArguments, readEnvelope } from "./prepare/arguments.ts";
import { audit, type Ending, endingOf, type Trail } from "./audit.ts";
import type { Call, Context, Dispatched, DispatcherOptions, Prepared } from "./call.ts";
import { approve } from "./approve/approve.ts";
import { find, type Search } from "./find.ts";
import { Locks } from "./run/locks.ts";
import { argumentsFor, listAll, prepare } from "./prepare/prepare.ts";
import { cancelled, run } from "./run/run.ts";
import { preview } from "./safe_mode.ts";
import { refuseMasks } from "./prepare/validate.ts";

export type { DispatcherOptions };

export interface Dispatcher {
  policy: Policy;
  safeMode: boolean;
  /** Never throws: a failure is a result too. */
  dispatch(call: Call, context: Context): Promise<Dispatched>;
  search(search: Search, context: Context): Promise<Result>;
  /** The masked items of a list, for completions. It is no tool call, so it leaves no record. */
  list(actionId: string, params: Args, context: Context): Promise<unknown[]>;
  /** Gives work that answered `running` this long to end, and records the rest as cancelled. */
  close(graceMs: number): Promise<void>;
}

type Answered = Ending & { result: Dispatched };

export function createDispatcher(options: DispatcherOptions): Dispatcher {
  const { policy, safeMode } = options;
  const locks = new Locks();
  const closed = Promise.withResolvers<Ending>();
  const unfinished = new Set<Promise<unknown>>();

  async function takeSteps(call: Call, context: Context, trail: Trail): Promise<Answered> {
    const action = lookUp(call, policy, trail);
    const { params, fields, confirm } = readEnvelope(call);
    // Only names that the catalog knows: an unknown one could be a value.
    trail.argumentNames = Object.keys(argumentsFor(action, params)).sort();
    const scope = { options, context, signal: context.signal };
    const prepared = await prepare(action, params, scope);
    const preparedInMs = performance.now() - trail.startedAt;
    refuseMasks(action, prepared.args);
    if (action.destructiveWhen) trail.destructive = needsApproval(action, prepared.args);

    const approval = await approve(prepared, confirm, scope);
    if (approval.outcome !== "approved") return approval;
    if (safeMode && action.kind !== "read") {
      return { outcome: "previewed", result: preview(prepared, context.caller.client.secrets()) };
    }

    trail.confirmed = approval.by;
    const start = { approved: approval.by !== undefined, preparedInMs };
    const ran = await run(prepared, start, locks, scope).catch((error) => {
      throw error instanceof Failure ? withCheck(error, prepared, viewOf(options, context)) : error;
    });
    const view = viewOf(options, context);
    if ("output" in ran) {
      const args = prepared.args;
      return { outcome: "ok", result: presentOutput(action, args, ran.output, fields, view) };
    }
    if (ran.verdict) auditTheEnd(ran.verdict, trail, context);
    const { activityId } = ran;
    const wait = { activityId, environmentId: prepared.args.environmentId };
    const next = [{ action: "activity.wait", params: wait }];
    return { outcome: "running", result: presentRunning(action.id, activityId, next, view) };
  }

  function auditTheEnd(verdict: Promise<unknown>, trail: Trail, context: Context): void {
    const ending = verdict.then((): Ending => ({ outcome: "ok" }), endingOf);
    const recorded = Promise.race([ending, closed.promise]).then((ending) => {
      audit(trail, ending, context, options);
      unfinished.delete(recorded);
    });
    unfinished.add(recorded);
  }

  async function audited(
    tool: string,
    context: Context,
    answer: (trail: Trail) => Answered | Promise<Answered>,
  ): Promise<Dispatched> {
    const trail: Trail = { tool, startedAt: performance.now() };
    let answered: Answered;
    try {
      answered = await answer(trail);
    } catch (thrown) {
      const error = context.signal.aborted && thrown === context.signal.reason
        ? cancelled()
        : thrown;
      const failure = error instanceof Failure ? error : panic(error, trail, options);
      const result = presentFailure(trail.action, failure, viewOf(options, context));
      answered = { ...endingOf(error), result };
    }
    audit(trail, answered, context, options);
    return answered.result;
  }

  return {
    policy,
    safeMode,
    dispatch: (call, context) =>
      audited(call.tool, context, (trail) => takeSteps(call, context, trail)),
    search: (search, context) =>
      audited(search.tool, context, () => ({
        outcome: "ok",
        result: find(search, policy.actions, context.caller.client.knownVersion()),
      })),
    async list(actionId, params, context) {
      const items = await listAll(actionId, params, { options, context, signal: context.signal });
      return maskData(items, context.caller.client.secrets()) as unknown[];
    },
    async close(graceMs) {
      using alarm = new Alarm();
      alarm.set(graceMs, () => closed.resolve(endingOf(cancelled())));
      await Promise.all(unfinished);
    },
  };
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

function viewOf(options: DispatcherOptions, { surface, caller }: Context): View {
  const { policy, maxResultChars: maxChars, redact, sample, environmentId } = options;
  return {
    maxChars,
    redact,
    sample,
    environmentId,
    secrets: caller.client.secrets(),
    name: (id) => policy.offers(id) ? nameOn(surface, id) : undefined,
    argumentsOf(id) {
      const { required = [], properties } = actionById(id)!.inputSchema;
      return { required, all: Object.keys(properties) };
    },
  };
}

/** When something may have changed, names the read that shows what did. */
function withCheck(failure: Failure, { action, args }: Prepared, view: View): Failure {
  const name = action.check && view.name(action.check);
  if (!name || failure.changed === "no") return failure;
  const { required } = view.argumentsOf(action.check!);
  const params: Args = Object.fromEntries(
    [...required, "environmentId"].filter((key) => key in args).map((key) => [key, args[key]]),
  );
  const advice = failure.changed === "unknown"
    ? `\nThe outcome is unknown. Check with ${name} before retrying.`
    : "";
  const next = failure.next.length > 0 ? failure.next : [{ action: action.check!, params }];
  return failure.with({ message: failure.message + advice, next });
}

function panic(error: unknown, { action }: Trail, { log }: DispatcherOptions): Failure {
  // The message may quote an argument, so only the kind of error and its place are logged.
  const { name, stack = "" } = error instanceof Error ? error : new Error();
  const frames = stack.split("\n").filter((line) => /^\s+at .*:\d+:\d+\)?$/.test(line));
  log.error("panic", { action, error: name, at: frames.slice(0, 3).join(";") });
  const mayHaveChanged = action !== undefined && actionById(action)!.kind !== "read";
  return new Failure(
    "internal_error",
    "arcane-mcp hit a fault of its own. Its log says where: please report that.",
    { changed: mayHaveChanged ? "unknown" : "no" },
  );
}
