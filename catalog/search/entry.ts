/**
 * An action as the index holds it: its ID, title and words, read as concepts.
 *
 * @module
 */

import { type Action, domainOf, verbOf } from "../action.ts";
import { priorOf } from "./priors.ts";
import { type Term, toTerms } from "./terms.ts";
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
export const STRENGTH = { domain: 1, title: 0.7, words: 0.25, everyPhrase: 0.4 };

function termsOf(text: string): Term[] {
  return toTerms(text.split(/[\s,()_]+/).flatMap(wordsIn))
    .filter(({ role, concept }) => role !== "grammar" && concept !== "show");
}

function conceptsOf(terms: Term[]): string[] {
  return [...new Set(terms.map((term) => term.concept))];
}

export function toEntry(action: Action): Entry {
  const domain = termsOf(domainOf(action.id));
  const verb = termsOf(verbOf(action.id).replace(/^get$/, "inspect"));
  const title = termsOf(action.title);
  const phrases = action.words?.split(",").map(termsOf) ?? [];

  const informs = action.kind === "read" || /^(check|test|scan|discover)/.test(verbOf(action.id));
  const verbs = informs
    ? [title[0], ...[...verb, ...phrases.flat()].filter(({ role }) => role === "look")]
    : [...title, ...verb, ...phrases.flat()];
  const rated = (terms: Term[], strength: number): [string, number][] =>
    terms.map(({ concept }) => [concept, strength]);
  // A concept in one phrase of twenty says less about the action than one in each.
  const strengthInWords = (concept: string): number =>
    STRENGTH.words + STRENGTH.everyPhrase *
      phrases.filter((terms) => terms.some((term) => term.concept === concept)).length /
      phrases.length;
  return {
    action,
    informs,
    prior: priorOf(action),
    subjects: conceptsOf(domain).filter((concept) => title.some((it) => it.concept === concept)),
    bulk: conceptsOf(title.filter(({ role, form }) => role === "thing" && form === "plural")),
    verbs: conceptsOf(verbs.filter(({ form }) => form === "base")),
    wordings: [title, [...domain, ...verb], ...phrases],
    concepts: new Map([
      ...conceptsOf(phrases.flat()).map((it): [string, number] => [it, strengthInWords(it)]),
      ...rated([...title, ...verb], STRENGTH.title),
      ...rated(domain, STRENGTH.domain),
    ]),
  };
}
