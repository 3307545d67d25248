/**
 * Reads a request: whether it asks or orders, and how much each of its terms counts. The main
 * clause counts most, then what surrounds it; what the user says not to do counts for nothing.
 *
 * @module
 */

import type { Dictionary } from "./spelling.ts";
import { type Term, toTerms } from "./terms.ts";
import { stretchesOf } from "./words.ts";

/** Keywords only name things. A sentence that neither asks nor orders usually wishes for a change. */
export type Mood = "asks" | "orders" | "wishes" | "names";

export interface Clue extends Term {
  weight: number;
  /** It is a verb that says what to do, unlike the one in "the last deploy". */
  isOrder: boolean;
}

export interface Request {
  mood: Mood;
  clues: Clue[];
}

interface Clause {
  mood: Mood;
  terms: Term[];
}

export const WEIGHT = {
  order: 1.3,
  /** A verb of change that is only mentioned: "who deleted it". */
  mentioned: 0.8,
  /** A thing that is named only to say which one of another is meant: "logs of the container". */
  indirect: 0.8,
  /** A thing in another's description: "a role that can restart containers". */
  describing: 0.55,
  /** A thing that qualifies the next: "container logs". */
  qualifier: 0.8,
  /** The machine in "on the server", which almost any request may name. */
  place: 0.35,
  /** A clause beside the main one: "the disk is full, …". */
  background: 0.6,
  /** A clause that gives a reason or a time: "… before I upgrade". */
  aside: 0.4,
};

const ASKING = new Set(["_question", "who", "when", "where", "why"]);
/** Grammar that may come before a clause's verb or question word. */
const PREAMBLE = new Set(["_polite", "_break", "_and", "_filler", "_needs", "now"]);

function moodOf(terms: Term[]): Mood {
  const lead = terms.find(({ concept }) => !PREAMBLE.has(concept));
  if (lead && ASKING.has(lead.concept)) return "asks";
  if (lead?.form === "base" && lead.role === "change") return "orders";
  if (lead?.form === "base" && (lead.role === "look" || lead.role === "report")) return "asks";
  const isSentence = terms.some(({ concept }) => /^_(article|needs|pronoun)$/.test(concept));
  return isSentence && terms.length > 3 ? "wishes" : "names";
}

function clausesOf(terms: Term[]): Clause[] {
  const clauses: Term[][] = [];
  for (const [place, term] of terms.entries()) {
    if (place === 0 || term.concept === "_break" || term.concept === "_aside") clauses.push([]);
    clauses.at(-1)!.push(term);
  }
  return clauses.map((terms) => ({ mood: moodOf(terms), terms }));
}

/** Whether the term stands where a verb would: not as in "the deploy" or "image update info". */
function standsAsVerb({ mood, terms }: Clause, place: number): boolean {
  const { role, form } = terms[place];
  if (role !== "look" && (role !== "change" || mood === "asks")) return false;
  const before = terms.slice(0, place);
  if (before.at(-1)?.concept === "_article") return false;
  // "I need it restarted" orders as much as "restart it".
  if (form !== "base") return form === "tensed" && before.some((it) => it.concept === "_needs");
  const next = terms[place + 1];
  if (mood !== "names" || !next || next.role === "grammar" || next.role === "hint") return true;
  return next.role !== "report" && !before.some((it) => it.role === "thing");
}

function weightOf({ terms }: Clause, place: number): number {
  const { role, concept, also } = terms[place];
  if (role === "change") return WEIGHT.mentioned;
  const link = terms.findLast(({ concept }, at) =>
    at < place && (concept === "_place" || concept === "_relation" || concept === "_that")
  );
  if (link?.concept === "_place" && [concept, ...also].includes("environment")) return WEIGHT.place;
  if (role !== "thing") return 1;
  if (link?.concept === "_that") return WEIGHT.describing;
  return link ? WEIGHT.indirect : terms[place + 1]?.role === "thing" ? WEIGHT.qualifier : 1;
}

function cluesOf(clause: Clause, scale: number): Clue[] {
  const { terms, mood } = clause;
  const clues: Clue[] = [];
  let isNegated = false;
  let expectsVerb = terms[0].concept !== "_aside";
  for (const [place, term] of terms.entries()) {
    isNegated ||= term.concept === "_negation";
    if (term.role === "grammar" || (term.role === "change" && isNegated)) continue;
    const isOrder = (expectsVerb || terms[place - 1].concept === "_and") &&
      standsAsVerb(clause, place);
    if (isOrder && mood !== "names") expectsVerb = false;
    const weight = isOrder && term.role === "change" ? WEIGHT.order : weightOf(clause, place);
    clues.push({ ...term, weight: weight * scale, isOrder });
  }
  return clues;
}

export function readRequest(query: string, dictionary: Dictionary): Request {
  const clauses = stretchesOf(query, dictionary).map(toTerms).flatMap(clausesOf);
  const main = clauses.findLast(({ mood }) => mood === "asks" || mood === "orders");
  const scaleOf = ({ mood, terms }: Clause): number => {
    if (terms[0].concept === "_aside") return WEIGHT.aside;
    return !main || mood === main.mood ? 1 : WEIGHT.background;
  };
  const isPolite = clauses.some(({ terms }) => terms.some((term) => term.concept === "_polite"));
  return {
    mood: query.endsWith("?") && !isPolite ? "asks" : (main ?? clauses[0])?.mood ?? "names",
    clues: clauses.flatMap((clause) => cluesOf(clause, scaleOf(clause))),
  };
}
