/**
 * Splits text into terms: words and set phrases, each with its meaning.
 *
 * @module
 */

import { type Form, type Meaning, toWord, vocabulary, type Word } from "./vocabulary.ts";

export interface Term extends Meaning {
  form: Form;
}

/** What may come before a clause's verb or question word. */
export const PREAMBLE = new Set(["_polite", "_break", "_and", "_filler", "_needs", "now"]);

const LONGEST_PHRASE = 5;
/** How many words may stand inside a phrase such as "turn … on". */
const LONGEST_GAP = 5;
const PLACE = /^in (the|my|a)$/;

/** The phrases that may start at the head of `words`, likeliest first: their keys and places. */
function* phrasesAt(words: Word[]): Generator<{ key: string; from: number; to: number }> {
  const head = words[0].base;
  for (let from = 1; from <= LONGEST_GAP + 1; from++) {
    for (let to = Math.min(from + LONGEST_PHRASE - 1, words.length); to > from; to--) {
      const tail = words.slice(from, to).map((word) => word.base).join(" ");
      if (from === 1) yield { key: `${head} ${tail}`, from, to };
      yield { key: `${head}..${tail}`, from, to };
    }
  }
}

/** Takes the phrase or the word at the head of `words` out of them. */
function takeTerm(words: Word[], leads: boolean): Term {
  const { meanings, phraseHeads } = vocabulary();
  const [{ base, form }] = words;
  const find = (key: string): Meaning | undefined =>
    (leads && form === "base" && meanings.get(`^${key}`)) || meanings.get(key);

  for (const { key, from, to } of phraseHeads.has(base) ? phrasesAt(words) : []) {
    const meaning = find(key);
    if (!meaning || (form === "plural" && key.includes(".."))) continue;
    // In "the log in the volume", "in" starts a place and ends no verb.
    if (meaning.role === "change" && PLACE.test(`${words[to - 1].base} ${words[to]?.base}`)) {
      continue;
    }
    const isPlural = meaning.role === "thing" && words[to - 1].form === "plural";
    words.splice(from, to - from);
    words.shift();
    return { ...meaning, form: isPlural ? "plural" : form };
  }
  words.shift();
  return { ...find(base) ?? { concept: base, role: "detail", also: [] }, form };
}

export function toTerms(texts: string[]): Term[] {
  const words = texts.map((text) => toWord(text));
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
