/** Turns what became of a job into its result and its audit outcome. @module */

import { Failure } from "../base/failure.ts";
import { actionById } from "../catalog/catalog.ts";
import { nameOn } from "../catalog/naming.ts";
import { presentFailure, presentOutput, presentRunning } from "../results/present.ts";
import type { Output, Result, View } from "../results/result.ts";
import { type Answered, endingOf, type Trail } from "./audit.ts";
import type { Prepared, Scope } from "./call.ts";
import type { Parting } from "./run/attend.ts";

export function answerOutput(
  { action, args }: Prepared,
  output: Output,
  fields: string[] | undefined,
  scope: Scope,
): Answered {
  const warnings = [...output.warnings ?? [], ...scope.job.skipped.keys()];
  const withFields = (fields?: string[]): Result =>
    presentOutput(action, args, { ...output, warnings }, fields, viewOf(scope));
  return { outcome: "ok", result: withFields(fields), withFields };
}

export function answerFailure(error: unknown, trail: Trail, scope: Scope): Answered {
  const failure = error instanceof Failure ? error : panic(error, trail, scope);
  return { ...endingOf(error), result: presentFailure(trail.action, failure, viewOf(scope)) };
}

/** For a caller who stops waiting while the job goes on. */
export function answerParting(
  parting: Exclude<Parting, "ended">,
  trail: Trail,
  scope: Scope,
): Answered {
  const { action, id, watches, activity } = scope.job;
  if (parting === "left") {
    const message = `${action} was cancelled after it had sent a change, which Arcane finishes.`;
    const failure = new Failure("cancelled", message, { changed: "unknown", activityId: id });
    return answerFailure(failure, trail, scope);
  }
  const activityId = watches ?? id;
  const params = { activityId, environmentId: watches && activity?.environmentId };
  const next = { action: "activity.wait", params } as const;
  return { outcome: "running", result: presentRunning(action!, activityId, next, viewOf(scope)) };
}

function viewOf({ options, context, job }: Scope): View {
  const { policy, redact, sample, environmentId } = options;
  const { surface, caller } = context;
  return {
    maxChars: context.maxResultChars ?? options.maxResultChars,
    redact,
    sample,
    environmentId,
    secrets: caller.client.secrets(),
    known: [...job.secrets],
    name: (id) => policy.offers(id) ? nameOn(surface, id) : undefined,
    argumentsOf(id) {
      const { required = [], properties } = actionById(id)!.inputSchema;
      return { required, all: Object.keys(properties) };
    },
  };
}

function panic(error: unknown, { action }: Trail, { options, job }: Scope): Failure {
  // The message may quote an argument, so only the kind of error and its place are logged.
  const { name, stack = "" } = error instanceof Error ? error : new Error();
  const frames = stack.split("\n").filter((line) => /^\s+at .*:\d+:\d+\)?$/.test(line));
  options.log.error("panic", { action, error: name, at: frames.slice(0, 3).join(";") });
  return new Failure(
    "internal_error",
    "arcane-mcp hit a fault of its own. Its log says where: please report that.",
    { changed: job.changesSent > 0 ? "unknown" : "no" },
  );
}
