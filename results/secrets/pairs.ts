/**
 * Secrets written as `NAME=value` or `name: value`: in .env, YAML, JSON, INI and TOML text, and in
 * headers, query strings and log lines. The text is scanned, not parsed, because it may be broken
 * or of no known format, and because every byte around a secret must stay as it is.
 *
 * @module
 */

import { looksLikePassword, looksRandom, UUID } from "./looks.ts";
import { inheriting, type Secrecy, secrecyBelow, secrecyOf } from "./names.ts";
import { secretAt } from "./parts.ts";
import { endOf, matchAt, matchesOf, type Span } from "./spans.ts";
import { closingBracket, lineAt, linesBelow, quotedAt, spanAt, wordAt } from "./values.ts";
import type { Place } from "./words.ts";

const PAIR = /(?<![\w.-])([\w.-]+)((?:\\?["'])?\]?)([ \t]*)(=>|:=|[=:])([ \t]*)/g;
const LINE_LEAD = /(?:^|[\r\n])(\ufeff?[ \t]*(?:[#;]+[ \t]*)?(?:- +)?(?:export +)?)["']?$/;
const MAX_LEAD = 120;

const YAML_PROPERTIES = /(?:(?:&[\w-]+|!!\w+) +)*/y;
const YAML_BLOCK = /[|>][+\d-]{0,2}(?=[ \t]*(?:#|\r?\n|$))/y;
const YAML_NOT_SCALAR = /\*[\w-]+(?=\s|$)|\{(?=[\s"'}]|\w+:)|\[(?=[\s"'{\]])/y;
const YAML_KEY_OR_COMMENT = /^(?:#|[^\s:]+:(?:\s|$)|["']?[\w.-]+=[^=])/;
const STRING_LIST = /\[(?:\s*(?:"[^"\n]*"|'[^'\n]*')\s*,?)+/y;
const JSON_LITERAL = /(?:\d+|true|false|null)(?=[\s,}]|$)/y;
const COMMENT = /[ \t]#/;
const COMMENT_OR_PAIR = /[ \t](?:#|[a-z_]+=)/;
const IN_QUERY = /[^\s&#"'<>\\]*/y;
const IN_CONNECTION_STRING = /[^;"'\r\n]*/y;
const IN_FLOW = /(?:\$\{[^}\s]{0,200}\}|[^,}\]\r\n])*/y;
const IN_QUOTES: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\[^"]|\\"(?![,\]]))*/y,
  "'": /(?:[^'\r\n]|'')*/y,
};
const STARTS_SCRIPT = /(?:-c|SHELL)["']?,? ["']$/;
const HEADER_VALUE = /[^\r\n"'\\]*/y;
const SCHEME = /(?:Bearer|Basic|Token|ApiKey) +(?=\S)/iy;

/** After a colon, these begin a remark about a secret, as in "invalid token: expired". */
const REMARK = new RegExp(
  `(?:${
    [
      /[a-z]{3,}(?:ed|ing)|is|not?|ok|set|unset|(?:in)?valid|empty|unknown|error|timeout|EOF|https?/,
      /(?:mis)?match|incorrect|wrong|present|absent|success|failure|[Ff]orbidden|Unauthorized/,
      /[1-5]\d\d|E[A-Z]{4,}|ERR_[A-Z_]+|[A-Za-z]+(?:Error|Exception)|[a-z]+_(?:grant|token|client)/,
      /[A-Za-z][a-z']*[,:]? +(?:[a-z"'/]+(?![\w=])|tcp).*/,
    ].map(({ source }) => source).join("|")
  })(?=[ .,;:)]|\\r?\\n|$)`,
  "y",
);
const LONG_IN_QUERY = 16;

interface Pair {
  name: string;
  /** The text just before the name. */
  before: string;
  nameIsQuoted: boolean;
  colon: boolean;
  /** Whether a space follows the separator, and whether one precedes it too. */
  spaced: boolean;
  padded: boolean;
  /** Where the name stands on its line, if it is the first thing there. */
  column?: number;
  valueStart: number;
}

function readPair(text: string, match: RegExpExecArray): Pair {
  const [, name, closingQuote, padding, separator, space] = match;
  const before = text.slice(Math.max(0, match.index - MAX_LEAD), match.index);
  const colon = separator === ":";
  return {
    name,
    before,
    nameIsQuoted: closingQuote !== "",
    colon,
    spaced: space !== "" || /^[\r\n]?$/.test(text.charAt(endOf(match))),
    padded: padding !== "",
    column: LINE_LEAD.exec(before)?.[1].length,
    valueStart: endOf(match) + (colon ? matchAt(YAML_PROPERTIES, text, endOf(match)).length : 0),
  };
}

/** A colon also appears in paths, mounts, image tags, `${VAR:-default}` and sentences. */
function isAssignment(text: string, pair: Pair, place: Place): boolean {
  const { name, before, column, valueStart } = pair;
  // In the middle of a line, `a= b` sets nothing, and `a == b` compares.
  if (!pair.colon) {
    return column !== undefined || (pair.padded ? text[valueStart] !== "=" : !pair.spaced);
  }
  if (pair.nameIsQuoted) return true;
  if (before.endsWith("/") || before.endsWith("${")) return false;
  if (!pair.spaced) {
    const isMount = text[valueStart] === "/" && column !== undefined;
    return !isMount && /[A-Z]|^(?:x-.*|password|token|authorization)$/.test(name);
  }
  const isInFlow = /[{,] ?$/.test(before) && before.includes("{");
  const mayBeProse = column === undefined
    ? !isInFlow
    : before.includes("#") && /[a-z]/.test(name) ||
      place === "text" && (column === 0 || before.endsWith("- ")) &&
        (/[a-z]/.test(name) || !text.includes("\n"));
  const isCredential = /authorization$/i.test(name) && matchAt(SCHEME, text, valueStart);
  return !(mayBeProse && !isCredential && matchAt(REMARK, text, valueStart));
}

function yamlValues(text: string, start: number, column: number): Span[] {
  if (matchAt(YAML_BLOCK, text, start)) return linesBelow(text, start, column);
  const first = text[start] === "#" ? [] : [lineAt(text, start, COMMENT)];
  return first.concat(linesBelow(text, start, column, YAML_KEY_OR_COMMENT));
}

/** A bare value in the middle of a line ends where the syntax around it says. */
function inlineValues(text: string, pair: Pair): Span[] {
  const { name, before, valueStart: start } = pair;
  if (/[?&]$/.test(before)) return [spanAt(IN_QUERY, text, start)];
  if (before.endsWith(";")) return [spanAt(IN_CONNECTION_STRING, text, start)];
  if (!pair.colon) return [wordAt(text, start)];

  if (/cookie$/i.test(name)) return [spanAt(HEADER_VALUE, text, start)];
  if (pair.nameIsQuoted || pair.spaced && /[{,] ?$/.test(before)) {
    return [spanAt(IN_FLOW, text, start)];
  }
  const scheme = matchAt(SCHEME, text, start);
  if (scheme) return [{ start, end: wordAt(text, start + scheme.length).end }];
  return [wordAt(text, start)];
}

function listedValues(list: string, offset: number): Span[] {
  return matchesOf(/"[^"]*"|'[^']*'/g, list)
    .map((item) => ({ start: offset + item.index + 1, end: offset + endOf(item) - 1 }));
}

function valuesOf(text: string, pair: Pair): Span[] {
  const { name, colon, column, valueStart: start } = pair;
  // The whole pair may be one string, as in `- "NAME=two words"`.
  const enclosing = pair.nameIsQuoted ? "" : pair.before.slice(-1);
  if (enclosing in IN_QUOTES && text[start] === enclosing) return [];
  const quoted = quotedAt(text, start);
  if (quoted) return [quoted];
  if (pair.before.endsWith('\\"') && enclosing) return [spanAt(HEADER_VALUE, text, start)];
  if (STARTS_SCRIPT.test(pair.before)) return [wordAt(text, start)];
  if (enclosing in IN_QUOTES) return [spanAt(IN_QUOTES[enclosing], text, start)];

  const list = matchAt(STRING_LIST, text, start);
  if (list) return listedValues(list, start);
  if (colon && matchAt(YAML_NOT_SCALAR, text, start)) return [];
  if (column === undefined || matchAt(JSON_LITERAL, text, start) && pair.nameIsQuoted) {
    return inlineValues(text, pair);
  }
  if (colon) return yamlValues(text, start, column);
  if (pair.spaced && text[start] === "#") return [];
  return [lineAt(text, start, /[a-z]/.test(name) ? COMMENT_OR_PAIR : COMMENT)];
}

/** A query's names are short or made up, so its values count for more. */
function querySpans(text: string, name: string, secrecy: Secrecy, start: number): Span[] {
  const span = spanAt(IN_QUERY, text, start);
  const value = text.slice(span.start, span.end);
  const isSecret = secrecy === "possible"
    ? value.length >= LONG_IN_QUERY
    : name === "p"
    ? looksLikePassword(value)
    : !value.includes("%2F") && looksRandom(value) && !UUID.test(value);
  return secretAt(isSecret ? "certain" : secrecy, text, span);
}

/** Where the values below a key end: at its closing bracket, or with its indented lines. */
function endOfChildren(text: string, { valueStart, column }: Pair): number {
  if ("{[".includes(text[valueStart])) return closingBracket(text, valueStart);
  if (column === undefined || !/^[\r\n#]/.test(text.charAt(valueStart))) return 0;
  return linesBelow(text, valueStart, column).at(-1)?.end ?? 0;
}

/** `outer` is what the text's own place, such as a file of secrets, makes of every value. */
export function pairSpans(text: string, place: Place, outer?: Secrecy): Span[] {
  const spans: Span[] = [];
  let readUpTo = 0;
  // In `name: DB_PASSWORD` followed by `value: …`, the first pair names the second.
  let announced: Secrecy | undefined;
  let parent: { secrecy?: Secrecy; end: number } = { end: 0 };
  for (const match of matchesOf(PAIR, text)) {
    if (match.index < readUpTo) continue;
    const name = match[1];
    const isChild = match.index < parent.end;
    const secrecy: Secrecy = announced && /^value$/i.test(name)
      ? announced
      : inheriting(name, isChild ? parent.secrecy : outer);
    announced = /^(?:name|key)$/i.test(name)
      ? secrecyOf(matchAt(/\\?["']?[\w.-]*/y, text, endOf(match)))
      : undefined;
    const below = !isChild && (secrecy === "certain" || /s$/i.test(name)) && secrecyBelow(name);
    if (below) parent = { secrecy: below, end: endOfChildren(text, readPair(text, match)) };

    const isWeak = secrecy === "none" || secrecy === "possible";
    if (isWeak && match[4] === "=" && "?&".includes(text[match.index - 1])) {
      spans.push(...querySpans(text, name, secrecy, endOf(match)));
      continue;
    }
    if (secrecy === "none" || secrecy === "public") continue;

    const pair = readPair(text, match);
    if (!isAssignment(text, pair, place)) continue;
    for (const value of valuesOf(text, pair)) {
      const parts = secretAt(secrecy, text, value);
      spans.push(...parts);
      // A value that is no secret as a whole may hold pairs that are.
      readUpTo = parts.at(-1)?.end ?? readUpTo;
    }
  }
  return spans;
}
