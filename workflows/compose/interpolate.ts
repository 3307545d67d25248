/** Compose's `${NAME:-default}` and its kin, in a Compose file and in a `.env` file. @module */

import { parseEnv } from "../project/dotenv.ts";

export interface Variables {
  get(name: string): string | undefined;
  /** Called for a variable that has neither a value nor a default. */
  onUnset(name: string, isRequired: boolean): void;
}

const REFERENCE = /\$(?:\$|([a-z_]\w*)|\{([a-z_]\w*)(:?[-+?]|(?=\})))/gi;
const MAX_NESTING = 20;
/** Each line of a `.env` can double the one before. */
const MAX_VALUE_CHARS = 1 << 20;
const ESCAPES: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  "\\": "\\",
  '"': '"',
  $: "$$",
};

export function interpolate(text: string, variables: Variables, depth = 0): string {
  if (!text.includes("$") || depth > MAX_NESTING) return text;
  const references = new RegExp(REFERENCE);
  let filled = "";
  let copied = 0;
  for (let match; filled.length < MAX_VALUE_CHARS && (match = references.exec(text));) {
    const [, bare, braced, operator = ""] = match;
    const end = braced ? closingBrace(text, references.lastIndex) : references.lastIndex;
    if (end === undefined) break;
    const operand = text.slice(references.lastIndex, end);
    const other = (): string => interpolate(operand, variables, depth + 1);
    const name = bare ?? braced;
    filled += text.slice(copied, match.index);
    filled += name ? valueOf(name, operator, other, variables) : "$";
    copied = references.lastIndex = braced ? end + 1 : end;
  }
  return filled + text.slice(copied);
}

function valueOf(name: string, operator: string, other: () => string, from: Variables): string {
  const value = from.get(name);
  const isSet = operator.startsWith(":") ? Boolean(value) : value !== undefined;
  if (operator.endsWith("+")) return isSet ? other() : "";
  if (isSet) return value!;
  if (operator.endsWith("-")) return other();
  from.onUnset(name, operator.endsWith("?"));
  return "";
}

function closingBrace(text: string, from: number): number | undefined {
  for (let at = from, open = 1; at < text.length; at++) {
    if (text[at] === "{") open++;
    else if (text[at] === "}" && --open === 0) return at;
  }
}

export interface EnvValues {
  values: Map<string, string>;
  /** The variables whose value names one that is not set. */
  cut: string[];
}

/** The values that Compose computes from a `.env` file. `outer` has those that it may refer to. */
export function computeEnv(content: string, outer?: Map<string, string>): EnvValues {
  const text = content.replace(/^\ufeff/, "");
  const values = new Map<string, string>();
  const cut = new Set<string>();
  for (const { name, valueStart, valueEnd, isBare } of parseEnv(text).variables) {
    cut.delete(name);
    const variables: Variables = {
      get: (other) => outer?.get(other) ?? values.get(other),
      onUnset: () => void cut.add(name),
    };
    const value = isBare ? outer?.get(name) : computed(text.slice(valueStart, valueEnd), variables);
    if (value !== undefined) values.set(name, value);
  }
  return { values, cut: [...cut] };
}

function computed(written: string, variables: Variables): string {
  if (written.startsWith("'")) return written.slice(1, -1).replaceAll("\\'", "'");
  if (!written.startsWith('"')) return interpolate(written, variables);
  const unescaped = written.slice(1, -1).replace(
    /\\(.)/gs,
    (all, letter) => ESCAPES[letter] ?? all,
  );
  return interpolate(unescaped, variables);
}
