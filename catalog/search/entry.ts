/**
 * An action as the index holds it: its ID, title, words and argument names, read as concepts.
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
  /** What it does. "List ignored vulnerabilities" lists, and doesn't ignore. */
  verbs: string[];
  /** The ways to ask for it: its title, its ID and each phrase of its `words`. */
  wordings: Term[][];
  /** How well each concept describes it, from 0 to 1. */
  concepts: Map<string, number>;
}

export const STRENGTH = { domain: 1, title: 0.7, words: 0.4, argument: 0.25 };

/** Arguments that say nothing about what an action is for. */
const COMMON_ARGUMENTS = /^(id|start|limit|sort|order|search)$|Id$/;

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
  const argumentNames = Object.keys(action.inputSchema.properties)
    .filter((name) => !COMMON_ARGUMENTS.test(name))
    .flatMap((name) => termsOf(name.replace(/[A-Z]/g, " $&")));

  const informs = action.kind === "read" || /^(check|test|scan|discover)/.test(verbOf(action.id));
  const isVerb = ({ role, form }: Term, place: number): boolean =>
    form === "base" && (role === "look" || (role === "change" && (!informs || place === 0)));
  const rated = (terms: Term[], strength: number): [string, number][] =>
    terms.map(({ concept }) => [concept, strength]);
  return {
    action,
    informs,
    prior: priorOf(action),
    subjects: conceptsOf(domain).filter((concept) => conceptsOf(title).includes(concept)),
    verbs: conceptsOf([title, verb, ...phrases].flatMap((terms) => terms.filter(isVerb))),
    wordings: [title, [...domain, ...verb], ...phrases],
    concepts: new Map([
      ...rated(argumentNames, STRENGTH.argument),
      ...rated(phrases.flat(), STRENGTH.words),
      ...rated([...title, ...verb], STRENGTH.title),
      ...rated(domain, STRENGTH.domain),
    ]),
  };
}
