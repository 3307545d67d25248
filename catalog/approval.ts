/**
 * Reads the catalog's rules on which calls need approval, and words them.
 *
 * @module
 */

import { valuesAt } from "../base/json.ts";
import type { Action, Args, Test } from "./action.ts";

export function needsApproval(action: Action, args: Args): boolean {
  return action.kind === "destructive" &&
    (!action.destructiveWhen || triggers(action, args).length > 0);
}

/** The rules that make this call of an argument-dependent action destructive. */
export function triggers(action: Action, args: Args): Test[] {
  return action.destructiveWhen?.filter((test) => holds(test, args)) ?? [];
}

export function confirmNote(action: Action, args: Args): string | undefined {
  const { text, when = [] } = action.confirmNote ?? {};
  return needsApproval(action, args) && when.every((test) => holds(test, args)) ? text : undefined;
}

/** For example "dryRun is false or absent". */
export function describeTests(tests: Test[]): string {
  return tests.map(({ argument, is }) =>
    `${argument} is ${is?.map((value) => value ?? "absent").join(" or ") ?? "given"}`
  ).join(" or ");
}

/** All the cases in which an argument-dependent action needs approval. */
export function whenDestructive({ destructiveWhen = [], whenPlanned }: Action): string {
  return [describeTests(destructiveWhen), whenPlanned].filter(Boolean).join(" or ");
}

/** What a caller must know before calling: the action's own note, and when it needs approval. */
export function usageNote(action: Action): string | undefined {
  const approval = action.destructiveWhen &&
    `Needs confirm only when ${whenDestructive(action)}.`;
  return [action.note, approval].filter(Boolean).join(" ") || undefined;
}

function holds({ argument, is }: Test, args: Args): boolean {
  const found = valuesAt(args, argument);
  return (found.length > 0 ? found : [undefined]).some((value) => {
    if (value === undefined) return is?.includes(null) ?? false;
    if (!is) return true;
    const comparable = is.filter((wanted) => wanted !== null && typeof wanted === typeof value);
    // A value that the rule can't compare is taken as the dangerous one.
    return comparable.length === 0 ||
      comparable.some((wanted) => String(wanted) === String(value).trim().toLowerCase());
  });
}
