/**
 * Decides what becomes of each argument on one version of Arcane. One that the version has no place
 * for is refused: a filter or a dry run that is ignored in silence does what nobody asked for.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { Reason } from "../../base/names.ts";
import { compareVersions } from "../../base/version.ts";
import type { Action, Args, Variant } from "../action.ts";
import { placedArguments, variantAt } from "./variant.ts";

/** The caller's arguments and the defaults, less those that this version has no place for. */
export function takenArguments(
  action: Action,
  variant: Variant,
  given: Args,
  version?: string,
): Args {
  const implied = action.defaultsWhen?.find(({ argument, is }) =>
    is?.some((value) => value === given[argument])
  );
  const args: Args = { ...variant.blanks, ...action.defaults, ...implied?.defaults };
  for (const [name, value] of Object.entries(given)) if (value !== undefined) args[name] = value;

  const answering = (version && variantAt(action, version)) || variant;
  const [routed, answered] = [variant, answering].map(placedArguments);
  const placedSomewhere = action.variants.flatMap(placedArguments);
  for (const name of Object.keys(args).filter((name) => placedSomewhere.includes(name))) {
    const isTaken = routed.includes(name) && answered.includes(name) &&
      (!version || isWithinDates(answering, name, version));
    if (isTaken || name === "environmentId") continue;
    if (asksForSomething(action, name, given[name])) {
      throw ignoredArgument(action, name, variant, version);
    }
    delete args[name];
  }
  return args;
}

export function isWithinDates(variant: Variant, name: string, version: string): boolean {
  const [since, before] = [variant.argumentSince?.[name], variant.argumentBefore?.[name]];
  const reached = (other: string): boolean => compareVersions(version, other) >= 0;
  return (!since || reached(since)) && !(before && reached(before));
}

/** A default, an empty list and most switches that are off ask for what Arcane does anyway. */
function asksForSomething(action: Action, name: string, value: unknown): boolean {
  const { ignorable = [], offMatters = [], defaults = {} } = action;
  if (value === undefined || value === defaults[name] || ignorable.includes(name)) return false;
  return Array.isArray(value) ? value.length > 0 : value !== false || offMatters.includes(name);
}

function ignoredArgument(action: Action, name: string, sent: Variant, version?: string): Refusal {
  const since = action.variants
    .filter((variant) => placedArguments(variant).includes(name))
    .map((variant) => variant.argumentSince?.[name] ?? variant.from)
    .find((first) => compareVersions(first, version ?? sent.from) > 0);
  const running = version ? `this one runs ${version}` : "this one's version is not known";
  const [reason, cause]: [Reason, string] = since
    ? ["older_arcane", `${name} of ${action.id} needs Arcane ${since}; ${running}.`]
    : ["gone_from_arcane", `${action.id} no longer takes ${name} on this Arcane.`];
  const advice = `Repeat the call without ${name} only if that is what the user wants.`;
  return new Refusal(reason, `${cause}\n${advice}`);
}
