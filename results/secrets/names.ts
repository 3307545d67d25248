/**
 * Judges a name by what it says of its value. The end of a name says what the value is:
 * `DB_PASSWORD` holds a secret, while `PASSWORD_FILE` and `tokenTtlSeconds` only describe one.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { anyOf } from "./spans.ts";

export type Secrecy =
  /** Any value is a secret. */
  | "certain"
  /** It is, unless it is a number, a mode or a sentence. */
  | "likely"
  /** The same, and unless it is a plain name: it may only say how users sign in. */
  | "method"
  /** It is, if it looks like a password or is random. */
  | "possible"
  /** It is a URL, of which a part may be. */
  | "address"
  /** It lists users, each perhaps with a password. */
  | "logins"
  /** The name says nothing. */
  | "none"
  /** It is an ID, a digest or a public key, however random it looks. */
  | "public";

/** These make a secret of a name wherever they stand in it. */
const STRONG = anyOf(`.*(?:password|passwd|passphrase|passcode|passwort|kennwort|contrasena)
  .*(?:secreto?|token) senha pw pwd .*psk p(?:as)?s?wr?d psw pword passw tkn scrt
  .*(?:api|app|access|secret|private|priv|master|auth|licen[cs]e|encryption|signing|ssh)key`);
/** These do so only at its end. */
const FINAL = anyOf(`(?!(?:by|com|over|sur|tres|low|high|multi|first|second)pass).*pass .+pwd?
  salt pepper authorization masterauth mnemonic pin`);
const LIKELY = anyOf(`bearer cookie credentials? creds? passwords tokens apikeys pat`);
const POSSIBLE = anyOf(`(?!(?:hot|mon|tur|don|hoc|val|site|pub|host)key).*keys? licen[cs]e
  claim seed phrase session sessionid sid sig signature otp totp jwt hmac code iv nonce sk api .*community`);
/** A code after one of these lets somebody in. */
const ADMITS = anyOf(`access activation invite invitation registration signup setup recovery backup
  pairing pair join unlock licen[cs]e auth security secret admin pin door alarm claim enrol+ment`);
/** The serial of one of these unlocks it. That of a device or a certificate only names it. */
const LICENSED = anyOf(`product licen[cs]e software`);
/** To these servers, `AUTH` is the password. To others it is the way of signing in. */
const TAKES_AUTH = anyOf(`redis.* valkey keydb`);
/** The form of a value, which says nothing of what it is. */
const FORM = anyOf(`b base hex encoded encrypted plain plaintext raw value string text old new`);
const DESCRIBES = anyOf(`files? paths? dir directory folder location urls? uri endpoint host domain
  port ttl seconds minutes hours days ms timeout interval lifetime duration age expiry expires?
  expiration exp time at policy length size min max limit count type kind method mode format
  algorithm algo scheme strategy hasher cipher rounds cost complexity strength enabled? disabled?
  required prefix suffix header provider driver backend engine store storage source target issuer
  scopes? user username email login stdin regex pattern status error message reset from
  field claim encryption authentication language lang locale theme title description level
  environment external region rotation validation hashing signing`);
const IDENTIFIES = anyOf(`.*(?:uu|gu|client|app|tenant)id ids? names? hostname sha md digest
  checksum commit revision rev ref version tag image fingerprint thumbprint etag integrity serial
  arn audience pubkey sitekey build cert certificate ca`);
const PUBLIC = anyOf(`public pub publishable site gpg pgp host`);
const NAMES_DATA = anyOf(`sort primary foreign partition routing cache settings? label group
  idempotency object row title message role hot`);
/** A key of one of these kinds is a secret, wherever it stands in a name. */
const KEY_KIND = anyOf(`api app access secret private master auth licen[cs]e encryption signing`);
const HASHED = anyOf(`git commit config build content file image source asset info block`);
/** With one of these, the value is likely a number or a switch. */
const MEASURES = anyOf(
  `max min num limit per rate ttl require allow enable disable random force show
  hide generate check verify eos bos pad unk`,
);
const NEGATES = anyOf(`no skip ask has use`);
/** These hold the names of things, which some platforms generate. */
const DOCKERS_LABEL = /^com\.docker\.(?:compose|stack|swarm)\./;
const NGINX_DIRECTIVE = /^(?:proxy|fastcgi|uwsgi|scgi|grpc|memcached)_pass$/;

function wordsOf(name: string): string[] {
  const plain = name.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return (plain.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

function judgeName(name: string): Secrecy {
  if (DOCKERS_LABEL.test(name)) return "public";
  const words = wordsOf(name);
  while (words.length > 1 && FORM.test(words.at(-1)!)) words.pop();
  if (NEGATES.test(words.at(-2) ?? "") || NGINX_DIRECTIVE.test(name)) return "none";
  const byEnd = judgeEnd(words, name);
  if (byEnd !== "certain") return byEnd ?? judgeMiddle(name);
  return words.some((word) => MEASURES.test(word)) ? "likely" : byEnd;
}

function judgeEnd(words: string[], name: string): Secrecy | undefined {
  const [previous = "", last = ""] = ["", ...words].slice(-2);
  const isHook = words.some((word) => word.startsWith("webhook"));
  if (last === "dsn" || isHook && /^(?:webhook|.*url|uri)$/.test(last)) return "address";
  // In Spanish the noun may come first, as in CLAVE_API.
  if (words.includes("clave") && !DESCRIBES.test(last) && last !== "publica") return "certain";
  if (STRONG.test(last) || FINAL.test(last)) return "certain";
  // So it may in English, as in SECRET_FOR_SESSIONS.
  if (STRONG.test(words[words.indexOf("for") - 1] ?? "")) return "likely";
  if (/^keys?$/.test(last)) {
    if (PUBLIC.test(previous)) return "public";
    if (NAMES_DATA.test(previous)) return "none";
    if (previous || name === "KEY") return last === "key" ? "certain" : "likely";
  }
  if (/^codes?$/.test(last) && ADMITS.test(previous)) return "certain";
  if (last === "serial" && LICENSED.test(previous)) return "certain";
  if (last === "auth" && TAKES_AUTH.test(previous)) return "likely";
  if (last.endsWith("auth")) return "method";
  if (LIKELY.test(last)) return "likely";
  if (POSSIBLE.test(last)) return "possible";
  if (/^(?:users|accounts|logins?)$/.test(last)) return "logins";
}

function judgeMiddle(name: string): Secrecy {
  // Earlier parts of a dotted name, such as a router's in a label, are not about the value.
  const words = wordsOf(name.slice(name.lastIndexOf(".") + 1));
  const last = words.at(-1) ?? "";
  const strong = words.findLastIndex((word) => STRONG.test(word));
  const at = strong >= 0 ? strong : words.findLastIndex((word) => /^(?:pass|key|salt)$/.test(word));
  const isStrong = strong >= 0 || KEY_KIND.test(words[at - 1] ?? "") || words[at] === "pass";
  const after = words.slice(at + 1);

  if (last === "hash" && !isStrong) {
    return HASHED.test(words.at(-2) ?? "file") ? "public" : "possible";
  }
  if (IDENTIFIES.test(last)) {
    // Vault calls a token its ID. In Arcane's and Docker's fields, an ID only names a secret.
    return strong >= 0 && /_ID$|_id$/.test(name) ? "none" : "public";
  }
  if (at < 0 || after.some((word) => DESCRIBES.test(word))) return "none";
  if (words.some((word) => PUBLIC.test(word)) && !isStrong) return "public";
  if (!isStrong) return words.some((word) => NAMES_DATA.test(word)) ? "none" : "possible";
  return after.length > 1 ? "possible" : "likely";
}

const MAX_NAME_LENGTH = 200;
const judged = new LRUCache<string, Secrecy>({ max: 2000, memoMethod: judgeName });

export function secrecyOf(name: string): Secrecy {
  return judged.memo(name.length > MAX_NAME_LENGTH ? name.slice(-MAX_NAME_LENGTH) : name);
}

export function isSecretName(name: string): boolean {
  const secrecy = secrecyOf(name);
  return secrecy === "certain" || secrecy === "likely" || secrecy === "method";
}

/** Among a call's arguments, the specification also hides any name that has one of these words. */
export function isSecretArgument(name: string): boolean {
  return isSecretName(name) || /key|token|secret|password|recovery|credential|passphrase/i
        .test(name) && !/(?:Id|Name)$/.test(name);
}

/** What a key such as `passwords` makes of the values below it, whatever they are called. */
export function secrecyBelow(name: string): Secrecy | undefined {
  if (/(?:passwords|passphrases|secrets|tokens|api[_-]?keys|pins|psks)$/i.test(name)) {
    return "likely";
  }
  const isList = /(?:keys|credentials|users|accounts|logins)$/i.test(name);
  return isList || secrecyOf(name) === "certain" ? "possible" : undefined;
}

/** The secrecy of a name that stands below such a key. One that describes its value goes by its looks. */
export function inheriting(name: string, inherited: Secrecy | undefined): Secrecy {
  const own = secrecyOf(name);
  if (!inherited || own !== "none" && own !== "possible") return own;
  return DESCRIBES.test(wordsOf(name).at(-1) ?? "") ? "possible" : inherited;
}
