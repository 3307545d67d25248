/**
 * Tells whether the best action does what a request is after, or is only the nearest one.
 *
 * @module
 */

import { means } from "./clause.ts";
import { type Entry, termsOf } from "./entry.ts";
import { isImplied } from "./ranking.ts";
import type { Rarities } from "./rarity.ts";
import type { Clue, Request } from "./request.ts";
import type { Term } from "./terms.ts";
import source from "./unserved.txt" with { type: "text" };
import { vocabulary } from "./vocabulary.ts";

export const UNSERVED: string[] = source.split("\n").filter((line) => /^\w/.test(line))
  .flatMap((line) => line.split(", "));

let unservedTerms: Term[][] | undefined;

/** Beside one of these, a phrase only describes or names: "the firewall container". */
const OWN_THINGS = [
  "arcane",
  "agent",
  "container",
  "project",
  "volume",
  "service",
  "repository",
  "registry",
  "credential",
  "_api_key",
  "tunnel",
];

/** True if the request has a phrase of `unserved.txt`, and is about nothing of Arcane's. */
export function isUnserved({ clues }: Request): boolean {
  if (clues.some((clue) => means(clue, ...OWN_THINGS))) return false;
  unservedTerms ??= UNSERVED.map(termsOf);
  const said = clues.filter((clue) => !means(clue, "my", "all"));
  return unservedTerms.some((phrase) =>
    said.some((_, from) => phrase.every(({ concept }, at) => means(said[from + at], concept)))
  );
}

/** The length of the entry's longest wording that the request says in full. */
function longestSaid({ wordings }: Entry, said: Set<string>): number {
  const whole = wordings.filter((wording) =>
    wording.every(({ concept }) => said.has(concept) || isImplied(concept))
  );
  return Math.max(0, ...whole.map(({ length }) => length));
}

function isUnknown({ concept }: Clue, rarities: Rarities): boolean {
  return !rarities.has(concept) && !vocabulary().listed.has(concept);
}

function isCovered({ concept, role, also }: Clue, { concepts }: Entry): boolean {
  return !["change", "thing", "report"].includes(role) ||
    [concept, ...also].some((it) => concepts.has(it));
}

/**
 * A whole phrase of the entry's settles it. With less, a word that means nothing here is likely
 * the point of the request, and not a name: "resize a partition".
 */
export function explains(entry: Entry, { clues }: Request, rarities: Rarities): boolean {
  const said = new Set(clues.flatMap(({ concept, also }) => [concept, ...also]));
  const longest = longestSaid(entry, said);
  if (longest > 1) return true;
  if (clues.some((clue) => isUnknown(clue, rarities))) return false;
  return longest === 1 || clues.every((clue) => isCovered(clue, entry));
}
