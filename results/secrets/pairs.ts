/**
 * Secrets written as `NAME=value` or `name: value`: in .env, YAML, JSON, INI and TOML text, and in
 * headers, query strings and log lines. The text is scanned, not parsed, because it may be broken
 * or of no known format, and because every byte around a secret must stay as it is.
 *
 * @module
 */

import { type Secrecy, secrecyOf, secretAt } from "./names.ts";
import { endOf, matchAt, matchesOf, type Span } from "./spans.ts";
import { lineAt, linesBelow, quotedAt, spanAt, wordAt } from "./values.ts";

const PAIR = /(?<![\w.-])([\w.-]+)((?:\\?["'])?\]?)[ \t]*(=>|:=|[=:])([ \t]*)/g;
const LINE_LEAD = /(?:^|[\r\n])(\ufeff?[ \t]*(?:[#;]+[ \t]*)?(?:- +)?(?:export +)?)["']?$/;
const MAX_LEAD = 120;

const YAML_PROPERTIES = /(?:(?:&[\w-]+|!!\w+) +)*/y;
const YAML_BLOCK = /[|>][+\d-]{0,2}(?=[ \t]*(?:#|\r?\n|$))/y;
const YAML_NOT_SCALAR = /\*[\w-]+(?=\s|$)|\{(?=[\s"'}]|\w+:)|\[(?=[\s"'{\]])/y;
const YAML_KEY_OR_COMMENT = /^(?:#|[^\s:]+:(?:\s|$))/;
const STRING_LIST = /\[(?:\s*(?:"[^"\n]*"|'[^'\n]*')\s*,?)+/y;
const COMMENT = /[ \t]#/;
const COMMENT_OR_PAIR = /[ \t](?:#|[a-z_]+=)/;
const IN_QUERY = /[^\s&#"'<>\\]*/y;
const IN_CONNECTION_STRING = /[^;"'\r\n]*/y;
const IN_FLOW = /(?:\$\{[^}\s]{0,200}\}|[^,}\]\r\n])*/y;
const IN_QUOTES: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\[^"]|\\"(?![,\]]))*/y,
  "'": /(?:[^'\r\n]|'')*/y,
};
const HEADER_VALUE = /[^\r\n"'\\]*/y;
const SCHEME = /(?:Bearer|Basic|Token|ApiKey) +(?=\S)/iy;

/** After a colon, these begin a remark about a secret, as in "invalid token: expired". */
const REMARK =
  /(?:must|is|was|has|should|can|cannot|could|not|no|expected|required|invalid|missing|expired|unknown|unauthorized|failed|error|too|permission)(?=[ .,;:)]|\r?\n|$)/iy;
const SENTENCE = /[A-Za-z][a-z]*[,:]? +[a-z"'/]+(?![\w=])/y;

interface Pair {
  name: string;
  /** The character before the name. */
  before: string;
  nameIsQuoted: boolean;
  colon: boolean;
  spaced: boolean;
  /** Where the name stands on its line, if it is the first thing there. */
  column?: number;
  valueStart: number;
}

function readPair(text: string, match: RegExpExecArray): Pair {
  const [, name, closing, separator, space] = match;
  const preceding = text.slice(Math.max(0, match.index - MAX_LEAD), match.index);
  return {
    name,
    before: preceding.at(-1) ?? "",
    nameIsQuoted: closing !== "",
    colon: separator === ":",
    spaced: space !== "" || /^[\r\n]?$/.test(text.charAt(endOf(match))),
    column: LINE_LEAD.exec(preceding)?.[1].length,
    valueStart: endOf(match),
  };
}

/** A colon also appears in paths, image tags, permissions, `${VAR:-default}` and sentences. */
function isAssignment(text: string, pair: Pair): boolean {
  if (!pair.colon) return text[pair.valueStart] !== "=" || !/[\s=]/.test(text[pair.valueStart + 1]);
  if (pair.nameIsQuoted) return true;
  if (pair.before === "/" || matchAt(REMARK, text, pair.valueStart)) return false;
  if (pair.spaced) return true;
  if (pair.before === "{" && /[-=?+]/.test(text[pair.valueStart])) return false;
  return /[A-Z]|^(?:x-.*|password|token|authorization)$/.test(pair.name);
}

function yamlValues(text: string, start: number, column: number): Span[] {
  if (matchAt(YAML_BLOCK, text, start)) return linesBelow(text, start, column);
  const first = text[start] === "#" ? [] : [lineAt(text, start, COMMENT)];
  return first.concat(linesBelow(text, start, column, YAML_KEY_OR_COMMENT));
}

/** A bare value in the middle of a line ends where the syntax around it says. */
function inlineValue(text: string, pair: Pair, start: number): Span | undefined {
  const { name, before, colon } = pair;
  if (/cookie$/i.test(name) && colon) return spanAt(HEADER_VALUE, text, start);
  if (before === "?" || before === "&") return spanAt(IN_QUERY, text, start);
  if (before === ";") return spanAt(IN_CONNECTION_STRING, text, start);
  if (!colon) return wordAt(text, start);

  const nameStart = text.lastIndexOf(name, start);
  const inFlow = pair.spaced && /[{,] ?$/.test(text.slice(Math.max(0, nameStart - 2), nameStart));
  if (pair.nameIsQuoted || inFlow) return spanAt(IN_FLOW, text, start);
  const scheme = matchAt(SCHEME, text, start);
  if (scheme) return { start, end: wordAt(text, start + scheme.length).end };
  return matchAt(SENTENCE, text, start) && !/^[A-Z_]+$/.test(name)
    ? undefined
    : wordAt(text, start);
}

function valuesOf(text: string, pair: Pair): Span[] {
  const { name, before, colon, column } = pair;
  const start = pair.valueStart +
    (colon ? matchAt(YAML_PROPERTIES, text, pair.valueStart).length : 0);

  // The whole pair is one string, as in `- "NAME=two words"`.
  const enclosed = !pair.nameIsQuoted && IN_QUOTES[before];
  if (enclosed && text[start] === before) return [];
  const quoted = quotedAt(text, start);
  if (quoted) return [quoted];
  if (enclosed) return [spanAt(enclosed, text, start)];

  const list = matchAt(STRING_LIST, text, start);
  if (list) {
    return matchesOf(/"[^"]*"|'[^']*'/g, list)
      .map((item) => ({ start: start + item.index + 1, end: start + endOf(item) - 1 }));
  }
  if (colon && matchAt(YAML_NOT_SCALAR, text, start)) return [];
  if (column === undefined || pair.nameIsQuoted && /[\dtfn]/.test(text[start])) {
    const value = !colon && pair.spaced && text[start - 2] === "=" && /\w/.test(text[start - 3])
      ? undefined
      : inlineValue(text, pair, start);
    return value ? [value] : [];
  }
  if (colon) return yamlValues(text, start, column);
  if (pair.spaced && text[start] === "#") return [];
  return [lineAt(text, start, /[a-z]/.test(name) ? COMMENT_OR_PAIR : COMMENT)];
}

export function pairSpans(text: string): Span[] {
  const spans: Span[] = [];
  let readUpTo = 0;
  // In `name: DB_PASSWORD` followed by `value: …`, the first pair names the second.
  let announced: Secrecy = "none";
  for (const match of matchesOf(PAIR, text)) {
    if (match.index < readUpTo) continue;
    const name = match[1];
    const secrecy = /^value$/i.test(name) ? announced : secrecyOf(name);
    announced = /^(?:name|key)$/i.test(name)
      ? secrecyOf(matchAt(/\\?["']?[\w.-]*/y, text, endOf(match)))
      : "none";
    if (secrecy === "none") continue;

    const pair = readPair(text, match);
    if (!isAssignment(text, pair)) continue;
    for (const value of valuesOf(text, pair)) {
      spans.push(...secretAt(secrecy, text, value));
      readUpTo = value.end;
    }
  }
  return spans;
}
