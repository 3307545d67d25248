/** Weighs what a value's name says against how the value looks. @module */

import { holdsNoSecret, isMode, isSentence, mayBeSecret } from "./looks.ts";
import { type Secrecy, secrecyOf } from "./names.ts";
import { lastGroup, matchesOf, shifted, type Span } from "./spans.ts";

const WITH_DEFAULT = /^(\$\$?\{\w+:?[-=])(.+)\}$/;
const SCHEME = /^(?:Bearer|Basic|Token|Digest|ApiKey) +(?=\S)/i;
const KEY_AS_USER = /^https?:\/\/([^\s/:@]+)(?=@)/;
const HTTP_PATH = /^https?:\/\/[^/\s]+\/(.+)/;
/** Hooks are made below such a path, which is no hook itself. */
const BASE_PATH = /\/$|^[a-z]+$|^(?:[a-z\d]+\/)*(?:(?:web)?hooks?|api|v\d)$/;
const PLAIN_NAMES = /^(?:[a-z][a-z\d,@_-]*|[A-Z_-]+|(?:[A-Z][a-z]+)+|https?:\/\/.*)$/;
/** Its fields are judged one by one. */
const JSON_RECORD = /^\{[\s#]*\\?"/;
const LOGIN = /(?:^|[\s,;|])[a-z][\w.@-]*:(?!\/\/|\d+(?:[:\s,;|]|$))([^\s:,;|]+)/gi;

function addressParts(value: string): Span[] {
  const key = KEY_AS_USER.exec(value);
  if (key) return [lastGroup(key)];
  const path = HTTP_PATH.exec(value);
  return path && !BASE_PATH.test(path[1]) && !holdsNoSecret(path[1]) ? [lastGroup(path)] : [];
}

function partsOfLiteral(secrecy: Secrecy, value: string): Span[] {
  if (holdsNoSecret(value)) return [];
  if (secrecy === "address") return addressParts(value);
  if (secrecy === "logins") {
    return matchesOf(LOGIN, value).filter((match) => !holdsNoSecret(match[1])).map(lastGroup);
  }
  const isWeak = secrecy === "possible" || secrecy === "method" && PLAIN_NAMES.test(value);
  const isSecret = secrecy === "certain" ||
    (isWeak
      ? mayBeSecret(value)
      : !isMode(value) && !isSentence(value) && !JSON_RECORD.test(value));
  return isSecret ? [{ start: 0, end: value.length }] : [];
}

/** The parts of `value` to hide, given what its name says. */
export function secretParts(secrecy: Secrecy, value: string): Span[] {
  if (secrecy === "none" || secrecy === "public") return [];
  const withDefault = WITH_DEFAULT.exec(value);
  const lead = withDefault?.[1] ?? SCHEME.exec(value)?.[0] ?? "";
  return shifted(
    partsOfLiteral(secrecy, withDefault?.[2] ?? value.slice(lead.length)),
    lead.length,
  );
}

/** The same, of the value that `text` holds at `span`. */
export function secretAt(secrecy: Secrecy, text: string, { start, end }: Span): Span[] {
  return shifted(secretParts(secrecy, text.slice(start, end)), start);
}

/** The same, for a match whose first group is a name and whose last is its value. */
export function secretOfNamed(text: string, match: RegExpExecArray): Span[] {
  return secretAt(secrecyOf(match[1]), text, lastGroup(match));
}
