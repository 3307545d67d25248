/**
 * Edits text that the caller has only seen masked. `oldText` is matched against the masked text, so
 * no answer depends on a secret's value, and a secret is only written where it stays masked.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import { hideKnown, MASK, secretSpans } from "../../results/mask.ts";
import type { Span } from "../../results/secrets/spans.ts";
import { hiddenByPlace, spansByPlace } from "./exposure.ts";

export interface Edit {
  oldText: string;
  newText: string;
}

/** A secret, and where it or its mask starts. */
interface Hidden {
  at: number;
  value: string;
  /** Nothing marks it as a secret but that it repeats one from elsewhere. */
  isEcho: boolean;
}

/**
 * The real text with the one match of `oldText` replaced. `known` holds the secrets from outside
 * this text that are hidden in it too. Throws a `Refusal` when the edit can't be made.
 */
export function editMasked(text: string, edit: Edit, known: string[]): string {
  const { masked, hidden } = mask(text, known);
  const { start, end, replacement } = locate(masked, edit);
  if (hidden.some(({ at }) => [start, end].some((edge) => at < edge && edge < at + MASK.length))) {
    throw new Refusal("bad_arguments", `oldText must hold each ${MASK} whole, or not at all.`);
  }

  const edited = masked.slice(0, start) + replacement + masked.slice(end);
  const replaced = hidden.filter(({ at }) => at >= start && at < end);
  const carried = placesOfMasks(replacement).map((place, _, places) => ({
    ...replaced.length === 1 && places.length === 1
      ? replaced[0]
      : onlyAfter(leadOf(edited, start + place), masked, replaced),
    at: start + place,
  }));
  const growth = edited.length - masked.length;
  const restored = unmask(edited, [
    ...hidden.filter(({ at }) => at < start),
    ...carried,
    ...hidden.filter(({ at }) => at >= end).map((one) => ({ ...one, at: one.at + growth })),
  ]);
  requireStillHidden(restored.text, restored.hidden, known);
  return restored.text;
}

/** The same edit of text that the caller sees as it is. */
export function editPlain(text: string, edit: Edit): string {
  const { start, end, replacement } = locate(text, edit);
  return text.slice(0, start) + replacement + text.slice(end);
}

function mask(text: string, known: string[]): { masked: string; hidden: Hidden[] } {
  const isHidden = hiddenByPlace(text);
  const hidden: Hidden[] = [];
  let masked = "";
  let copied = 0;
  for (const span of secretSpans(text, known)) {
    masked += text.slice(copied, span.start);
    hidden.push({
      at: masked.length,
      value: text.slice(span.start, span.end),
      isEcho: !isHidden(span),
    });
    masked += MASK;
    copied = span.end;
  }
  return { masked: masked + text.slice(copied), hidden };
}

function unmask(masked: string, masks: Hidden[]): { text: string; hidden: Hidden[] } {
  const hidden: Hidden[] = [];
  let text = "";
  let copied = 0;
  for (const one of masks) {
    text += masked.slice(copied, one.at);
    hidden.push({ ...one, at: text.length });
    text += one.value;
    copied = one.at + MASK.length;
  }
  return { text: text + masked.slice(copied), hidden };
}

/** Secrets are compared with each other alone. A comparison with `newText` would test a guess. */
function requireStillHidden(text: string, hidden: Hidden[], known: string[]): void {
  const isHidden = hiddenByPlace(text);
  const placed = hidden.filter(({ isEcho }) => !isEcho);
  const arePlacedHidden = placed.every(({ at, value }) =>
    isHidden({ start: at, end: at + value.length })
  );

  // A secret that has gained text of its own is another value, and no longer hides its echoes.
  const lengthAt = new Map(spansByPlace(text).map(({ start, end }) => [start, end - start]));
  const intact = placed.filter(({ at, value }) => lengthAt.get(at) === value.length);
  const echoes = hidden.filter(({ isEcho }) => isEcho).map(({ value }) => value).join("\n");
  const shown = hideKnown(echoes, [...known, ...intact.map(({ value }) => value)]);
  if (arePlacedHidden && shown.replaceAll(MASK, "").trim() === "") return;
  throw new Refusal(
    "exposes_secret",
    `The edit would leave a ${MASK} value where it is no longer hidden. Keep the name that it is ` +
      "under, or replace the value everywhere.",
  );
}

/** Callers write LF whatever the file has. In a file of mixed line ends, the match decides. */
function locate(text: string, { oldText, newText }: Edit): Span & { replacement: string } {
  for (const lineEnd of text.includes("\r\n") ? ["\r\n", "\n"] : ["\n"]) {
    const [wanted, replacement] = [oldText, newText].map((part) => part.replace(/\r?\n/g, lineEnd));
    const start = text.indexOf(wanted);
    if (start < 0) continue;
    if (!text.includes(wanted, start + 1)) {
      return { start, end: start + wanted.length, replacement };
    }
    throw new Refusal(
      "ambiguous_match",
      "oldText is in the Compose file more than once. Add the lines around it until it is unique.",
    );
  }
  throw new Refusal(
    "no_match",
    "oldText is not in the Compose file. Copy it from what project.compose shows, with its " +
      `indentation and any ${MASK}.`,
  );
}

function placesOfMasks(text: string): number[] {
  const places = [];
  for (let at = text.indexOf(MASK); at >= 0; at = text.indexOf(MASK, at + 1)) places.push(at);
  return places;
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
