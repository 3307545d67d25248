/**
 * Whether a secret's place in a Compose file hides it. Masking also hides whatever repeats a known
 * secret, but that would not follow the value into its container's environment.
 *
 * @module
 */

import { textSpans } from "../../results/secrets/scan.ts";
import { shifted, type Span, tidy } from "../../results/secrets/spans.ts";
import { envValues } from "../project/dotenv.ts";

export function spansByPlace(text: string): Span[] {
  return tidy(text, textSpans(text));
}

export function hiddenByPlace(text: string): (span: Span) => boolean {
  const isHidden = new Uint8Array(text.length);
  for (const { start, end } of textSpans(text)) isHidden.fill(1, start, end);
  return ({ start, end }) => !isHidden.subarray(start, end).includes(0);
}

/** The `.env` secrets that `after` puts in plain view more often than `before` did. */
export function newlyExposed(before: string, after: string, envContent: string): string[] {
  const values = envValues(envContent);
  const already = exposedReferences(before, values);
  return [...exposedReferences(after, values)]
    .filter(([name, count]) => count > (already.get(name) ?? 0))
    .map(([name]) => name);
}

function exposedReferences(
  compose: string,
  values: Map<string, string | undefined>,
): Map<string, number> {
  const references: { name: string; secrets: Span[] }[] = [];
  let growth = 0;
  const expanded = compose.replace(/\$\$|\$\{?(\w+)\}?/g, (reference, name = "", at: number) => {
    if (!values.has(name)) return reference;
    // Compose expands after it has parsed, so no character of a value is syntax. A value that it
    // computes is unknown here, and only its name can make it a secret.
    const value = (values.get(name) ?? "computed-value").replace(/[\s"'#]/g, "_");
    const secrets = shifted(spansByPlace(`${name}=${value}`), at + growth - `${name}=`.length);
    references.push({ name, secrets });
    growth += value.length - reference.length;
    return value;
  });

  const isHidden = hiddenByPlace(expanded);
  const counts = new Map<string, number>();
  for (const { name, secrets } of references) {
    if (!secrets.every(isHidden)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}
