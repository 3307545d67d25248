/**
 * Whether a secret's place in a file hides it. Masking also hides whatever repeats a known secret,
 * but only for a key that may read the project, and not a short or common value.
 *
 * @module
 */

import { MASK, maskText } from "../../results/mask.ts";
import { textSpans } from "../../results/secrets/scan.ts";
import { shifted, type Span, tidy } from "../../results/secrets/spans.ts";
import { ENV_FILE } from "../history/overwritten.ts";
import { envValues } from "../project/dotenv.ts";

/** Nothing but its place can hide this. */
const WEAK_VALUE = "hunter";

function spansByPlace(text: string, path: string): Span[] {
  return tidy(text, textSpans(text, path));
}

/** Gives the hidden stretch of the file that holds a span, if one holds all of it. */
export function coverIn(text: string, path: string): (span: Span) => Span | undefined {
  const covers = spansByPlace(text, path);
  const indexAt = new Int32Array(text.length).fill(-1);
  covers.forEach(({ start, end }, index) => indexAt.fill(index, start, end));
  return ({ start, end }) => {
    const cover = covers[indexAt[start]];
    return cover?.end >= end ? cover : undefined;
  };
}

/** The `.env` secrets that `after` puts in plain view more often than `before` did. */
export function newlyExposed(before: string, after: string, envContent: string): string[] {
  const values = envValues(envContent);
  const already = exposedReferences(before, values);
  return [...exposedReferences(after, values)]
    .filter(([name, count]) => count > (already.get(name) ?? 0))
    .map(([name]) => name);
}

/** The value with its secret parts made weak, as long as its own name still hides them. */
function weakened(name: string, value: string): { value: string; secrets: Span[] } {
  const lead = `${name}=`;
  const line = lead + value;
  const weak = maskText(line, [], ENV_FILE).replaceAll(MASK, WEAK_VALUE);
  const [real, left] = [line, weak].map((text) => spansByPlace(text, ENV_FILE));
  const [chosen, spans] = left.length === real.length ? [weak, left] : [line, real];
  return { value: chosen.slice(lead.length), secrets: shifted(spans, -lead.length) };
}

/** How often a Compose file refers to each secret in a place that would not hide it. */
export function exposedReferences(
  compose: string,
  values: Map<string, string | undefined>,
): Map<string, number> {
  const references: { name: string; secrets: Span[] }[] = [];
  let growth = 0;
  const expanded = compose.replace(/\$\$|\$\{?(\w+)\}?/g, (reference, name = "", at: number) => {
    if (!values.has(name)) return reference;
    // Compose expands after it has parsed, so no character of a value is syntax. A value that it
    // computes is unknown here, and only its name can make it a secret.
    const given = (values.get(name) ?? "computed-value").replace(/[\s"'#]/g, "_");
    const { value, secrets } = weakened(name, given);
    references.push({ name, secrets: shifted(secrets, at + growth) });
    growth += value.length - reference.length;
    return value;
  });

  const coverOf = coverIn(expanded, "");
  const counts = new Map<string, number>();
  for (const { name, secrets } of references) {
    if (!secrets.every(coverOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}
