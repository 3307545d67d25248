/**
 * Finds given secrets in a text, in one pass however many there are.
 *
 * @module
 */

import { toBase64 } from "../../base/text.ts";
import { MASK, type Span } from "./spans.ts";

export type Finder = (text: string) => Span[];

/** Anything shorter would match all over a text. */
const MIN_LENGTH = 4;
/** Short words and numbers, such as `postgres`, also name images, users and ports. */
const COMMONPLACE = /^(?:.{0,5}|[a-z]{1,10}|\d{1,7})$/s;

/** Whether a value found to be secret in one place can be hidden everywhere else. */
export function isDistinctive(secret: string): boolean {
  return !COMMONPLACE.test(secret) && !secret.includes(MASK);
}

function spellingsOf(secret: string): string[] {
  const spellings = [secret, toBase64(secret).replaceAll("=", "")];
  if (/^[\w.-]*$/.test(secret)) return spellings;
  return spellings.concat(
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ s: secret }).toString().slice(2),
    new URLSearchParams(`s=${secret.replace(/[&+]/g, encodeURIComponent)}`).get("s")!,
  );
}

/** A number made of the first few characters at `index`, to look up without making a string. */
function prefixAt(text: string, index: number): number {
  let prefix = 0;
  for (let at = index; at < index + MIN_LENGTH; at++) prefix = prefix << 7 ^ text.charCodeAt(at);
  return prefix;
}

function isInsideWord(text: string, { start, end }: Span): boolean {
  return /[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(end));
}

export function finderOf(secrets: string[]): Finder {
  const spellings = new Set(
    [...new Set(secrets)].filter(({ length }) => length >= MIN_LENGTH).flatMap(spellingsOf),
  );
  if (spellings.size === 0) return () => [];
  const lengths = new Map<number, Set<number>>();
  for (const spelling of spellings) {
    const prefix = prefixAt(spelling, 0);
    lengths.set(prefix, (lengths.get(prefix) ?? new Set<number>()).add(spelling.length));
  }

  return (text) => {
    const spans: Span[] = [];
    let covered = 0;
    for (let start = 0; start <= text.length - MIN_LENGTH; start++) {
      const candidates = lengths.get(prefixAt(text, start));
      if (!candidates) continue;
      for (const length of candidates) {
        const span = { start, end: start + length };
        if (span.end <= covered || span.end > text.length) continue;
        const found = text.slice(start, span.end);
        if (!spellings.has(found) || COMMONPLACE.test(found) && isInsideWord(text, span)) continue;
        spans.push(span);
        covered = span.end;
      }
      start = Math.max(start, covered - MIN_LENGTH);
    }
    return spans;
  };
}
