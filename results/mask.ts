/**
 * Hides secrets and keeps every byte around them. A secret is found by its name or by its shape,
 * and is then hidden wherever else it appears in the same text or value.
 *
 * @module
 */

import { type Finder, finderOf, isDistinctive, withoutNames } from "./secrets/known.ts";
import { privateKeyFollower } from "./secrets/private_keys.ts";
import { rewriteStrings, textSpans, Verdict } from "./secrets/scan.ts";
import { hideSpans, MASK, type Span, tidy } from "./secrets/spans.ts";
import { announcementFollower } from "./secrets/words.ts";
import { printable } from "../base/text.ts";

export { findMask } from "./secrets/find_mask.ts";
export { isSecretName } from "./secrets/names.ts";
export { MASK };

function secretsAt(text: string, spans: Span[]): string[] {
  return tidy(text, spans).map(({ start, end }) => text.slice(start, end)).filter(isDistinctive);
}

/** What {@link maskText} hides, in order. No span holds a line break. */
export function secretSpans(text: string, known: string[] = [], file?: string): Span[] {
  const spans = textSpans(text, file);
  const repeated = withoutNames(known.concat(secretsAt(text, spans)), text);
  return tidy(text, spans.concat(finderOf(repeated)(text)));
}

/** `file` is the name or path of the file that the text is, which can make all of it secret. */
export function maskText(text: string, known: string[] = [], file?: string): string {
  return hideSpans(text, secretSpans(text, known, file));
}

/** The secrets of a file that can be hidden in other text too. */
export function secretsOfFile(file: string, text: string): string[] {
  return withoutNames(secretsAt(text, textSpans(text, file)), text);
}

/** Hides the known values, also URL-encoded or in base64, and nothing else. */
export function hideKnown(text: string, known: string[]): string {
  return hideSpans(text, finderOf(known)(text));
}

/** Masks a log line by line. It remembers being inside a private key, which spans many lines. */
export function lineMasker(known: string[]): (line: string) => string {
  const findKnown = finderOf(known);
  const findKeyBody = privateKeyFollower();
  const findAnnounced = announcementFollower();
  return (raw) => {
    // Colours go first: one between a name and its value would hide the pair from the scan.
    const line = printable(raw);
    return hideSpans(
      line,
      textSpans(line).concat(findKnown(line), findKeyBody(line), findAnnounced(line)),
    );
  };
}

/** The secrets in a value, and where they are in each of its strings. */
function survey(value: unknown): { secrets: string[]; spansIn: Map<string, Span[]> } {
  const secrets = new Set<string>();
  const spansIn = new Map<string, Span[]>();
  rewriteStrings(value, (raw, placed) => {
    if (!placed) return raw;
    const isNew = !spansIn.has(raw);
    if (isNew) spansIn.set(raw, textSpans(raw));
    const spans = isNew ? placed.concat(spansIn.get(raw)!) : placed;
    if (spans.length > 0) secretsAt(raw, spans).forEach((secret) => secrets.add(secret));
    return raw;
  });
  return { secrets: [...secrets], spansIn };
}

/** The values that {@link maskData} hides, but for those too common to hide in other text. */
export function secretsIn(value: unknown): string[] {
  return withoutNames(survey(value).secrets, value);
}

/** A masked copy. In a part marked with {@link revealed}, only `neverShown` values are hidden. */
export function maskData(value: unknown, known: string[] = [], neverShown: string[] = []): unknown {
  const { secrets, spansIn } = survey(value);
  const findAll = finderOf(withoutNames(secrets.concat(known), value).concat(neverShown));
  let findNeverShown: Finder | undefined;
  return rewriteStrings(value, (text, placed) => {
    if (placed) return hideSpans(text, placed.concat(spansIn.get(text)!, findAll(text)));
    findNeverShown ??= finderOf(neverShown);
    return hideSpans(text, findNeverShown(text));
  });
}

/** Marks a part of a value as one that {@link maskData} shows. */
export function revealed(value: unknown): unknown {
  return new Verdict(value, false);
}

/** Marks a part of a value as one that {@link maskData} hides, whatever it looks like. */
export function hidden(value: unknown): unknown {
  return new Verdict(value, true);
}
