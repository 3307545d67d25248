/**
 * Judges a value by the name that it goes under. The end of a name says what the value is:
 * `DB_PASSWORD` holds a secret, while `PASSWORD_FILE` and `tokenTtlSeconds` only describe one.
 *
 * @module
 */

import { MASK, type Span } from "./spans.ts";

/**
 * `certain`: any value is a secret. `likely`: unless it is a number, a mode or a sentence.
 * `possible`: only if it looks random. `webhook`: the path of a URL is.
 */
export type Secrecy = "certain" | "likely" | "possible" | "webhook" | "none";

function anyOf(words: string): RegExp {
  return new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);
}

/** These make a secret of a name wherever they stand in it. */
const STRONG = anyOf(
  `.*(?:password|passwd|passphrase|passcode|passwort|kennwort|contrasena|secreto?|token) senha pw pwd psk
  (?:api|app|access|secret|private|priv|master|auth|license|encryption|signing|ssh)key`,
);
/** These do so only at its end. */
const FINAL = anyOf(`(?!bypass|compass).*pass (?:db|root|admin|user|bind)pwd? salt pepper dsn
  authorization masterauth mnemonic pin`);
const LIKELY = anyOf(
  `auth basicauth bearer cookie credentials? creds passwords tokens apikeys pat`,
);
const POSSIBLE = anyOf(`keys? license seed session sessionid sid sig signature otp totp jwt hmac`);
const DESCRIBES = anyOf(`ids? names? files? paths? dir directory folder location urls? uri endpoint
  host port ttl seconds minutes hours days ms timeout interval lifetime duration age expiry expires?
  expiration at policy length size min max limit count type kind method mode format algorithm
  enabled? disabled? required prefix header provider driver backend source issuer audience scopes?
  user username email stdin regex pattern ref version status error message reset from field claim
  encryption`);
const HARMLESS_KEY = anyOf(`public pub publishable site sort primary foreign partition routing cache
  settings? label group idempotency gpg pgp host object row title message`);
const NEGATES = anyOf(`no skip ask has use`);
const NGINX_DIRECTIVE = /^(?:proxy|fastcgi|uwsgi|grpc)_pass$/;

const NOT_A_VALUE = /^(?:true|false|yes|no|on|off|null|nil|<nil>|none|undefined|~|\*+|…|\.{3})?$/i;
const REFERENCE = /^\$\$?(?:\{\w+(?::?\?[^}]*|:?-)?\}|\((?:cat |< ?)[\w./$-]+\)|[A-Z]+_[A-Z\d_]+)$/;
const WITH_DEFAULT = /^(\$\{\w+:?[-=])(.+)\}$/;
const USUAL_FOLDER = anyOf(`run etc var home root opt usr srv mnt tmp app data config certs? ssl
  secrets? keys?`);
const MODE = anyOf(
  `[\\d.]+[a-z]{0,2} [a-z]+(?:\\s\\S+)+ basic bearer digest plain login oidc oauth2?
  ldap jwt local internal password token trust md5 enabled disabled required optional include`,
);
const SCHEME = /^(?:Bearer|Basic|Token|Digest|ApiKey) +(?=\S)/i;

function wordsOf(name: string): string[] {
  const plain = name.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return (plain.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

function judgeName(name: string): Secrecy {
  const words = wordsOf(name);
  const last = words.at(-1) ?? "";
  const previous = words.at(-2) ?? "";
  if (words.includes("webhook") && /^(?:webhook|url|uri)$/.test(last)) return "webhook";
  if (NEGATES.test(previous) || NGINX_DIRECTIVE.test(name)) return "none";
  // In Spanish the noun may come first, as in CLAVE_API.
  if (words.includes("clave") && !DESCRIBES.test(last) && last !== "publica") return "certain";
  if (STRONG.test(last) || FINAL.test(last)) return "certain";
  if (/^keys?$/.test(last) && HARMLESS_KEY.test(previous)) return "none";
  if (last === "key" && (previous || name === "KEY")) return "certain";
  if (LIKELY.test(last) || (last === "keys" && previous)) return "likely";
  if (POSSIBLE.test(last)) return "possible";

  // Earlier parts of a dotted name, such as a router's in a label, are not about the value.
  const own = wordsOf(name.slice(name.lastIndexOf(".") + 1));
  const strong = own.findLastIndex((word) => STRONG.test(word));
  const at = strong >= 0 ? strong : own.findLastIndex((word) => /^(?:pass|key|salt)$/.test(word));
  if (at < 0 || own.slice(at + 1).some((word) => DESCRIBES.test(word))) return "none";
  if (strong >= 0 || own[at - 1] === "api" || own[at] === "pass") return "likely";
  return own.some((word) => HARMLESS_KEY.test(word)) ? "none" : "possible";
}

const MAX_NAME_LENGTH = 200;
const MAX_REMEMBERED = 2000;
const remembered = new Map<string, Secrecy>();

export function secrecyOf(name: string): Secrecy {
  if (name.length > MAX_NAME_LENGTH) return judgeName(name.slice(-MAX_NAME_LENGTH));
  let secrecy = remembered.get(name);
  if (!secrecy) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(name, secrecy = judgeName(name));
  }
  return secrecy;
}

export function isSecretName(name: string): boolean {
  const secrecy = secrecyOf(name);
  return secrecy === "certain" || secrecy === "likely";
}

function isPath(value: string): boolean {
  if (!/^[.~]{0,2}\/[\w./-]*$/.test(value)) return false;
  return value[0] !== "/" || /\.[a-z]{2,4}$/.test(value) || USUAL_FOLDER.test(value.split("/")[1]);
}

function looksRandom(value: string): boolean {
  return /^[\w+/=%.:,-]{12,}$/.test(value) && (value.match(/\d[a-z]|[a-z]\d/gi) ?? []).length > 1;
}

/** The part of `value` to hide, given what its name says. */
export function secretPart(secrecy: Secrecy, value: string): Span | undefined {
  if (secrecy === "none") return;
  const withDefault = WITH_DEFAULT.exec(value);
  const lead = withDefault?.[1] ?? SCHEME.exec(value)?.[0] ?? "";
  const rest = withDefault?.[2] ?? value.slice(lead.length);
  const span = { start: lead.length, end: lead.length + rest.length };

  if (rest === MASK || NOT_A_VALUE.test(rest) || REFERENCE.test(rest) || isPath(rest)) return;
  if (secrecy === "certain") return span;
  if (secrecy === "likely") return MODE.test(rest) ? undefined : span;
  const origin = secrecy === "webhook" && /^\w+:\/\/[^/\s]+\/(?=.)/.exec(rest);
  if (origin) return { ...span, start: span.start + origin[0].length };
  return looksRandom(rest) ? span : undefined;
}

/** The part to hide of the value that `text` holds at `span`. */
export function secretAt(secrecy: Secrecy, text: string, { start, end }: Span): Span[] {
  const part = secretPart(secrecy, text.slice(start, end));
  return part ? [{ start: start + part.start, end: start + part.end }] : [];
}
