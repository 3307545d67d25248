/**
 * Secrets that no name marks. Their looks give them away, and how much that counts depends on
 * where they stand: a random word is a secret in a variable, and only a request's ID in a log.
 *
 * @module
 */

import {
  holdsNoSecret,
  isScrambled,
  looksLikePassword,
  looksRandom,
  mayBeSecret,
  UUID,
} from "./looks.ts";
import { isSecretName, secrecyOf } from "./names.ts";
import { endOf, lastGroup, matchesOf, type Span } from "./spans.ts";

/** `text` is a log or a message. `setting` is a variable, a label or a file. */
export type Place = "text" | "setting" | "command";

const LOOK_BACK = 160;
const LONG_WORD = /[\w+/-]{16,}={0,2}/g;
const LONG_STEP = /\/[\w-]{16}/;
const WORD = /[^\s"'`:;,|=()<>[\]{}\\]{6,}/g;

const IN_URL = /:\/\/[^\s"']*$/;
/** In an address, what follows one of these lets its holder in. */
const GRANTS =
  /(?<![a-z])(?:reset|verify|confirm|invit[a-z]+|activat[a-z]+|magic|token|ping|heartbeat|hooks?|webhook|push|share|private|unsubscribe|login|trigger|claim|recover)(?![a-z]|\.microsoft)/i;
const ADDRESS_END = /:\/\/[^\s"'?#]{1,200}\/([A-Za-z\d]{8,15})(?![\w.-])/g;
/** The address at the end of a line, with the name that it is given. */
const NAMED_ADDRESS = /\S*(?: ?[=:] \S*)?$/;
const NAMES_OBJECT = /(?:commits?|blobs?|raw|tree|archive|download|sha256|microsoftonline\.com)\/$/;
/** A package or a repository at one commit, as in `/gh/owner/app@3f2a…/`. */
const AT_COMMIT = /\/[\w.-]+@[\da-f]{40}$/;
const FILE_ENDING = /^\.(?:m?js|css|png|jpe?g|gif|svg|webp|woff2?|map|tar|t?gz|zip|jar|mp4)\b/;

const PUBLIC_BLOCK =
  /-----BEGIN [A-Z\d ]{0,30}(?:CERTIFICATE|PUBLIC KEY|PARAMETERS)[A-Z ]*-----[^-]*/g;
const PUBLIC_LEAD = /(?:(?:ssh|ecdsa)-[\w-]+ |sha\d+:|;base64,|\bdocker \w+ .*)$/i;
const PUBLIC_START = /^(?:sha\d+-|age1|pk_|did_)/;
/** Caddy takes a provider's token after its name, and some of those are UUIDs. */
const FOLLOWS_DNS_PROVIDER = /(?<![a-z])dns[=: ]+[a-z]+ +$/;
const NAME_BEFORE = /([a-z][\w.-]*)["']?[\s=:>"'(]*(?:\$\{\w+:?-)?$/i;
const NAME_OF_LINE = /^[\s#"'-]*([\w.-]+)["']?\s*[=:]/;
const NAMES_SUBJECT = /(?:^|\s)(?:user(?:name)?|account|for|id|host|from|by|file|client)[\s:"']+$/i;
const ENDS_CLAUSE = /\s(?:user|account): +["']?$/i;
const FOLLOWS_USER = /[=\s"',][a-z][\w.@-]*[:;|/]$/;
const ASSIGNED = /[\w"'\]] ?(?:=>? ?|: )["']?$/;

/** A line with one of these may hold a password among its other words. */
const SIGNS_IN =
  /pass|pw|secret|token|cred|auth|login|user|account|admin|root|connect|sql|pdo|command|entrypoint|cmd|exec|\b(?:test|run|echo)\b/i;
/** A sentence with one of these may go on to give it. */
const ANNOUNCES =
  /(?:pass(?:word|wd|phrase|code)|secret|token|credentials?|\b(?:key|pin|code|pass|log ?in|sign in))\b/i;

function lineBefore(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - LOOK_BACK), index);
  return before.slice(before.lastIndexOf("\n") + 1);
}

function isPlainlyPublic(word: string, before: string): boolean {
  if (FOLLOWS_DNS_PROVIDER.test(before)) return false;
  if (UUID.test(word.slice(-36)) || PUBLIC_START.test(word) || PUBLIC_LEAD.test(before)) {
    return true;
  }
  return [NAME_BEFORE, NAME_OF_LINE].some((name) =>
    secrecyOf(name.exec(before)?.[1] ?? "") === "public"
  );
}

function stepSpans(text: string, path: RegExpExecArray, place: Place): Span[] {
  return matchesOf(/[^/]{16,}/g, path[0]).flatMap(({ 0: step, index }) => {
    const span = { start: path.index + index, end: path.index + index + step.length };
    if (!looksRandom(step) || FILE_ENDING.test(text.slice(span.end, span.end + 8))) return [];
    const line = lineBefore(text, span.start);
    const address = /[^\s"'=]*$/.exec(line)![0];
    if (NAMES_OBJECT.test(address) || AT_COMMIT.test(address + step)) return [];
    const isToken = /^(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]{20,}$/.test(step);
    return isToken || GRANTS.test(address) || place !== "text" && IN_URL.test(line) ? [span] : [];
  });
}

/** A token that is too short to look random, at the end of an address that is known to let in. */
function shortTokenSpans(text: string): Span[] {
  if (!text.includes("://")) return [];
  return matchesOf(ADDRESS_END, text).map(lastGroup).filter(({ start, end }) => {
    if (!isScrambled(text.slice(start, end))) return false;
    const line = lineBefore(text, start);
    return GRANTS.test(NAMED_ADDRESS.exec(line)![0]) && !NAMES_OBJECT.test(line);
  });
}

function randomSpans(text: string, place: Place): Span[] {
  if (place === "text" && !LONG_STEP.test(text)) return [];
  const scanned = text.replace(PUBLIC_BLOCK, (block) => " ".repeat(block.length));
  return matchesOf(LONG_WORD, scanned).flatMap((match) => {
    const { 0: word, index: start } = match;
    // Base64 has slashes too, but no words between them.
    const isPath = word.includes("/") && !word.includes("+") &&
      (place === "text" || /^\/\/|(?:^|\/)[a-z][a-z_-]{2,}\/|^\/[^/]+$/.test(word) ||
        IN_URL.test(lineBefore(text, start)));
    if (isPath) return stepSpans(text, match, place);
    if (place === "text" || !looksRandom(word) || text[start - 1] === "$") return [];
    if (/^[=.][\w"'$]|^: /.test(text.slice(endOf(match), endOf(match) + 2)) && isName(word)) {
      return [];
    }
    if (isPlainlyPublic(word, lineBefore(text, start))) return [];
    return [{ start, end: endOf(match) - (/^[A-Z\d_]+=$/.test(word) ? 1 : 0) }];
  });
}

/** The name of a variable, a key or a host may hold a few digits. */
function isName(word: string): boolean {
  return /^[A-Z\d]+(?:_+[A-Z\d]+)+=?$|^[a-z\d]+(?:[_-]+[a-z\d]+)+=?$/.test(word);
}

/** The word without what may be joined to a password: a flag, a user, a host or a full stop. */
function coreOf({ 0: word, index }: RegExpExecArray): Span {
  const lead = /^(?:-[pPkw]|[a-z][\w.-]*[%/](?![\dA-F]{2}))/.exec(word)?.[0] ?? "";
  const tail = /(?:@[a-z][a-z\d.-]*(?:\/.*)?|\.)$/.exec(word)?.[0] ?? "";
  return { start: index + lead.length, end: index + word.length - tail.length };
}

/** In "password for the admin account: …", a random word is not the account's name. */
function isSubject(word: string, before: string): boolean {
  return NAMES_SUBJECT.test(before) && !(looksRandom(word) && ENDS_CLAUSE.test(before));
}

function isPasswordHere(word: string, before: string, place: Place): boolean {
  const previous = /(?<![\w.-])([\w.-]+)(?: is| to)?:?[ \t]+["']?$/.exec(before)?.[1];
  if (previous && isSecretName(previous) && !/^[\d.:TZ-]+$/.test(word) && mayBeSecret(word)) {
    return true;
  }
  if (place === "text") {
    const isSecret = looksLikePassword(word) ||
      looksRandom(word) && (/[A-Z]/.test(word) || /(?::| is) +["']?$/.test(before));
    return isSecret && ANNOUNCES.test(before) && !/[=/]["']?$|": ?"$/.test(before) &&
      !isSubject(word, before) && !isPlainlyPublic(word, before);
  }
  // A value that has a name of its own is judged by that name.
  if (!looksLikePassword(word) || ASSIGNED.test(before) || /\/[^\s"':]*\/$/.test(before)) {
    return false;
  }
  if (place === "command" || SIGNS_IN.test(before)) return true;
  // In a value that has a name, or in a comment, it is more likely a title.
  const isLoose = !/[#=]|: |\/\//.test(before) || FOLLOWS_USER.test(before);
  return isLoose && !isPlainlyPublic(word, before);
}

function passwordSpans(text: string, place: Place): Span[] {
  if (place === "text" && !ANNOUNCES.test(text)) return [];
  return matchesOf(WORD, text).flatMap((match) => {
    if (!/\d|[a-z][A-Z]/.test(match[0]) || holdsNoSecret(match[0])) return [];
    const whole = { start: match.index, end: endOf(match) };
    const found = [coreOf(match), whole].find(({ start, end }) =>
      isPasswordHere(text.slice(start, end), lineBefore(text, start), place)
    );
    if (!found) return [];
    const padding = /^={1,2}(?!\w)/.exec(text.slice(found.end, found.end + 3))?.[0] ?? "";
    return [{ start: found.start, end: found.end + padding.length }];
  });
}

export function wordSpans(text: string, place: Place): Span[] {
  return randomSpans(text, place).concat(shortTokenSpans(text), passwordSpans(text, place));
}

/** Follows a log, and gives a line that holds only what the sentence above it announced. */
export function announcementFollower(): (line: string) => Span[] {
  let isAnnounced = false;
  return (line) => {
    if (!isAnnounced && !line.endsWith(":")) return [];
    const said = line.replace(/^(?:\S+ +\| )?(?:\d{4}-\S+ ?)?/, "").trim();
    if (said === "") return [];
    const isGiven = isAnnounced && mayBeSecret(said) && !holdsNoSecret(said);
    isAnnounced = said.endsWith(":") && ANNOUNCES.test(said);
    const start = line.lastIndexOf(said);
    return isGiven ? [{ start, end: start + said.length }] : [];
  };
}
