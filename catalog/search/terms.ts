/**
 * Splits text into terms: words and set phrases, each with its meaning.
 *
 * @module
 */

import {
  type Form,
  type Meaning,
  type Phrase,
  toWord,
  vocabulary,
  type Word,
} from "./vocabulary.ts";

export interface Term extends Meaning {
  form: Form;
}

/** What may come before a clause's verb or question word. */
export const PREAMBLE = new Set([
  "_polite",
  "_break",
  "_and",
  "_filler",
  "_needs",
  "now",
  "permanent",
]);

/** How many words may stand inside a phrase such as "turn … on". */
const LONGEST_GAP = 5;

/** Where the rest of a phrase starts in `words`, or -1. */
function placeOf({ rest, canPart }: Phrase, words: Word[]): number {
  if (canPart && words[0].form === "plural") return -1;
  for (let from = 1; from <= (canPart ? LONGEST_GAP + 1 : 1); from++) {
    if (rest.every((base, at) => words[from + at]?.base === base)) return from;
  }
  return -1;
}

/** Takes the nearest, longest phrase at the head of `words` out of them, or else one word. */
function takeTerm(words: Word[], leads: boolean): Term {
  const [{ base, form }] = words;
  let best: { phrase: Phrase; from: number } | undefined;
  for (const phrase of vocabulary().phrases.get(base) ?? []) {
    if (phrase.mustLead && !(leads && form === "base")) continue;
    const from = phrase.rest.length === 0 ? LONGEST_GAP + 2 : placeOf(phrase, words);
    if (from < 0 || (best && best.from <= from)) continue;
    // In "the log in the volume", "in" starts a place and ends no verb.
    const startsPlace = phrase.role === "change" && phrase.rest.at(-1) === "in" &&
      ["the", "my", "a"].includes(words[from + phrase.rest.length]?.base);
    if (!startsPlace) best = { phrase, from };
  }
  const rest = best ? words.splice(best.from, best.phrase.rest.length) : [];
  words.shift();
  if (!best) return { concept: base, role: "detail", also: [], form };
  const { concept, role, also } = best.phrase;
  const isPlural = role === "thing" && rest.at(-1)?.form === "plural";
  return { concept, role, also, form: isPlural ? "plural" : form };
}

/** Empties `words`. */
export function takeTerms(words: Word[]): Term[] {
  const terms: Term[] = [];
  let leads = true;
  while (words.length > 0) {
    const term = takeTerm(words, leads);
    // "that" after a thing starts its description: "images that nothing uses".
    const isRelative = terms.at(-1)?.role === "thing" && term.also.includes("_that");
    if (isRelative) term.concept = "_that";
    leads = term.concept === "_break" ||
      (leads && PREAMBLE.has(term.concept));
    terms.push(term);
  }
  return terms;
}

export function toTerms(texts: string[]): Term[] {
  return takeTerms(texts.map((text) => toWord(text)));
}
