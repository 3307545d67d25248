/**
 * Turns words into the concepts of `vocabulary.txt`, so that a request and an action can meet
 * whatever words, tense or language each uses.
 *
 * @module
 */

import source from "./vocabulary.txt" with { type: "text" };

export type Role =
  | "change"
  | "look"
  | "report"
  | "thing"
  | "detail"
  | "qualifier"
  | "hint"
  | "grammar";

/** How a word differs from its listed form. Only a `base` verb can be an order. */
export type Form = "base" | "plural" | "tensed";

export interface Meaning {
  concept: string;
  role: Role;
  /** Concepts that the word may also stand for. */
  also: string[];
}

export interface Word {
  base: string;
  form: Form;
}

/** An entry of the vocabulary: a first word, and the base forms of any that follow it. */
export interface Phrase extends Meaning {
  rest: string[];
  canPart: boolean;
  mustLead: boolean;
}

interface Vocabulary {
  /** By the base form of their first word, longest first. */
  phrases: Map<string, Phrase[]>;
  /** The entries as written, without their marks. A word listed alone is never reduced. */
  listed: Set<string>;
}

/** Endings, and what each may have replaced: English first, then Spanish. */
const INFLECTIONS: [ending: RegExp, restored: string[], form: Form][] = [
  [/s$/, [""], "plural"],
  [/es$/, [""], "plural"],
  [/ies$/, ["y"], "plural"],
  [/(ed|ing)$/, ["e", ""], "tensed"],
  [/(.)\1(ed|ing)$/, ["$1"], "tensed"],
  [/ied$/, ["y"], "tensed"],
  [/(?<=...[aer]|pon|haz|ten)(me|te|se|nos)?(l[aeo]s?|me|nos|se)$/, ["", "r"], "base"],
  [/(?<=...)[ae](me|te)?(l[aeo]s?|me)?$/, ["ar", "er", "ir"], "base"],
  [/(?<=[ai]d)as?$/, ["o"], "tensed"],
  [/(?<=..)([ai]d[ao]s?|ando|iendo|[ae][ns]|i?o|aron|aba)$/, ["ar", "er", "ir"], "tensed"],
];

const NONE: string[] = [];

let loaded: Vocabulary | undefined;

export function vocabulary(): Vocabulary {
  return loaded ??= parse(source);
}

export function toWord(text: string, listed = vocabulary().listed): Word {
  if (listed.has(text)) return { base: text, form: "base" };
  for (const [ending, restored, form] of INFLECTIONS) {
    if (!ending.test(text)) continue;
    const base = restored.map((end) => text.replace(ending, end)).find((it) => listed.has(it));
    if (base) return { base, form };
  }
  const base = text.replace(/(?<=..[^s])s$/, "");
  return { base, form: base === text ? "base" : "plural" };
}

function entriesOf(text: string): { concept: string; role: Role; entry: string }[] {
  let role: Role = "detail";
  return text.replaceAll("\n  ", " ").split("\n").flatMap((line) => {
    if (line.startsWith("[")) role = line.slice(1, -1) as Role;
    if (!/^\w/.test(line)) return [];
    const entries = line.split(/[:,] ?/).filter(Boolean);
    return entries.map((entry) => ({ concept: entries[0], role, entry }));
  });
}

function parse(text: string): Vocabulary {
  const entries = entriesOf(text);
  const listed = new Set(entries.map(({ entry }) => entry.replace(/^[~^]/, "")));
  const keyOf = (entry: string): string =>
    /[ .]/.test(entry) ? entry.replace(/\w+/g, (word) => toWord(word, listed).base) : entry;

  const meanings = new Map<string, Pick<Meaning, "concept" | "role">>();
  const borrowers = new Map<string, string[]>();
  for (const entry of entries) {
    const key = keyOf(entry.entry.replace("~", ""));
    if (!/^[~@]/.test(entry.entry) && !meanings.has(key)) meanings.set(key, entry);
    else borrowers.set(key, [...borrowers.get(key) ?? [], entry.concept]);
  }
  // A word with only weak meanings is a concept of its own, and a verb if it stands for one.
  for (const [key, [borrower]] of borrowers) {
    const role = meanings.get(borrower)?.role === "change" ? "change" : "detail";
    if (!meanings.has(key) && !key.startsWith("@")) meanings.set(key, { concept: key, role });
  }

  const phrases = new Map<string, Phrase[]>();
  for (const [key, { concept, role }] of meanings) {
    const words = key.replace("^", "");
    const [first, ...rest] = words.split(/ |\.\./);
    const borrowed = borrowers.get(`@${concept}`) ?? NONE;
    const also = borrowers.get(words)?.concat(borrowed) ?? borrowed;
    const phrase = {
      concept,
      role,
      also,
      rest: rest.length > 0 ? rest : NONE,
      canPart: key.includes(".."),
      mustLead: key !== words,
    };
    phrases.set(first, [...phrases.get(first) ?? [], phrase].sort(likeliestFirst));
  }
  return { phrases, listed };
}

function likeliestFirst(a: Phrase, b: Phrase): number {
  return b.rest.length - a.rest.length || +a.canPart - +b.canPart || +b.mustLead - +a.mustLead;
}
