/**
 * Finds and edits variables in a `.env` file where Compose finds them, and leaves every other byte
 * as it is.
 *
 * @module
 */

interface Variable {
  name: string;
  /** Where its statement starts, `export` included. */
  start: number;
  /** The value as written, quotes included. For a bare name, empty and just after it. */
  valueStart: number;
  valueEnd: number;
  /** A bare name takes its value from Compose's own environment. */
  isBare: boolean;
}

interface EnvFile {
  variables: Variable[];
  /** The numbers of the lines that Compose would reject or misread. */
  badLines: number[];
}

const BLANK = /[\s\u0085]*/y;
const SPACES = /[ \t\v\f\r\u0085\u00a0]*/y;
const EXPORT = /export[ \t]+/y;
const NAME = /[\p{L}\p{N}_.[\]-]+/uy;
const REST_OF_LINE = /[^\n]*/y;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\\": "\\", '"': '"', $: "$" };

/** Where the pattern's match at `from` ends, or `from` when there is none. */
function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}

export function parseEnv(text: string): EnvFile {
  const variables: Variable[] = [];
  const badLines: number[] = [];
  let line = 1;
  let counted = 0;
  for (let at = skip(BLANK, text, 0); at < text.length; at = skip(BLANK, text, at)) {
    for (; counted < at; counted++) if (text[counted] === "\n") line++;
    const variable = text[at] === "#" ? undefined : variableAt(text, at);
    if (variable) variables.push(variable);
    const end = variable?.valueEnd ?? skip(REST_OF_LINE, text, at);
    const written = variable ? text.slice(variable.valueStart, end) : text.slice(at, end).trimEnd();
    const isBad = /^["']/.test(written)
      ? !variable || closingQuote(written, 0) === undefined
      // With a lone CR for a line end, Compose reads the lines after it as part of this one.
      : written.includes("\r") || (!variable && text[at] !== "#");
    if (isBad) badLines.push(line);
    at = end;
  }
  return { variables, badLines };
}

function variableAt(text: string, start: number): Variable | undefined {
  const nameStart = skip(EXPORT, text, start);
  const nameEnd = skip(NAME, text, nameStart);
  if (nameEnd === nameStart) return undefined;
  const name = text.slice(nameStart, nameEnd);
  const sign = skip(SPACES, text, nameEnd);
  if (sign === text.length || text[sign] === "\n") {
    return { name, start, valueStart: nameEnd, valueEnd: nameEnd, isBare: true };
  }
  if (text[sign] !== "=" && text[sign] !== ":") return undefined;

  const valueStart = skip(SPACES, text, sign + 1);
  const valueEnd = endOfValue(text, valueStart);
  // `NAME= # comment` is how people write an empty value.
  const isEmpty = valueEnd === valueStart || (text[valueStart] === "#" && valueStart > sign + 1);
  if (isEmpty) return { name, start, valueStart: sign + 1, valueEnd: sign + 1, isBare: false };
  return { name, start, valueStart, valueEnd, isBare: false };
}

function endOfValue(text: string, start: number): number {
  const closing = `"'`.includes(text[start]) ? closingQuote(text, start) : undefined;
  if (closing !== undefined) return closing + 1;
  const line = text.slice(start, skip(REST_OF_LINE, text, start));
  return start + line.split(" #", 1)[0].trimEnd().length;
}

function closingQuote(text: string, opening: number): number | undefined {
  for (let at = opening + 1; at < text.length; at += text[at] === "\\" ? 2 : 1) {
    if (text[at] === text[opening]) return at;
  }
}

/** The text that makes Compose read exactly this value, in the given quotes if they can hold it. */
function quoted(value: string, quote: string | undefined): string {
  if (!quote && /^[\w./:@,+=%-]*$/.test(value)) return value;
  if (quote !== '"' && !/['\\\r\n]/.test(value)) return `'${value}'`;
  const escaped = value.replace(/[\\"$]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  return `"${escaped}"`;
}

/** Each variable's value, the last where it is set twice. Undefined if Compose would compute it. */
export function envValues(text: string): Map<string, string | undefined> {
  return new Map(
    parseEnv(text).variables.map(({ name, valueStart, valueEnd, isBare }) => [
      name,
      isBare ? undefined : unquoted(text.slice(valueStart, valueEnd)),
    ]),
  );
}

function unquoted(written: string): string | undefined {
  if (written.startsWith("'")) return written.slice(1, -1).replaceAll("\\'", "'");
  const isQuoted = written.startsWith('"');
  let isComputed = false;
  const value = (isQuoted ? written.slice(1, -1) : written).replace(
    isQuoted ? /\\.|\$[$a-z_{]/gis : /\$[$a-z_{]/gi,
    (match) => {
      isComputed ||= match[0] === "$" && match !== "$$";
      return ESCAPES[match[1]] ?? match;
    },
  );
  return isComputed ? undefined : value;
}

/** Changes each line that sets one of the variables, and adds the others at the end. */
export function setVariables(text: string, values: Map<string, string>): string {
  const added = new Map(values);
  let edited = "";
  let copied = 0;
  for (const { name, valueStart, valueEnd, isBare } of parseEnv(text).variables) {
    const value = values.get(name);
    if (value === undefined) continue;
    added.delete(name);
    const oldQuote = /^["']/.exec(text.slice(valueStart, valueEnd))?.[0];
    // Compose takes a comment for part of the value, unless a value and a space come before it.
    const next = skip(SPACES, text, valueEnd);
    const needsQuotes = text[next] === "#" && (value === "" || text[next - 1] !== " ");
    const written = quoted(value, oldQuote ?? (needsQuotes ? "'" : undefined));
    edited += text.slice(copied, valueStart) + (isBare ? "=" : "") + written;
    copied = valueEnd;
  }
  edited += text.slice(copied);
  if (!added.size) return edited;

  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = [...added].map(([name, value]) => `${name}=${quoted(value, undefined)}`);
  const lastLineIsOpen = !edited.endsWith("\n") && !["", "\ufeff"].includes(edited);
  return edited + (lastLineIsOpen ? newline : "") + lines.join(newline) + newline;
}

/** Removes each line that sets one of the variables, with the comment on that line. */
export function unsetVariables(text: string, names: string[]): string {
  let edited = "";
  let copied = 0;
  for (const { name, start, valueEnd } of parseEnv(text).variables) {
    if (!names.includes(name)) continue;
    let from = start;
    while (from > copied && " \t".includes(text[from - 1])) from--;
    edited += text.slice(copied, from);
    copied = skip(SPACES, text, valueEnd);
    if (text[copied] === "#") copied = skip(REST_OF_LINE, text, copied);
    const hadLineToItself = from === 0 || "\n\ufeff".includes(text[from - 1]);
    if (hadLineToItself && text[copied] === "\n") copied++;
  }
  return edited + text.slice(copied);
}
