/**
 * Judges a value by how it looks: made by a generator, made up by a person, or no secret at all but
 * a switch, a path, a placeholder or a reference to one.
 *
 * @module
 */

import { anyOf, MASK } from "./spans.ts";

export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const RUN = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const MIN_RANDOM_LENGTH = 16;

function vowelShareOf(letters: string): number {
  return letters.replace(/[^aeiou]/gi, "").length / letters.length;
}

/** Words are long runs of one kind of character, with vowels. A generator's runs are short. */
export function looksRandom(word: string): boolean {
  if (word.length < MIN_RANDOM_LENGTH) return false;
  const pieces = word.match(/[A-Za-z\d]+/g) ?? [];
  const whole = pieces.join("");
  if (/^[\da-f]{20,}$/i.test(whole) && /[a-f]/i.test(whole) && /\d/.test(whole)) return true;
  const letters = whole.replace(/\d/g, "");
  const vowelShare = vowelShareOf(letters);
  const changes = (word.match(RUN)?.length ?? 0) - pieces.length;
  if (vowelShare >= 0.3 && /^(?:[A-Z]?[a-z]{2,}(?![a-z])|[A-Z](?![a-z]))+\d*$/.test(whole)) {
    return false;
  }
  if (changes >= Math.max(5, whole.length / 4)) return true;
  const longest = Math.max(0, ...pieces.slice(0, 50).map(({ length }) => length));
  return longest >= MIN_RANDOM_LENGTH && letters.length >= 10 && vowelShare < 0.25 && changes > 1;
}

/** The numbers in names such as `Base64`, `Route53` and `Ed25519`. */
const TECHNICAL = /\D(?:16|32|53|64|86|128|256|365|384|509|512|1252|2048|4096|8601|25519)$/;
const WORD_AND_NUMBER = /^(?:[A-Z][a-z]{2}[A-Za-z_-]*\d{2,}[a-z]?|\d{2,}[A-Z][a-z]{3,})$/;

/** As people make them up, such as `Summer2024` or `Tr0ub4dor&3`. Few names look like that. */
export function looksLikePassword(word: string): boolean {
  if (/^[A-Za-z]{8,64}$/.test(word)) {
    return word.match(RUN)!.length * 2.5 >= word.length && vowelShareOf(word) < 0.25;
  }
  if (!/^(?=.*\d)(?=.*[a-z])[\w!@#$%^&*?+~-]{7,64}$/.test(word)) return false;
  if (/^[$#%-]|%[\dA-F]{2}|^[a-z\d_-]+@[a-z]+$/.test(word)) return false;
  if (/[!@#$%^&*?]/.test(word)) return /[A-Za-z]{2}/.test(word);
  if (WORD_AND_NUMBER.test(word)) return !TECHNICAL.test(word);
  if (!/^(?=.*[A-Z])[A-Za-z\d]+$/.test(word)) return false;
  return /\d[A-Za-z]+\d|[a-z]\d[a-z]/.test(word) || word.match(RUN)!.length * 2 > word.length;
}

const SMALL_WORD =
  /\b(?:the|an?|to|of|is|are|was|in|on|for|from|and|or|not|no|your|this|if|be|with|by|must|here)\b/i;

export function isSentence(value: string): boolean {
  return /^[a-z]+,?\s\S/i.test(value) && SMALL_WORD.test(value);
}

const MODE = anyOf(
  `[\\d.]+[a-z]{0,2} [a-z]{2} basic bearer digest plain login oidc oauth2? ldap jwt local internal
  password token trust enabled disabled required optional include auto default file env same-origin
  omit strict lax [bs]crypt (?:cram-|scram-)?(?:md|sha|argon|pbkdf|[hre]s|aes|ntlmv?|x?oauth|socks|tlsv?)-?\\d+[a-z]{0,2}`,
  "i",
);

/** A number, or one of the usual ways of doing something. */
export function isMode(value: string): boolean {
  return MODE.test(value);
}

/** Letters and digits take turns more often than in a name with a number. */
export function isScrambled(word: string): boolean {
  return (word.match(/\d[a-z]|[a-z]\d/gi) ?? []).length > 2;
}

/** Enough of a secret's looks for a value whose name hints at one. */
export function mayBeSecret(value: string): boolean {
  if (/^(?:[a-z]{3,} ){3,}[a-z]{3,}$/.test(value)) return value.length > 60 || !isSentence(value);
  if (/\s|:\/\//.test(value) || isMode(value)) return false;
  return /^[\w+/=%.:,-]{12,}$/.test(value) && isScrambled(value) || looksRandom(value) ||
    /^[a-z]{5,}\d+$|^(?=.*\d{3})[a-z\d]{20,}$/i.test(value) ||
    value.split(/[:/]/).some(looksLikePassword);
}

const SWITCH = anyOf(
  `true false yes no on off null nil none undefined ~ \\*+ … \\.{3} \\d{0,2} \\s*#(?:optional|required|\\s.*)`,
  "i",
);
const PLACEHOLDER = anyOf(
  `<[a-z\\s/|_.'-]+> \\[[a-z\\s_-]+\\] x{3}[x-]* todo replace (?:your|insert|paste|enter|replace)[_\\s-][a-z_\\s-]+
  [a-z_\\s-]+[_\\s-]here __[a-z_]+__`,
  "i",
);
const SHOUTED_PLACEHOLDER = /^(?:CHANGE_?(?:ME|THIS|IT)|Your(?:[A-Z][a-z]*)+)$/;
/** How shells, Compose, templates and programs name a value that is kept elsewhere. */
const REFERENCE = new RegExp(
  [
    /\$\$?\{[\w.]+(?::?\?[^}]*|:?-(?:\$\{\w+\})?|:[A-Z_]+|:)?\}/,
    /\$\$?\((?:cat |< ?|openssl )[\w ./$-]+\)/,
    /\$\$?(?:[A-Z_]{2}[A-Z\d_]*|[a-z]+_[a-z_]+|pass(?:word)?|token|secret)(?![\w$])/,
    /\$?\{\{[^{}\n]{1,200}\}\}|<%=?[^%\n]{1,200}%>|%[A-Z_]+%|%\(\w+\)s|%env\([\w:]+\)%/,
    /\{(?:env\.|file\.|\$)[\w./]+\}|\$__\w+\{[\w./-]+\}/,
  ].map(({ source }) => source).join("|"),
  "g",
);
const LOOK_UP = anyOf(
  `!(?:secret|env_var|ENV|include)\\s+[\\w./-]+ (?:env|ENV):[A-Z_]+ (?:op|vault|secret):\\/\\/[\\w./-]+
  (?:await\\s|new\\s)?[A-Za-z_]+(?:\\.[A-Za-z_]+)*\\((?:[a-z_.,\\s\\d]*|["'][A-Za-z_-]+["'])\\)[,;]?
  (?:process\\.env|os\\.environ|settings|config|self|this|var)[./][A-Za-z_.]+[,;]?
  (?:[\\w$.:]*(?:env|ENV|Env|environ)(?:\\.\\w+)?|config|file_get_contents)[([]\\s*["']?[\\w./-]*["']?(?:,\\s*(?:""|''|None|null))?[)\\]]?[,;]?`,
);
const FILE_ENDING =
  /^[\w./~-]+\.(?:key|pem|crt|cer|der|pub|p8|p12|pfx|jks|keystore|gpg|asc|json|txt|env|ya?ml|conf)$|^id_(?:rsa|ecdsa|ed25519)$/;

function isPath(value: string): boolean {
  const isRooted = /^(?:file:\/{0,2}|[.~]{0,2})\/[\w./-]*$/.test(value);
  if (!isRooted && !FILE_ENDING.test(value)) return false;
  const steps = value.split("/");
  return steps.some((step) => /^\.?[a-z]{2}[a-z\d_.-]*$|^\.+$/.test(step)) &&
    !looksRandom(value) && !steps.some(looksLikePassword);
}

/** Whatever its name, such a value holds no secret. */
export function holdsNoSecret(value: string): boolean {
  if (value === MASK || SWITCH.test(value) || LOOK_UP.test(value) || isPath(value)) return true;
  if (PLACEHOLDER.test(value) || SHOUTED_PLACEHOLDER.test(value)) return !looksRandom(value);
  const rest = value.replace(REFERENCE, "");
  // What is left may be the user's name in `name:${PASSWORD}`.
  return rest !== value && /^(?:[a-z\d]+[:/]|[:/@,; ]*)$/.test(rest) && !/^\w+[:/]$/.test(value);
}
