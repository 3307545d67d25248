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

export interface Vocabulary {
  /** Keyed by base forms, joined by a space, or by `..` where they may stand apart. */
  meanings: Map<string, Meaning>;
  /** The words that are listed alone, and so are never reduced to another. */
  listed: Set<string>;
  /** The words that a phrase starts with. */
  phraseHeads: Set<string>;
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

function* entriesOf(text: string): Generator<{ concept: string; role: Role; entry: string }> {
  let role: Role = "detail";
  for (const line of text.replaceAll("\n  ", " ").split("\n")) {
    if (line.startsWith("[")) role = line.slice(1, -1) as Role;
    if (!/^\w/.test(line)) continue;
    const [concept, entries] = line.split(":");
    for (const entry of [concept, ...entries.split(",")]) {
      if (entry) yield { concept, role, entry: entry.trim() };
    }
  }
}

function parse(text: string): Vocabulary {
  const entries = [...entriesOf(text)];
  const listed = new Set(entries.map(({ entry }) => entry.replace(/^[~^]/, "")));
  const keyOf = (entry: string): string =>
    entry.replace(/\w+/g, (word) => toWord(word, listed).base);

  const meanings = new Map<string, Meaning>();
  const borrowers = new Map<string, string[]>();
  for (const { concept, role, entry } of entries) {
    const isWeak = /^[~@]/.test(entry);
    const key = entry.startsWith("@") ? entry : keyOf(entry.replace("~", ""));
    if (!isWeak && !meanings.has(key)) meanings.set(key, { concept, role, also: [] });
    else borrowers.set(key, [...borrowers.get(key) ?? [], concept]);
  }
  // A word with only weak meanings is a concept of its own, and a verb if it stands for one.
  for (const [key, [borrower]] of borrowers) {
    const role = meanings.get(borrower)?.role === "change" ? "change" : "detail";
    if (!meanings.has(key)) meanings.set(key, { concept: key, role, also: [] });
  }
  for (const [key, meaning] of meanings) {
    const lenders = [key.replace("^", ""), `@${meaning.concept}`];
    meaning.also = lenders.flatMap((lender) => borrowers.get(lender) ?? []);
  }
  const heads = [...meanings.keys()].flatMap((key) => /^\^?(\w+)[ .]/.exec(key)?.[1] ?? []);
  return { meanings, listed, phraseHeads: new Set(heads) };
}
