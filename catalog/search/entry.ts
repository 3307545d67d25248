/**
 * An action as the index holds it: its ID, title and words, read as concepts.
 *
 * @module
 */

import { type Action, domainOf, verbOf } from "../action.ts";
import { wordsFor } from "./action_words.ts";
import { priorOf } from "./priors.ts";
import { takeTerms, type Term } from "./terms.ts";
import { toWord, type Word } from "./vocabulary.ts";
import { wordsIn } from "./words.ts";

export interface Entry {
  action: Action;
  /** It gives information, even if Arcane counts it as a write: a test, a check, a scan. */
  informs: boolean;
  prior: number;
  /** The things that it acts on, which a request is expected to name. */
  subjects: string[];
  /** The things that it takes in bulk, which makes it wrong for "the image". */
  bulk: string[];
  /** What it does. "List ignored vulnerabilities" lists, and doesn't ignore. */
  verbs: string[];
  /** The ways to ask for it: its title, its ID and each phrase of its `words`. */
  wordings: Term[][];
  /** How well each concept describes it, from 0 to 1. */
  concepts: Map<string, number>;
}

/** How well a concept describes an action, by where it stands. */
export const STRENGTH = { domain: 1, title: 0.5, words: 0.35, everyPhrase: 0.55 };

/** The catalog says the same few words thousands of times, so each is read once. */
const wordsByChunk = new Map<string, Word[]>();

export function termsOf(text: string): Term[] {
  const words: Word[] = [];
  for (const chunk of text.split(/[\s,()_]+/)) {
    if (!wordsByChunk.has(chunk)) wordsByChunk.set(chunk, wordsIn(chunk).map((it) => toWord(it)));
    words.push(...wordsByChunk.get(chunk)!);
  }
  return takeTerms(words)
    .filter(({ role, concept }) => role !== "grammar" && concept !== "show");
}

function conceptsOf(terms: Term[]): string[] {
  return [...new Set(terms.map((term) => term.concept))];
}

/** "change restart policy" changes, and doesn't restart. */
function withoutLaterVerbs(phrase: Term[]): Term[] {
  const first = phrase.find(({ role }) => role === "change");
  return phrase.filter((term) => term.role !== "change" || term === first);
}

export function toEntry(action: Action): Entry {
  const domain = termsOf(domainOf(action.id));
  const verb = termsOf(verbOf(action.id).replace(/^get$/, "inspect"));
  const title = termsOf(action.title);
  const phrases = wordsFor(action.id)?.split(",").map(termsOf) ?? [];

  const informs = action.kind === "read" || /^(check|test|scan|discover)/.test(verbOf(action.id));
  const verbs = informs
    ? [title[0], ...[...verb, ...phrases.flat()].filter(({ role }) => role === "look")]
    : [...verb, ...[title, ...phrases].flatMap(withoutLaterVerbs)];
  // A concept in one phrase of twenty says less about the action than one in each.
  const concepts = new Map<string, number>();
  const perPhrase = STRENGTH.everyPhrase / phrases.length;
  for (const concept of phrases.flatMap(conceptsOf)) {
    concepts.set(concept, (concepts.get(concept) ?? STRENGTH.words) + perPhrase);
  }
  for (const { concept } of [...title, ...verb]) concepts.set(concept, STRENGTH.title);
  for (const { concept } of domain) concepts.set(concept, STRENGTH.domain);
  return {
    action,
    informs,
    prior: priorOf(action),
    subjects: conceptsOf(
      domain.filter(({ concept, role }) => role !== "change" && concept !== "fleet"),
    )
      .filter((concept) => title.some((it) => it.concept === concept)),
    bulk: conceptsOf(title.filter(({ role, form }) => role === "thing" && form === "plural")),
    verbs: conceptsOf(verbs.filter(({ form }) => form === "base")),
    wordings: [title, [...domain, ...verb], ...phrases],
    concepts,
  };
}
