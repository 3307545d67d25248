/**
 * Reads a request: whether it asks or orders, and how much each of its terms counts. The main
 * clause counts most, then what surrounds it; what the user says not to do counts for nothing.
 *
 * @module
 */

import {
  type Clause,
  clausesOf,
  isOnlyTold,
  means,
  type Mood,
  pointsAtOne,
  standsAsVerb,
} from "./clause.ts";
import type { Dictionary } from "./spelling.ts";
import { type Term, toTerms } from "./terms.ts";
import { stretchesOf } from "./words.ts";

export interface Clue extends Term {
  weight: number;
  /** It is a verb that says what to do, unlike the one in "the last deploy". */
  isOrder: boolean;
  /** It is an order that the request may not mean: "I need an address". */
  isGuess: boolean;
  /** It points at one particular thing. */
  isOne: boolean;
}

export interface Request {
  mood: Mood;
  clues: Clue[];
}

const WEIGHT = {
  order: 1.5,
  /** A clause beside the main one: "the disk is full, …". */
  background: 0.85,
  /** A clause that gives a reason or a time: "… before I upgrade". */
  aside: 0.6,
};

function cluesOf(clause: Clause, scale: number): Clue[] {
  const { terms, mood } = clause;
  const clues: Clue[] = [];
  let isNegated = false;
  let awaitsVerb = true;
  const isAside = means(terms[0], "_aside");
  for (const [place, term] of terms.entries()) {
    isNegated ||= means(term, "_negation");
    const isDeed = term.role === "change" || term.also.includes("restart");
    if (term.role === "grammar" || (isNegated && isDeed)) continue;

    const isOrder = !isAside && (awaitsVerb || means(terms[place - 1], "_and", "_a")) &&
      standsAsVerb(clause, place);
    // Keywords come in any order, and in "make it leave" the verb that matters is the second.
    if (isOrder && mood !== "names" && !term.also.includes("_causing")) awaitsVerb = false;
    const weight = isOrder && term.role === "change" ? WEIGHT.order : 1;
    const [isGuess, isOne] = [isOnlyTold(clause, place), pointsAtOne(clause, place)];
    clues.push({ ...term, weight: weight * scale, isOrder, isGuess, isOne });
  }
  return clues;
}

export function readRequest(query: string, dictionary: Dictionary): Request {
  const clauses = stretchesOf(query, dictionary).map(toTerms).flatMap(clausesOf);
  const main = clauses.findLast(({ mood }) => mood === "asks" || mood === "orders");
  const scaleOf = ({ mood, terms }: Clause): number => {
    if (means(terms[0], "_aside")) return WEIGHT.aside;
    return !main || mood === main.mood ? 1 : WEIGHT.background;
  };
  const isPolite = clauses.some(({ terms }) => terms.some((term) => means(term, "_polite")));
  const mood = query.endsWith("?") && !isPolite ? "asks" : (main ?? clauses[0])?.mood ?? "names";
  return { mood, clues: clauses.flatMap((clause) => cluesOf(clause, scaleOf(clause))) };
}
