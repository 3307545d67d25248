/**
 * Edits a file that the caller has only seen masked. `oldText` is matched against the masked text,
 * so no answer depends on a secret's value, and a secret is only written where it stays masked.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { MASK, secretSpans } from "../../results/mask.ts";
import type { Span } from "../../results/secrets/spans.ts";
import { maskedDiff } from "./diff.ts";
import { type Hidden, type MaskedText, requireStillHidden, unmask } from "./hidden_values.ts";
import { nameOf, requireSize, requireText, requireWritable } from "./text_file.ts";

export interface TextFile {
  path: string;
  text: string;
  /** The secrets that are hidden wherever they stand in it. */
  known: string[];
  /** Those of them that are set in another file, and stay hidden whatever becomes of this one. */
  lasting: string[];
}

export interface Edited {
  text: string;
  /** What the answer tells of the edit. It is made of what the caller has seen or written. */
  change: { file: string; replaced: number; diff: string };
  /** Where the old text has the secrets that the new one has nowhere. */
  dropped: Span[];
}

/** Makes the edit that the call's `oldText`, `newText` and `replaceAll` ask for, or refuses it. */
export function editFile({ args, redact }: WorkflowCall, file: TextFile): Edited {
  const { path, text, known } = file;
  requireText(path, text);
  const before = mask(text, redact ? secretSpans(text, known, path) : []);
  const { matches, replacement } = locate(path, before.text, args);
  requireSize(path, text.length + matches.length * (replacement.length - width(matches[0])));
  const after = redact
    ? replace(before, matches, replacement)
    : { text: spliced(text, matches, replacement), hidden: [] };
  requireStillHidden(before, after, file);

  const edited = unmask(after).text;
  requireSize(path, new TextEncoder().encode(edited).length);
  const kept = new Set(after.hidden.map(({ value }) => value));
  const diff = maskedDiff(path, before.text, after.text, { redact });
  return {
    text: edited,
    change: { file: path, replaced: matches.length, diff },
    dropped: before.hidden.filter(({ value }) => !kept.has(value)).map(({ source }) => source),
  };
}

function width({ start, end }: Span): number {
  return end - start;
}

function spliced(text: string, spans: Span[], replacement: string): string {
  const between = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  return [...between, text.slice(spans.at(-1)?.end ?? 0)].join(replacement);
}

function mask(text: string, spans: Span[]): MaskedText {
  let shrinkage = 0;
  const hidden = spans.map((source) => {
    const at = source.start - shrinkage;
    shrinkage += width(source) - MASK.length;
    return { at, value: text.slice(source.start, source.end), source };
  });
  return { text: spliced(text, spans, MASK), hidden };
}

/** Callers write LF whatever the file has. In a file of mixed line ends, the match decides. */
function locate(
  path: string,
  text: string,
  { oldText, newText = "", replaceAll }: WorkflowCall["args"],
): { matches: Span[]; replacement: string } {
  requireWritable("newText", String(newText));
  for (const lineEnd of text.includes("\r\n") ? ["\r\n", "\n"] : ["\n"]) {
    const [wanted, replacement] = [oldText, newText]
      .map((part) => String(part).replace(/\r?\n/g, lineEnd));
    const starts = placesOf(wanted, text);
    if (starts.length === 0) continue;
    if (replaceAll || !text.includes(wanted, starts[0] + 1)) {
      return {
        matches: starts.map((start) => ({ start, end: start + wanted.length })),
        replacement,
      };
    }
    throw new Refusal(
      "ambiguous_match",
      `oldText is in ${nameOf(path)} more than once. Add the lines around it until it is unique, ` +
        "or pass replaceAll: true.",
    );
  }
  throw new Refusal(
    "no_match",
    `oldText is not in ${nameOf(path)}. Copy it from the file as it is shown, with its ` +
      `indentation and any ${MASK}.`,
  );
}

function placesOf(wanted: string, text: string): number[] {
  const places = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
    places.push(at);
  }
  return places;
}

/** Each mask of the replacement stands for a value of the match that it replaces. */
function replace(before: MaskedText, matches: Span[], replacement: string): MaskedText {
  const text = spliced(before.text, matches, replacement);
  const places = placesOf(MASK, replacement);
  const waiting = before.hidden.toReversed();
  const hidden: Hidden[] = [];
  let growth = 0;

  function takeUpTo(edge: number): Hidden[] {
    const taken = [];
    while (waiting.length > 0 && waiting.at(-1)!.at < edge) taken.push(waiting.pop()!);
    if (taken.every(({ at }) => at + MASK.length <= edge)) return taken;
    throw new Refusal("bad_arguments", `oldText must hold each ${MASK} whole, or not at all.`);
  }

  function keepUpTo(edge: number): void {
    for (const one of takeUpTo(edge)) hidden.push({ ...one, at: one.at + growth });
  }

  for (const match of matches) {
    keepUpTo(match.start);
    const replaced = takeUpTo(match.end);
    for (const at of places.map((place) => match.start + growth + place)) {
      const isOnly = replaced.length === 1 && places.length === 1;
      hidden.push({
        ...isOnly ? replaced[0] : onlyAfter(leadOf(text, at), before.text, replaced),
        at,
      });
    }
    growth += replacement.length - width(match);
  }
  keepUpTo(Infinity);
  return { text, hidden };
}

/** What comes before a mask on its line, which names the value. */
function leadOf(text: string, at: number): string {
  return text.slice(text.lastIndexOf("\n", at) + 1, at).trim();
}

/** Masks are told apart by name, not by order, so that moving lines can't swap two secrets. */
function onlyAfter(lead: string, masked: string, replaced: Hidden[]): Hidden {
  const sources = replaced.filter(({ at }) => leadOf(masked, at) === lead);
  if (sources.length === 1) return sources[0];
  throw new Refusal(
    "bad_arguments",
    `It is not clear which value a ${MASK} in newText stands for. Each must follow the same name ` +
      "as exactly one in oldText: make smaller edits.",
  );
}
