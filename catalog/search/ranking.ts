/**
 * Scores actions against a request. An action gains for each clue that it explains, and loses for
 * each word of its nearest wording that the request lacks, so that "list backups" is not answered
 * by "List the files in a backup". The numbers are fitted to the tuning set in `tests/search/`.
 *
 * @module
 */

import { type Entry, STRENGTH } from "./entry.ts";
import type { Clue, Mood, Request } from "./request.ts";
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
  /** Most valuable first. */
  senses: Sense[];
  /** How surely the request names each concept, from 0 to 1. */
  presence: Map<string, number>;
  /** "volumes" implies a list, and "volume" the details of one. */
  implied: "list" | "inspect";
}

/** What explaining a clue gains, and what a word that the request lacks costs. */
export const GAIN: Record<Role, number> = {
  change: 1,
  look: 0.8,
  report: 1,
  thing: 1.1,
  detail: 0.7,
  hint: 0.6,
  grammar: 0,
};
export const LOSS: Record<Role, number> = {
  change: 0.8,
  look: 0.4,
  report: 0.6,
  thing: 0.6,
  detail: 0.5,
  hint: 0.5,
  grammar: 0,
};

/** What an action loses when it doesn't do what the request's verb says. */
export const DISOBEYING: Record<"informs" | "changes", Record<Mood, number>> = {
  informs: { asks: 0, names: 0, wishes: 0.3, orders: 0.6 },
  changes: { asks: 1.5, names: 0.6, wishes: 0.1, orders: 0.5 },
};

export const TUNE = {
  weakSense: 0.65,
  presence: 1.3,
  subjectLoss: 0.4,
  notDone: 0.6,
  otherNumber: 0.12,
  list: 0.25,
  inspect: 0.05,
  prior: 0.2,
  rarity: 0.1,
};

function toReading({ mood, clues }: Request, entries: Entry[]): Reading {
  const senses = clues.flatMap((clue) =>
    [clue.concept, ...clue.also].flatMap((concept, place): Sense[] => {
      const uses = entries.filter((entry) => entry.concepts.has(concept)).length;
      const sureness = place === 0 ? 1 : TUNE.weakSense;
      const rarity = 1 + TUNE.rarity * Math.log(30 / uses);
      const gain = sureness * clue.weight * GAIN[clue.role] * rarity;
      return uses > 0 ? [{ clue, concept, sureness, gain }] : [];
    })
  ).sort((a, b) => b.gain - a.gain);

  const presence = new Map<string, number>();
  for (const { clue, concept, sureness } of senses) {
    const value = Math.min(1, sureness * clue.weight * TUNE.presence);
    presence.set(concept, Math.max(value, presence.get(concept) ?? 0));
  }
  const isPlural = clues.some(({ form, role }) => form === "plural" && role !== "report");
  return { mood, senses, presence, implied: isPlural ? "list" : "inspect" };
}

function scoreWording(entry: Entry, wording: Term[], senses: Sense[], reading: Reading): number {
  // Each clue counts once, and so does each concept. The wording's own concepts choose first.
  const spent: (Clue | string)[] = [];
  let score = 0;
  let obeys = false;
  for (const ownTurn of [true, false]) {
    for (const { clue, concept, gain } of senses) {
      if (spent.includes(clue) || spent.includes(concept)) continue;
      const own = wording.find((term) => term.concept === concept);
      const strength = own ? 1 : entry.concepts.get(concept)!;
      if (ownTurn && strength < STRENGTH.title) continue;
      spent.push(clue, concept);
      const isObeyed = clue.isOrder && strength >= STRENGTH.title && entry.verbs.includes(concept);
      score += gain * strength * (clue.isOrder && !isObeyed ? TUNE.notDone : 1);
      if (own?.role === "thing" && own.form !== clue.form) score -= TUNE.otherNumber;
      obeys ||= isObeyed;
    }
  }
  for (const { concept, role } of wording) {
    if (concept === "list" || concept === "inspect" || entry.subjects.includes(concept)) continue;
    score -= LOSS[role] * (1 - (reading.presence.get(concept) ?? 0));
  }
  return obeys ? score : score - DISOBEYING[entry.informs ? "informs" : "changes"][reading.mood];
}

function scoreEntry(entry: Entry, reading: Reading): number {
  const { wordings, subjects, prior, informs, concepts } = entry;
  const { presence, implied } = reading;
  const senses = reading.senses.filter((sense) => concepts.has(sense.concept));
  let score = -Infinity;
  if (senses.length === 0) return score;
  for (const wording of wordings) {
    if (!wording.some((term) => presence.has(term.concept))) continue;
    score = Math.max(score, scoreWording(entry, wording, senses, reading));
  }
  for (const subject of subjects) score -= TUNE.subjectLoss * (1 - (presence.get(subject) ?? 0));
  if (informs && (concepts.get(implied) ?? 0) >= STRENGTH.title) score += TUNE[implied];
  return score + prior * TUNE.prior;
}

/** The entries that explain something of the request, best first. */
export function rank(entries: Entry[], request: Request): Entry[] {
  const reading = toReading(request, entries);
  return entries
    .map((entry) => ({ entry, score: scoreEntry(entry, reading) }))
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}
