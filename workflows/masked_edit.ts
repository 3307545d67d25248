/**
 * Edits text that the caller has only seen masked. `oldText` is matched against the masked text, so
 * no answer depends on a secret's value, and a secret is only written where it stays masked.
 *
 * @module
 */

import { Refusal } from "../api/failure.ts";
import { MASK, secretSpans } from "../results/mask.ts";
import { envValues } from "./dotenv.ts";

interface Span {
  start: number;
  end: number;
}

/** A mask's place in the masked text, and the value that it stands for. */
interface Hidden {
  at: number;
  value: string;
}

/** The real text with the one match of `oldText` replaced. Throws a `Refusal` otherwise. */
export function editMasked(text: string, spans: Span[], oldText: string, newText: string): string {
  const { masked, hidden } = mask(text, spans);
  const [wanted, replacement] = withLineEndsOf(masked, oldText, newText);
  const { start, end } = onlyMatch(masked, wanted);
  if (hidden.some(({ at }) => [start, end].some((edge) => at < edge && edge < at + MASK.length))) {
    throw new Refusal("bad_arguments", `oldText must hold each ${MASK} whole, or not at all.`);
  }

  const edited = masked.slice(0, start) + replacement + masked.slice(end);
  const replaced = hidden.filter(({ at }) => at >= start && at < end);
  const growth = replacement.length - wanted.length;
  const carried = placesOfMasks(replacement).map((place, _, places): Hidden => ({
    at: start + place,
    value: replaced.length === 1 && places.length === 1
      ? replaced[0].value
      : valueAfter(leadOf(edited, start + place), masked, replaced),
  }));
  const restored = unmask(edited, [
    ...hidden.filter(({ at }) => at < start),
    ...carried,
    ...hidden.filter(({ at }) => at >= end).map(({ at, value }) => ({ at: at + growth, value })),
  ]);
  if (unmaskedAmong(restored.text, restored.spans).length) {
    throw new Refusal(
      "exposes_secret",
      `The edit would leave a ${MASK} value where it is no longer hidden. Keep the name that it ` +
        "is under, or replace the value as well.",
    );
  }
  return restored.text;
}

/** The `.env` secrets that `after` puts in plain view more often than `before` did. */
export function newlyExposed(before: string, after: string, envContent: string): string[] {
  const already = exposedReferences(before, envContent);
  const added = exposedReferences(after, envContent).filter((name) => {
    const index = already.indexOf(name);
    if (index >= 0) already.splice(index, 1);
    return index < 0;
  });
  return [...new Set(added)];
}

function exposedReferences(compose: string, envContent: string): string[] {
  const values = envValues(envContent);
  const secrets: (Span & { name: string })[] = [];
  let growth = 0;
  const expanded = compose.replace(/\$\$|\$\{?(\w+)\}?/g, (reference, name = "", at: number) => {
    if (!values.has(name)) return reference;
    // A value that Compose computes is unknown here, so only its name can make it a secret.
    const value = (values.get(name) ?? "computed-value").replace(/[\s"'#]/g, "_");
    const shift = at + growth - `${name}=`.length;
    for (const { start, end } of secretSpans(`${name}=${value}`)) {
      secrets.push({ name, start: start + shift, end: end + shift });
    }
    growth += value.length - reference.length;
    return value;
  });
  return unmaskedAmong(expanded, secrets).map(({ name }) => name);
}

function unmaskedAmong<T extends Span>(text: string, secrets: T[]): T[] {
  const isMasked = new Uint8Array(text.length);
  for (const { start, end } of secretSpans(text)) isMasked.fill(1, start, end);
  return secrets.filter(({ start, end }) => isMasked.subarray(start, end).includes(0));
}

function mask(text: string, spans: Span[]): { masked: string; hidden: Hidden[] } {
  const hidden: Hidden[] = [];
  let masked = "";
  let copied = 0;
  for (const { start, end } of spans) {
    masked += text.slice(copied, start);
    hidden.push({ at: masked.length, value: text.slice(start, end) });
    masked += MASK;
    copied = end;
  }
  return { masked: masked + text.slice(copied), hidden };
}

function unmask(masked: string, hidden: Hidden[]): { text: string; spans: Span[] } {
  const spans: Span[] = [];
  let text = "";
  let copied = 0;
  for (const { at, value } of hidden) {
    text += masked.slice(copied, at);
    spans.push({ start: text.length, end: text.length + value.length });
    text += value;
    copied = at + MASK.length;
  }
  return { text: text + masked.slice(copied), spans };
}

/** Callers write LF whatever the file has. In a file of mixed line ends, the match decides. */
function withLineEndsOf(text: string, oldText: string, newText: string): string[] {
  const spelt = (end: string): string[] => [oldText, newText].map((t) => t.replace(/\r?\n/g, end));
  const spellings = text.includes("\r\n") ? [spelt("\r\n"), spelt("\n")] : [spelt("\n")];
  return spellings.find(([wanted]) => text.includes(wanted)) ?? [oldText, newText];
}

function onlyMatch(text: string, wanted: string): Span {
  const start = text.indexOf(wanted);
  if (start < 0) {
    throw new Refusal(
      "no_match",
      "oldText is not in the Compose file. Copy it from what project.compose shows, with its " +
        `indentation and any ${MASK}.`,
    );
  }
  if (text.includes(wanted, start + 1)) {
    throw new Refusal(
      "ambiguous_match",
      "oldText is in the Compose file more than once. Add the lines around it until it is unique.",
    );
  }
  return { start, end: start + wanted.length };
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
function valueAfter(lead: string, masked: string, replaced: Hidden[]): string {
  const sources = replaced.filter(({ at }) => leadOf(masked, at) === lead);
  if (sources.length === 1) return sources[0].value;
  throw new Refusal(
    "bad_arguments",
    `It is not clear which value a ${MASK} in newText stands for. Each must follow the same name ` +
      "as exactly one in oldText: make smaller edits.",
  );
}
