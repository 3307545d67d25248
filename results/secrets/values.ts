/**
 * Finds where a value ends, in the syntaxes that configuration is written in. Each function takes
 * the index at which the value starts, and leaves the value's quotes outside its span.
 *
 * @module
 */

import { matchAt, type Span } from "./spans.ts";

const QUOTE = /"""|'''|\\?"|['`]/y;
const AFTER_QUOTE = /[\s,;)\]}>/"'\\.&]/;
const REST_OF_LINE = /[^\r\n]*/y;
const WORD =
  /(?:\{\{[^}\n]{0,200}\}\}|\$\{[^}\s]{0,200}\}|\$\(cat [^)\s]{1,200}\)|[^\s"'\\]|\\(?!["n])|["'](?=\w))*/y;
const MAX_PUNCTUATION = 3;
const NEXT_LINE = /(?:[ \t]*\r?\n)+[^\r\n]*/y;

/** The index of the quote that closes a string whose content starts at `start`, or -1. */
export function closingQuote(text: string, start: number, quote: string): number {
  for (let at = start; at < text.length; at++) {
    if (quote === "'" && text.startsWith("''", at)) at++;
    else if (text.startsWith(quote, at)) return at;
    else if (text[at] === "\\" && (quote !== "'" || /^'\S/.test(text.slice(at + 1, at + 3)))) at++;
  }
  return -1;
}

/** Where the bracket at `index` is closed, or the end of a text that was cut short. */
export function closingBracket(text: string, index: number): number {
  for (let at = index, open = 0; at < text.length; at++) {
    if ("{[".includes(text[at])) open++;
    else if ("}]".includes(text[at]) && --open === 0) return at;
  }
  return text.length;
}

/** Undefined when no quote opens at `index`, or it is not closed where the value ends. */
export function quotedAt(text: string, index: number): Span | undefined {
  const quote = matchAt(QUOTE, text, index);
  if (!quote) return;
  const start = index + quote.length;
  const end = closingQuote(text, start, quote);
  if (end >= 0 && AFTER_QUOTE.test(text[end + quote.length] ?? " ")) return { start, end };
}

export function spanAt(pattern: RegExp, text: string, start: number): Span {
  return { start, end: start + matchAt(pattern, text, start).trimEnd().length };
}

function isPunctuation(word: string, index: number): boolean {
  const opening = "([{"[")]}".indexOf(word[index])];
  return opening ? !word.includes(opening) : word[index] === "," || word[index] === ";";
}

/** One quoted or bare word, without the punctuation of the sentence or list around it. */
export function wordAt(text: string, start: number): Span {
  const quoted = quotedAt(text, start);
  if (quoted) return quoted;
  const word = matchAt(WORD, text, start);
  let length = word.length;
  while (length > word.length - MAX_PUNCTUATION && isPunctuation(word, length - 1)) length--;
  return { start, end: start + length };
}

/** Up to the end of the line, or to the first match of `stop`. */
export function lineAt(text: string, start: number, stop: RegExp): Span {
  const line = matchAt(REST_OF_LINE, text, start);
  const end = line.search(stop);
  return { start, end: start + (end < 0 ? line : line.slice(0, end)).trimEnd().length };
}

/**
 * The lines after `index` that are indented past `column`. Without `stop` they are literal text;
 * with it they may be the items of a list, and end at the first that it matches.
 */
export function linesBelow(text: string, index: number, column: number, stop?: RegExp): Span[] {
  const lines: Span[] = [];
  let position = index + matchAt(REST_OF_LINE, text, index).length;
  for (let next; (next = matchAt(NEXT_LINE, text, position));) {
    const line = next.slice(next.lastIndexOf("\n") + 1);
    const content = stop ? line.replace(/^[ \t]*(?:- +)?/, "") : line.trimStart();
    if (!content || line.length - content.length <= column || stop?.test(content)) break;
    position += next.length;
    lines.push({ start: position - content.length, end: position });
  }
  return lines;
}
