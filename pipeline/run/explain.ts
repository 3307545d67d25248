/** Adds to a failure what only the whole job knows. @module */

import type { Failure } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import { actionById } from "../../catalog/catalog.ts";
import { nameOn } from "../../catalog/naming.ts";
import type { Prepared, Scope } from "../call.ts";
import { hideInFailure } from "../secrets/belongings.ts";

export async function explained(failure: Failure, call: Prepared, scope: Scope): Promise<Failure> {
  const { job } = scope;
  await hideInFailure(failure, call, scope);
  // A part that failed before it changed anything can't know of the parts before it.
  const isAfterChanges = failure.changed === "no" && job.changesMade > 0;
  // A question's note has already said what was not checked.
  const skipped = failure.reason === "needs_confirmation" ? [] : [...job.skipped];
  const others = skipped.filter(([, { reason }]) => reason !== failure.reason);
  const amended = failure.with({
    changed: isAfterChanges ? "partly" : failure.changed,
    warnings: [...failure.warnings, ...others.map(([said]) => said)],
  });
  return withCheck(amended, call, scope);
}

/** When something may have changed, names the read that shows what did. */
function withCheck(failure: Failure, { action: { check }, args }: Prepared, scope: Scope): Failure {
  if (!check || !scope.options.policy.offers(check) || failure.changed === "no") return failure;
  const { required = [] } = actionById(check)!.inputSchema;
  const params: Args = Object.fromEntries(
    [...required, "environmentId"].filter((key) => key in args).map((key) => [key, args[key]]),
  );
  const advice = failure.changed === "unknown"
    ? `\nThe outcome is unknown. Check with ${
      nameOn(scope.context.surface, check)
    } before retrying.`
    : "";
  const next = failure.next.length > 0 ? failure.next : [{ action: check, params }];
  return failure.with({ message: failure.message + advice, next });
}
