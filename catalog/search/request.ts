/**
 * Reads a request: whether it asks or orders, and how much each of its terms counts. The main
 * clause counts most, then what surrounds it; what the user says not to do counts for nothing.
 *
 * @module
 */

import type { Dictionary } from "./spelling.ts";
import { PREAMBLE, type Term, toTerms } from "./terms.ts";
import { stretchesOf } from "./words.ts";

/** Keywords only name things. A sentence that neither asks nor orders usually wishes for a change. */
export type Mood = "asks" | "orders" | "wishes" | "names";

export interface Clue extends Term {
  weight: number;
  /** It is a verb that says what to do, unlike the one in "the last deploy". */
  isOrder: boolean;
  /** It points at one particular thing: "the redis container", "nginx:1.25". */
  isOne: boolean;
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
  order: 1.2,
  /** A verb of change that is only mentioned: "who deleted it". */
  mentioned: 0.8,
  /** A thing that is named only to say which one of another is meant: "logs of the container". */
  indirect: 0.9,
  /** A thing in another's description: "a role that can restart containers". */
  describing: 0.55,
  /** A thing that qualifies the next: "container logs". */
  qualifier: 0.8,
  /** The machine in "on the server", which almost any request may name. */
  place: 0.35,
  name: 0.35,
  /** A clause beside the main one: "the disk is full, …". */
  background: 0.6,
  /** A clause that gives a reason or a time: "… before I upgrade". */
  aside: 0.4,
};

/** Things that users name, and the words that say which kind of one is meant. */
const NAMED = new Set([
  "container",
  "project",
  "stack",
  "volume",
  "network",
  "environment",
  "image",
]);
const KINDS = new Set(["swarm", "compose", "podman", "arcane"]);
const ASKING = new Set(["_question", "who", "when", "where", "why"]);

function moodOf(terms: Term[]): Mood {
  const lead = terms.find(({ concept }) => !PREAMBLE.has(concept));
  if (lead && ASKING.has(lead.concept)) return "asks";
  // "build list" and "upgrade status" start with a verb's spelling, but end with what they mean.
  const last = terms.at(-1)!;
  const endsInPoint = last !== lead && last.form === "base" && /change|look|report/.test(last.role);
  if (lead?.role === "change" && endsInPoint && terms.every(({ role }) => role !== "grammar")) {
    return "names";
  }
  if (lead?.form === "base" && lead.role === "change") return "orders";
  if (lead?.form === "base" && lead.role === "look") return "asks";
  if (lead?.role === "report" && terms[1]?.concept !== "_question") return "asks";
  const isSentence = terms.some(({ concept }) => /^_(a|article|needs|pronoun)$/.test(concept));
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

/** Whether the term stands where a verb would: as in "give it a restart", not "the deploy" or "image update info". */
function standsAsVerb({ mood, terms }: Clause, place: number): boolean {
  const { role, form } = terms[place];
  if (role !== "look" && (role !== "change" || mood === "asks")) return false;
  const before = terms.slice(0, place);
  if (before.at(-1)?.concept === "_article") return false;
  if (before.at(-1)?.concept === "_a") return mood !== "asks" && terms[place + 1]?.role !== "thing";
  // "I need it restarted" orders as much as "restart it".
  if (form !== "base") return form === "tensed" && before.some((it) => it.concept === "_needs");
  return mood !== "names" || !/report|look/.test(terms[place + 1]?.role);
}

/** Whether the term is only the name of a thing, as "backup" is in "the backup container". */
function isOwnName(terms: Term[], place: number): boolean {
  const [before, term, after] = [terms[place - 1], terms[place], terms[place + 1]];
  if (!NAMED.has(after?.concept) || after.form !== "base") return false;
  if (term.concept === "_app") return true;
  return /^(_article|my)$/.test(before?.concept) && !/detail|qualifier|hint/.test(term.role) &&
    !KINDS.has(term.concept);
}

function pointsAtOne(terms: Term[], place: number): boolean {
  const { role, form, concept } = terms[place];
  if (concept === "_image_name") return true;
  const isHead = role === "thing" && form === "base" && terms[place + 1]?.role !== "thing";
  return isHead &&
    terms.slice(Math.max(0, place - 3), place).some((it) => /^(_article|one)$/.test(it.concept));
}

function weightOf({ terms }: Clause, place: number): number {
  const { role, concept } = terms[place];
  if (isOwnName(terms, place)) return WEIGHT.name;
  if (role === "change") return WEIGHT.mentioned;
  const link = terms.findLast(({ concept }, at) =>
    at < place && (concept === "_place" || concept === "_relation" || concept === "_that")
  );
  if (link?.concept === "_place" && (concept === "environment" || concept === "_machine")) {
    return WEIGHT.place;
  }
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
    const isOrder = (expectsVerb || /^_(and|a)$/.test(terms[place - 1].concept)) &&
      standsAsVerb(clause, place);
    if (isOrder && mood !== "names") expectsVerb = false;
    const weight = isOrder && term.role === "change" ? WEIGHT.order : weightOf(clause, place);
    clues.push({ ...term, weight: weight * scale, isOrder, isOne: pointsAtOne(terms, place) });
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
