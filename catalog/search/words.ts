/**
 * Splits text into plain words, telling the user's own names from words and slips.
 *
 * @module
 */

import { correct, type Dictionary } from "./spelling.ts";
import { toWord, vocabulary } from "./vocabulary.ts";

/** Bounds the work on a pasted log or file. */
const MAX_WORDS = 60;
const MAX_CORRECTIONS = 6;

/** The user's own names mean nothing, but the shape of one tells what it names. */
const NAME_SHAPES: [shape: RegExp, word: string][] = [
  [/^(cve|ghsa)-/i, "cve"],
  [/^(docker-)?compose\.ya?ml$/i, "compose"],
  [/^\.env$/, "dotenv"],
  [/^[A-Z][A-Z\d]*[_=]/, "_variable_name"],
  [/^https?:|^\d+\.\d+\.\d+\.\d/, "url"],
  [/\.(tar|tgz|gz)$/, "tar"],
  [/\.(ya?ml|json|conf|cfg|cnf|ini|toml|xml|env|properties|lock)$/, "_file_name"],
  [/\.(txt|md|db|sqlite3?|sql|bak|pem|crt|key|sh|py|php|html|css|log|png|jpg|pdf)$/, "_file_name"],
  [/^\//, "_path"],
  [/^(ghcr|quay|docker|gcr|lscr)\.io$/, "registry"],
  [/[a-z][:/][a-z\d]/, "_image_name"],
  [/^\d\d?(:\d\d|(:\d\d)?[ap]m)$/i, "_time_of_day"],
  [/^(node|worker|manager)-?\d/, "node"],
];

/** Lower case, without accents or apostrophes. */
export function plain(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
}

function isKnown(word: string): boolean {
  return vocabulary().listed.has(toWord(word).base);
}

/** The words in a run of text without spaces. A name such as `old-nginx` stays whole. */
export function wordsIn(chunk: string): string[] {
  if (/^[a-z]+$/.test(chunk)) return [chunk];
  const shape = NAME_SHAPES.find(([pattern]) => pattern.test(chunk));
  if (shape) return [shape[1]];
  const spaced = /^[a-z]{3}/.test(chunk) ? chunk.replace(/(?<=[a-z])(?=[A-Z])/g, " ") : chunk;
  const parts: string[] = plain(spaced).match(/[a-z\d]+/g) ?? [];
  const { phrases, listed } = vocabulary();
  if (parts.length < 2 || listed.has(parts.join(" "))) return parts;
  if (isKnown(parts.join(""))) return [parts.join("")];
  if (parts.some((part) => phrases.get(part)?.at(-1)?.concept === "_app")) return ["_app"];
  const isPhrase = parts.every(isKnown) ||
    (phrases.get(parts[0])?.some(({ rest }) => rest.length > 0) && !/[_\d]/.test(chunk));
  return isPhrase ? parts : ["_own_name"];
}

/** An unknown word with a capital is likely a person, and one in capitals a variable. */
function asName(word: string, typed: string): string {
  if (/^[A-Z]{2}/.test(typed)) return "_capitals";
  return /^[A-Z]/.test(typed) ? "_person" : word;
}

/** The words of each stretch between punctuation marks, with slips corrected. */
export function stretchesOf(query: string, dictionary: Dictionary): string[][] {
  const stretches: string[][] = [[]];
  let [words, corrections] = [0, 0];
  for (const [place, chunk] of query.split(/\s+/, MAX_WORDS).entries()) {
    const typed = chunk.replace(/^[¿¡("'`]{1,3}|[,.;:?!)"'`]{1,4}$/g, "");
    const isName = place > 0 && /^[A-Z][a-z]|\d/.test(typed);
    for (const word of wordsIn(typed)) {
      if (words++ === MAX_WORDS) return stretches;
      const isRight = isKnown(word) || dictionary[word[0]]?.includes(word);
      const isSuspect = !isRight && !isName && corrections++ < MAX_CORRECTIONS;
      const meant = isRight ? word : isSuspect && correct(word, dictionary);
      stretches.at(-1)!.push(meant || asName(word, typed));
    }
    if (/[,.;:?!]$|^[-–—]$/.test(chunk)) stretches.push([]);
  }
  return stretches;
}
