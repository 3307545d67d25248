/** Follows a file's hidden values through an edit, and refuses one that would show any. @module */

import { Refusal } from "../../base/failure.ts";
import { hideKnown, MASK } from "../../results/mask.ts";
import { withoutNames } from "../../results/secrets/known.ts";
import type { Span } from "../../results/secrets/spans.ts";
import { coverIn } from "./exposure.ts";

export interface Hidden {
  /** Where its mask starts. */
  at: number;
  value: string;
  /** Where it stood in the file before the edit. */
  source: Span;
}

export interface MaskedText {
  text: string;
  hidden: Hidden[];
}

/**
 * A new place must hide each of these that the old place hid. If the real value alone were tried,
 * a refusal would tell something of it, such as whether it is all capitals or holds a semicolon.
 */
const STAND_INS = ["hunter", "HUNTER", "Ab3;x,y&z"];

/** The text with its values, or with `standIn` for each, and where they then are. */
export function unmask(masked: MaskedText, standIn?: string): { text: string; spans: Span[] } {
  const spans: Span[] = [];
  let text = "";
  let copied = 0;
  for (const { at, value } of masked.hidden) {
    text += masked.text.slice(copied, at);
    spans.push({ start: text.length, end: text.length + (standIn ?? value).length });
    text += standIn ?? value;
    copied = at + MASK.length;
  }
  return { text: text + masked.text.slice(copied), spans };
}

/** For each value that its place hides, how much is hidden along with it. */
function coversOf(masked: MaskedText, path: string, standIn?: string): Map<Hidden, number> {
  const { text, spans } = unmask(masked, standIn);
  const coverOf = coverIn(text, path);
  return new Map(spans.flatMap((span, index) => {
    const cover = coverOf(span);
    const extra = cover && cover.end - cover.start - (span.end - span.start);
    return extra === undefined ? [] : [[masked.hidden[index], extra]];
  }));
}

function sourcesOf(covers: Map<Hidden, number>): Set<Span> {
  return new Set(covers.keys().map(({ source }) => source));
}

/** Secrets are compared with each other alone. A comparison with `newText` would test a guess. */
export function requireStillHidden(
  before: MaskedText,
  after: MaskedText,
  { path, lasting }: { path: string; lasting: string[] },
): void {
  if (after.hidden.length === 0) return;
  const tried = [undefined, ...STAND_INS].map((standIn) => ({
    was: sourcesOf(coversOf(before, path, standIn)),
    is: coversOf(after, path, standIn),
  }));
  const [real, named] = tried;
  const keepPlaces = tried.every(({ was, is }) =>
    after.hidden.every((one) => is.has(one) || !was.has(one.source))
  );
  // Text that is joined to a random word changes how random it looks.
  const areIntact = real.is.entries().every(([one, extra]) => extra === 0 || named.is.has(one));

  // A value that has gained text of its own is another value, and no longer hides its repeats.
  const intact = [...real.is].filter(([, extra]) => extra === 0).map(([{ value }]) => value);
  const repeats = after.hidden.filter(({ source }) => !real.was.has(source));
  const marks = withoutNames([...lasting, ...intact], unmask(after).text);
  const shown = hideKnown(repeats.map(({ value }) => value).join("\n"), marks);
  if (keepPlaces && areIntact && shown.replaceAll(MASK, "").trim() === "") return;
  throw new Refusal(
    "exposes_secret",
    `The edit would leave a ${MASK} value where it is no longer hidden. Keep the name that it is ` +
      "under, or replace the value everywhere.",
  );
}
