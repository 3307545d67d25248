/**
 * Scores actions against a request. An action gains for each clue that it explains, and loses for
 * each word of its nearest wording that the request lacks, so that "list backups" is not answered
 * by "List the files in a backup". The numbers are fitted to the tuning set in `tests/search/`.
 *
 * @module
 */

import type { Mood } from "./clause.ts";
import { type Entry, STRENGTH } from "./entry.ts";
import type { Clue, Request } from "./request.ts";
import type { Term } from "./terms.ts";
import type { Role } from "./vocabulary.ts";

/** One concept that a clue may stand for. */
interface Sense {
  clue: Clue;
  concept: string;
  sureness: number;
  gain: number;
}

interface Reading {
  mood: Mood;
  hasOrder: boolean;
  /** Most valuable first. */
  senses: Sense[];
  /** How surely the request names each concept, from 0 to 1. */
  presence: Map<string, number>;
  /** "volumes" implies a list, and "volume" the details of one. */
  implied: "list" | "inspect";
}

/** What explaining a clue gains. */
const GAIN: Record<Role, number> = {
  change: 1,
  look: 0.8,
  report: 1,
  thing: 1.2,
  detail: 0.9,
  qualifier: 0.65,
  hint: 0.6,
  grammar: 0,
};
/** What a word that the request lacks costs. */
const LOSS: Record<Role, number> = {
  change: 0.7,
  look: 0.4,
  report: 0.6,
  thing: 0.8,
  detail: 0.5,
  qualifier: 0.5,
  hint: 0.5,
  grammar: 0,
};

/** What an action loses when it doesn't do what the request's verb says. */
const DISOBEYING: Record<"informs" | "changes", Record<Mood, number>> = {
  informs: { asks: 0, names: 0, wishes: 0.3, orders: 0.6 },
  changes: { asks: 1.5, names: 0.6, wishes: 0.1, orders: 0.5 },
};

const PENALTY = {
  /** The request doesn't name what the action acts on. */
  subject: 0.4,
  /** One says "volume" and the other "volumes". */
  number: 0.27,
  /** The request points at one thing, and the action takes them in bulk. */
  bulk: 0.45,
};
const IMPLIED_GAIN = { list: 0.3, inspect: 0.05 };

/** How sure a word's second meaning is. */
const WEAK_SENSE = 0.65;
/** From this weight up, a concept is wholly present. */
const PRESENT = 0.69;
/** What is left of an order's gain for an action that mentions its verb, but doesn't do it. */
const NOT_DONE = 0.6;

/** How many entries are scored in full. */
const SHORTLIST = 60;

/** A concept that few actions share says a little more than a common one. */
function rarity(uses: number): number {
  return 1 + Math.log(30 / uses) / 10;
}

function toReading({ mood, clues }: Request, entries: Entry[]): Reading {
  const distinct = clues.toSorted((a, b) => b.weight - a.weight)
    .filter((clue, place, all) => all.findIndex((it) => it.concept === clue.concept) === place);
  const senses = distinct.flatMap((clue) =>
    [clue.concept, ...clue.also].flatMap((concept, place): Sense[] => {
      const uses = entries.filter((entry) => entry.concepts.has(concept)).length;
      const sureness = place === 0 ? 1 : WEAK_SENSE;
      const gain = sureness * clue.weight * GAIN[clue.role] * rarity(uses);
      return uses > 0 ? [{ clue, concept, sureness, gain }] : [];
    })
  ).sort((a, b) => b.gain - a.gain);

  const presence = new Map<string, number>();
  for (const { clue, concept, sureness } of senses) {
    const value = Math.min(1, sureness * clue.weight / PRESENT);
    presence.set(concept, Math.max(value, presence.get(concept) ?? 0));
  }
  const isPlural = clues.some(({ form, role }) => form === "plural" && role !== "report");
  const hasOrder = clues.some((clue) => clue.isOrder);
  return { mood, hasOrder, senses, presence, implied: isPlural ? "list" : "inspect" };
}

function isImplied(concept: string): boolean {
  return Object.hasOwn(IMPLIED_GAIN, concept);
}

/** What the request lacks of a wording. Its subjects are judged apart, once for all wordings. */
function lossOf(wording: Term[], { subjects }: Entry, { presence }: Reading): number {
  let loss = 0;
  for (const { concept, role } of wording) {
    if (isImplied(concept) || subjects.includes(concept)) continue;
    loss += LOSS[role] * (1 - (presence.get(concept) ?? 0));
  }
  return loss;
}

function scoreWording(wording: Term[], entry: Entry, senses: Sense[], reading: Reading): number {
  const { mood, hasOrder, presence } = reading;
  const loss = lossOf(wording, entry, reading);
  // A whole phrase speaks for itself: "pull limit" orders no pull; "project up" needs no verb.
  const isWhole = loss === 0 && wording.length > 1 &&
    wording.every(({ concept }) => presence.has(concept) || isImplied(concept)) &&
    (entry.informs || mood !== "asks");
  let obeys = isWhole && !hasOrder && wording.every(({ role }) => role !== "change");
  let score = -loss;

  // Each clue counts once, and so does each concept. The senses that fit well choose first.
  const spent: (Clue | string)[] = [];
  for (const least of [STRENGTH.title, 0]) {
    for (const { clue, concept, gain } of senses) {
      const own = wording.find((term) => term.concept === concept);
      const strength = own ? 1 : entry.concepts.get(concept)!;
      if (strength < least || spent.includes(clue) || spent.includes(concept)) continue;
      spent.push(clue, concept);
      const isObeyed = clue.isOrder && least > 0 &&
        (entry.verbs.includes(concept) ||
          (isWhole && own?.form === "base" && own.role === clue.role));
      obeys ||= isObeyed;
      score += gain * strength * (clue.isOrder && !isObeyed ? NOT_DONE : 1);
      if (own?.role === "thing" && own.form !== clue.form) score -= PENALTY.number;
    }
  }
  return obeys ? score : score - DISOBEYING[entry.informs ? "informs" : "changes"][mood];
}

function scoreEntry(entry: Entry, reading: Reading): number {
  const { wordings, subjects, prior, informs, concepts } = entry;
  const { presence, implied } = reading;
  const senses = reading.senses.filter((sense) => concepts.has(sense.concept));
  let score = -Infinity;
  for (const wording of wordings) {
    if (!wording.some((term) => presence.has(term.concept))) continue;
    score = Math.max(score, scoreWording(wording, entry, senses, reading));
  }
  for (const subject of subjects) score -= PENALTY.subject * (1 - (presence.get(subject) ?? 0));
  if (senses.some(({ clue, concept }) => clue.isOne && entry.bulk.includes(concept))) {
    score -= PENALTY.bulk;
  }
  if (informs && (concepts.get(implied) ?? 0) >= STRENGTH.title) score += IMPLIED_GAIN[implied];
  return score + prior;
}

/** A quick guess at a score, which leaves out the wordings. */
function estimate({ concepts, prior }: Entry, { senses }: Reading): number {
  let sum = 0;
  for (const { concept, gain } of senses) {
    const strength = concepts.get(concept);
    if (strength) sum += gain * (1 + strength) / 2;
  }
  return sum > 0 ? sum + prior : -Infinity;
}

function bestFirst(entries: Entry[], scoreOf: (entry: Entry) => number): Entry[] {
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry) }))
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

/** The entries that explain something of the request, best first. */
export function rank(entries: Entry[], request: Request): Entry[] {
  const reading = toReading(request, entries);
  if (reading.senses.every(({ clue }) => clue.role === "qualifier")) return [];
  const likely = bestFirst(entries, (entry) => estimate(entry, reading)).slice(0, SHORTLIST);
  return bestFirst(likely, (entry) => scoreEntry(entry, reading));
}
