/**
 * Finds the verb that a statement leaves unsaid: "Priya needs a login" means "create" one.
 *
 * @module
 */

import { type Clause, means, standsAsName } from "./clause.ts";
import type { Term } from "./terms.ts";

/** By the concept that signals a wish, its likeliest verb and then the others. Surest first. */
const VERBS: [signal: string, verbs: string[]][] = [
  ["_unwanted", ["delete", "destroy", "prune", "unset", "disable", "disconnect"]],
  ["_wanted", ["create", "change", "assign"]],
  ["_regretted", ["change", "delete", "disable", "disconnect", "demote", "stop"]],
  ["_different", ["change", "update", "create", "connect", "assign"]],
  ["_changed", ["change", "update", "rotate"]],
];
/** These may as well lead up to a question: "the token has changed". */
const GUESSES = ["_wanted", "_changed"];

/** True for "I need a list" and "I need a status report", which want no change. */
function wantsToKnow(clause: Clause, from: number): boolean {
  for (const [place, term] of clause.terms.entries()) {
    if (place <= from || standsAsName(clause, place)) continue;
    if (means(term, "_that", "_relation")) return false;
    if (term.role === "look" || term.role === "report") return true;
  }
  return false;
}

/** True for "all the volumes I don't use", which picks some out and wants nothing of them. */
function describes({ terms }: Clause, place: number): boolean {
  const before = terms[place - 1];
  return means(terms[place], "_unwanted") && (means(before, "_that") || before?.form === "plural");
}

export function unsaidVerb(clause: Clause): (Term & { isGuess: boolean }) | undefined {
  const { mood, terms } = clause;
  if (mood === "asks" || mood === "names" || means(terms[0], "_aside")) return undefined;
  for (const [signal, [concept, ...also]] of VERBS) {
    const place = terms.findIndex((term) => term.concept === signal || term.also.includes(signal));
    if (place < 0 || wantsToKnow(clause, place) || describes(clause, place)) continue;
    return { concept, also, role: "change", form: "base", isGuess: GUESSES.includes(signal) };
  }
}
