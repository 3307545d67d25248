/**
 * Finds given secrets in a text, in one pass however many there are.
 *
 * @module
 */

import { toBase64 } from "../../base/text.ts";
import { MAX_DEPTH } from "../paths.ts";
import { looksRandom } from "./looks.ts";
import { anyOf, MASK, type Span } from "./spans.ts";

export type Finder = (text: string) => Span[];

/** Anything shorter would match all over a text. */
const MIN_LENGTH = 4;
/** These are hidden only as whole words. */
const WORDLIKE = /^(?:.{0,5}|[a-z]{1,10}|\d{1,7})$/s;
/** Texts are full of these, so to hide one everywhere would tell what it is. */
const COMMONPLACE = anyOf(
  `.{0,5} #[a-z\\s]+ password passwd secret example default postgres(?:ql)? mariadb mongodb docker
  database localhost server service public private testing production development administrator`,
  "is",
);
const NAMES_VARIABLE = /^(?:[A-Z]+_)+(?:KEY|PASSWORD|TOKEN|SECRET)$/;
const MAY_BE_NAME = /^[a-z][a-z_-]*(?:\d{1,2}[a-z_-]*)?$/i;
const NAME_FIELD = /^(?:image|names?|(?:container|resource|dir|host)name|project|service)$/i;
/** Variables have been filled in there, so any line may hold a password. */
const RENDERED_FIELD = /^rendered/i;
/** The lines of a file that name a service, an image, a host, a database or its user. */
const NAME_LINE =
  /^(?:name:|[ \t]+(?:image|container_name|hostname):|[ \t"-]*\w*(?:HOST|DB|DATABASE|NAME|USER)[=:])[ "']*[\w./${}:-]*(?=["'\s@]|$)|^[ \t]+[\w.-]+:[ \t]*$/gm;

/** Whether a value found to be secret in one place can be hidden everywhere else. */
export function isDistinctive(secret: string): boolean {
  return !COMMONPLACE.test(secret) && !NAMES_VARIABLE.test(secret) && !secret.includes(MASK);
}

export function mayBeName(secret: string): boolean {
  return MAY_BE_NAME.test(secret) && !looksRandom(secret);
}

/**
 * Without the secrets that also name an image, a container or a project in `value`. Such a name is
 * known, so `example/(hidden):2` would tell the password. Those stay hidden where they are set.
 */
export function withoutNames(secrets: string[], value: unknown): string[] {
  const suspects = secrets.filter(mayBeName);
  if (suspects.length === 0) return secrets;
  const names = namesIn(value, "").join("\n");
  const isName = (word: string): boolean =>
    new RegExp(`(?<![a-z\\d])${word}(?![a-z\\d])`).test(names);
  const named = new Set(suspects.filter(isName));
  return secrets.filter((secret) => !named.has(secret));
}

function namesIn(value: unknown, field: string, depth = 0): string[] {
  if (typeof value === "string") {
    if (NAME_FIELD.test(field)) return [value];
    if (RENDERED_FIELD.test(field)) return [];
    return value.includes("\n") ? value.match(NAME_LINE) ?? [] : [];
  }
  if (depth >= MAX_DEPTH || typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    namesIn(inner, Array.isArray(value) ? field : name, depth + 1)
  );
}

function spellingsOf(secret: string): string[] {
  const spellings = [secret, toBase64(secret).replaceAll("=", "")];
  if (/^[\w.-]*$/.test(secret)) return spellings;
  return spellings.concat(
    // As Compose reads it from a file, and as it must be written there.
    secret.replace(/\$\$|\\["$\\]|''/g, (escape) => escape[1]),
    secret.split("$").join("$$"),
    // Compose takes `$name` in a value for a variable, and quotes it when it is not set.
    ...secret.matchAll(/\$([a-z_]\w+)/gi).flatMap(([, name]) => [`"${name}"`, `\\"${name}\\"`]),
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
        if (!spellings.has(found) || WORDLIKE.test(found) && isInsideWord(text, span)) continue;
        spans.push(span);
        covered = span.end;
      }
      start = Math.max(start, covered - MIN_LENGTH);
    }
    return spans;
  };
}
