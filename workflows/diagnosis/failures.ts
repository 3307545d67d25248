/** Reads the error of a failed deploy or start, which is Docker's and names a container at best. @module */

import type { Facts } from "./facts.ts";
import { containerNameOf, isUp, type Subject } from "./subject.ts";

/** Arcane and Docker each put their own introduction before what went wrong. */
export function gistOf(error: string): string {
  return error.replace(
    /^.*(?:container process caused|error during container init|unable to start container process|response from daemon|failed to deploy project): /s,
    "",
  ).replace(/^driver failed programming [^:]*: /, "").replace(/: unknown$/, "");
}

export function mentions(text: string, name: string): boolean {
  return new RegExp(`(?<![\\w.-])${RegExp.escape(name)}(?![\\w-]|\\.\\w)`).test(text);
}

/**
 * The subject that the last failure is about: the one that it names, the one that `fits`, or the
 * only one that is down. One that has started since is past it.
 */
export function blamed(facts: Facts, fits?: (subject: Subject) => boolean): Subject | undefined {
  const { failure = "", subjects } = facts;
  const named = subjects.find((one) => mentions(failure, containerNameOf(one) ?? "\0"));
  if (named) return isUp(named) ? undefined : named;
  const down = subjects.filter(({ condition }) =>
    ["absent", "unstarted", "crashed"].includes(condition)
  );
  return fits ? down.find(fits) : down.length === 1 ? down[0] : undefined;
}
