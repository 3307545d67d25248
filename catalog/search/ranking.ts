/**
 * Scores actions against a request. An action gains for each clue that it explains, and loses for
 * each word of its nearest wording that the request lacks, so that "list backups" is not answered
 * by "List the files in a backup". The numbers were fitted to the tuning set in `tests/search/`,
 * and are frozen: a miss is mended with words, in `action_words.txt` or `vocabulary.txt`.
 *
 * @module
 */

import { domainOf } from "../action.ts";
import type { Mood } from "./clause.ts";
import { type Entry, STRENGTH } from "./entry.ts";
import type { Rarities } from "./rarity.ts";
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
  /** Where each concept stands among the clues. */
  places: Map<string, number>;
  /** "volumes" implies a list. */
  isPlural: boolean;
}

interface Scored {
  entry: Entry;
  score: number;
}

/** What explaining a clue gains. */
const GAIN: Record<Role, number> = {
  change: 1.1,
  look: 1.1,
  report: 1.5,
  thing: 1.6,
  detail: 1.2,
  qualifier: 0.85,
  hint: 0.7,
  grammar: 0,
};
/** What a word that the request lacks costs. */
const LOSS: Record<Role, number> = {
  change: 0.5,
  look: 0.75,
  report: 0.65,
  thing: 1,
  detail: 0.75,
  qualifier: 0.55,
  hint: 0.65,
  grammar: 0,
};

/** What an action loses when it doesn't do what the request's verb says. */
const DISOBEYING: Record<"informs" | "changes", Record<Mood, number>> = {
  informs: { asks: 0.2, names: 0.1, wishes: 0.4, orders: 0.8 },
  changes: { asks: 1.5, names: 0.35, wishes: 0, orders: 0.3 },
};

const PENALTY = {
  /** The request doesn't name what the action acts on. */
  subject: 0.5,
  /** One says "volume" and the other "volumes". */
  number: 0.85,
  /** One says "archive" and the other "archived". */
  tense: 0.5,
  /** The request points at one thing, and the action takes them in bulk. */
  bulk: 0.2,
};
const BONUS = {
  /** Two words of a wording come in the same order in the request. */
  pair: 0.4,
  /** The request has a plural, and the action lists. */
  list: 0.3,
  /** The action is in the best one's domain. */
  sibling: 0.3,
};
/** The share of the second-best wording in a score, so that one lucky phrase doesn't decide it. */
const RUNNER_UP = 0.4;

/** How sure a word's second meaning is. */
const WEAK_SENSE = 0.55;
/** From this weight up, a concept is wholly present. */
const PRESENT = 0.54;
/** What is left of an order's gain for an action that mentions its verb, but doesn't do it. */
const NOT_DONE = 0.65;

/** How many entries are scored in full. */
const SHORTLIST = 40;

function toReading({ mood, clues }: Request, rarities: Rarities): Reading {
  const distinct = clues.toSorted((a, b) => b.weight - a.weight)
    .filter((clue, place, all) => all.findIndex((it) => it.concept === clue.concept) === place);
  const senses = distinct.flatMap((clue) =>
    [clue.concept, ...clue.also].flatMap((concept, place): Sense[] => {
      const rarity = rarities.get(concept) ?? 0;
      const sureness = place === 0 ? 1 : WEAK_SENSE;
      const gain = sureness * clue.weight * GAIN[clue.role] * rarity;
      return rarity > 0 ? [{ clue, concept, sureness, gain }] : [];
    })
  ).sort((a, b) => b.gain - a.gain);

  const presence = new Map<string, number>();
  for (const { clue, concept, sureness } of senses) {
    const value = Math.min(1, sureness * clue.weight / PRESENT);
    presence.set(concept, Math.max(value, presence.get(concept) ?? 0));
  }
  const isPlural = clues.some(({ form, role }) => form === "plural" && role !== "report");
  const hasOrder = clues.some((clue) => clue.isOrder);
  const places = new Map(clues.map(({ concept }, place) => [concept, place]));
  return { mood, hasOrder, senses, presence, places, isPlural };
}

export function isImplied(concept: string): boolean {
  return concept === "list" || concept === "inspect";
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

/** How many of a wording's neighbours come in the same order in the request. */
function pairsIn(wording: Term[], { places }: Reading): number {
  let [pairs, previous] = [0, NaN];
  for (const { concept } of wording) {
    const place = places.get(concept) ?? NaN;
    if (place > previous) pairs++;
    previous = place;
  }
  return pairs;
}

/** What it costs that a clue and a wording's term have the same concept in different forms. */
function mismatchOf(clue: Clue, { role, form }: Term): number {
  if (role === "thing") return form === clue.form ? 0 : PENALTY.number;
  return role === "change" && (form === "tensed") !== (clue.form === "tensed") ? PENALTY.tense : 0;
}

function scoreWording(wording: Term[], entry: Entry, senses: Sense[], reading: Reading): number {
  const { mood, hasOrder, presence } = reading;
  const loss = lossOf(wording, entry, reading);
  // A whole phrase speaks for itself: "pull limit" orders no pull; "project up" needs no verb.
  const isWhole = loss === 0 && wording.length > 1 &&
    wording.every(({ concept }) => presence.has(concept) || isImplied(concept)) &&
    (entry.informs || mood !== "asks");
  let obeys = isWhole && !hasOrder && wording.every(({ role }) => role !== "change");
  let score = BONUS.pair * pairsIn(wording, reading) - loss;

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
      if (own) score -= mismatchOf(clue, own);
    }
  }
  return obeys ? score : score - DISOBEYING[entry.informs ? "informs" : "changes"][mood];
}

function scoreEntry(entry: Entry, reading: Reading): number {
  const { wordings, subjects, prior, informs, concepts } = entry;
  const { presence, isPlural } = reading;
  const senses = reading.senses.filter((sense) => concepts.has(sense.concept));
  const [best, second = -Infinity] = wordings
    .filter((wording) => wording.some((term) => presence.has(term.concept)))
    .map((wording) => scoreWording(wording, entry, senses, reading))
    .sort((a, b) => b - a);
  if (best === undefined) return -Infinity;
  let score = best - RUNNER_UP * Math.min(1, best - second);
  for (const subject of subjects) score -= PENALTY.subject * (1 - (presence.get(subject) ?? 0));
  if (senses.some(({ clue, concept }) => clue.isOne && entry.bulk.includes(concept))) {
    score -= PENALTY.bulk;
  }
  if (informs && isPlural && (concepts.get("list") ?? 0) >= STRENGTH.title) score += BONUS.list;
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

function bestFirst(entries: Entry[], scoreOf: (entry: Entry) => number): Scored[] {
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry) }))
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score);
}

/** The thing is surer than the verb, so what else can be done to the best one's thing moves up. */
function withSiblingsNear(ranked: Scored[]): Entry[] {
  const domainAt = ({ entry }: Scored): string => domainOf(entry.action.id);
  const lifted = (it: Scored): number =>
    it.score + (domainAt(it) === domainAt(ranked[0]) ? BONUS.sibling : 0);
  return ranked.toSorted((a, b) => lifted(b) - lifted(a)).map(({ entry }) => entry);
}

/** The entries that explain something of the request, best first. */
export function rank(entries: Entry[], rarities: Rarities, request: Request): Entry[] {
  const reading = toReading(request, rarities);
  if (reading.senses.every(({ clue }) => clue.role === "qualifier")) return [];
  const likely = bestFirst(entries, (entry) => estimate(entry, reading)).slice(0, SHORTLIST)
    .map(({ entry }) => entry);
  return withSiblingsNear(bestFirst(likely, (entry) => scoreEntry(entry, reading)));
}
