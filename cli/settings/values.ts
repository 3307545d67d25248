/**
 * The kinds of value that a setting can have, each read from text as people type it.
 *
 * @module
 */

import * as z from "zod/mini";
import { parseDuration } from "../../base/duration.ts";
import { parseJson } from "../../base/json.ts";
import { type Address, readArcaneUrl, readHost, readListenAddress } from "./address.ts";

export interface ValueType<T> {
  /** Stands for the value in `--help`. */
  hint: string;
  /** Completes "NAME must be …". */
  expected: string;
  /** Undefined when the text is not such a value. */
  parse(text: string): T | undefined;
  /** Its flag may be given alone, meaning `value`; `takes` tells whether the next word is its own. */
  bare?: { value: string; takes(word: string): boolean };
  /** A repeated flag adds to the value. */
  repeats?: boolean;
}

const ON = ["on", "true", "1", "yes", "y", "enabled"];
const OFF = ["off", "false", "0", "no", "n", "disabled"];
const LONGEST_DURATION_MS = 24 * 3_600_000;

/** Reads the text, then checks what came of it. Most settings are unset, so the schema is lazy. */
function reading<T>(
  read: (text: string) => unknown,
  schema: () => z.ZodMiniType<T>,
): ValueType<T>["parse"] {
  return (text) => schema().safeParse(read(text.trim())).data;
}

/** Lower case, with every way of writing yes or no as `on` or `off`. */
function word(text: string): string {
  const lower = text.toLowerCase();
  return ON.includes(lower) ? "on" : OFF.includes(lower) ? "off" : lower;
}

/** Also reads a JSON list, which is how a list looks in a client's configuration file. */
function splitList(text: string): string[] {
  const parsed = text.startsWith("[") && parseJson(text);
  return (Array.isArray(parsed) ? parsed.join() : text).split(/[\s,;"']+/).filter(Boolean);
}

function milliseconds(text: string): number | undefined {
  return word(text) === "off" ? 0 : parseDuration(text);
}

const oneLine = reading(String, () => z.string().check(z.regex(/^.+$/)));

export function text(hint: string): ValueType<string> {
  return { hint, expected: "one line of text", parse: oneLine };
}

/** Spaces inside a pair of quotes are part of it. */
export const password: ValueType<string> = { hint: "text", expected: "text", parse: String };

export const token: ValueType<string> = {
  hint: "token",
  expected: "the value alone: one word of visible ASCII characters, with nothing around it",
  parse: reading(String, () => z.string().check(z.regex(/^(?!ARCANE_\w+=|["'])[!-~]+$(?<!["'])/))),
};

export const toggle: ValueType<boolean> = {
  hint: "on|off",
  expected: "on or off (also true or false, yes or no, 1 or 0)",
  parse: reading((text) => ({ on: true, off: false })[word(text)], () => z.boolean()),
  bare: { value: "on", takes: (next) => ["on", "off"].includes(word(next)) },
};

export function oneOf<const T extends string>(
  words: T[],
  synonyms: Record<string, T> = {},
): ValueType<T> {
  return {
    hint: words.join("|"),
    expected: `one of ${words.join(", ")}`,
    parse: reading((text) => synonyms[word(text)] ?? word(text), () => z.enum(words)),
  };
}

/** With a minimum of 0, `off` means 0. Thousands may be grouped, as in `20,000`. */
export function count(minimum: number): ValueType<number> {
  const read = (text: string) => {
    if (word(text) === "off") return 0;
    return /^(?:\d+|\d{1,3}(?:[,_ ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : NaN;
  };
  return {
    hint: "number",
    expected: minimum ? `a whole number of at least ${minimum}` : "a whole number, or off",
    parse: reading(read, () => z.int().check(z.minimum(minimum))),
  };
}

/** In milliseconds. A number with no unit is refused: people mean seconds or milliseconds by it. */
export function duration(minimumMs: 0 | 1): ValueType<number> {
  return {
    hint: "duration",
    expected: `a duration with its unit, such as 90s, 1m30s or 500ms, from ${minimumMs}ms to 24h`,
    parse: reading(
      milliseconds,
      () => z.number().check(z.minimum(minimumMs), z.maximum(LONGEST_DURATION_MS)),
    ),
  };
}

export const list: ValueType<string[]> = {
  hint: "list",
  expected: "a list separated by commas",
  parse: reading(splitList, () => z.array(z.string()).check(z.minLength(1))),
  repeats: true,
};

export const hosts: ValueType<{ hostname: string; port?: number }[]> = {
  hint: "hosts",
  expected: "a list of host or host:port, separated by commas and without a scheme",
  parse: reading(
    (text) => splitList(text).map(readHost),
    () => z.array(z.custom<{ hostname: string }>(Boolean)).check(z.minLength(1)),
  ),
  repeats: true,
};

export const arcaneUrl: ValueType<string> = {
  hint: "url",
  expected: "a URL",
  parse: reading(readArcaneUrl, () => z.string()),
};

export const listenAddress: ValueType<Address> = {
  hint: "host:port",
  expected: "an address to listen on, such as 127.0.0.1:8765, 0.0.0.0:8765 or [::1]:8765",
  parse: reading(readListenAddress, () => z.custom<Address>(Boolean)),
  bare: { value: "127.0.0.1", takes: (next) => !next.startsWith("-") },
};

export const headers: ValueType<Record<string, string>> = {
  hint: "json",
  expected: 'a JSON object of header names and ASCII text, such as {"CF-Access-Client-Id":"…"}',
  parse: reading(
    parseJson,
    () =>
      z.record(
        z.string().check(z.regex(/^[\w!#$%&'*+.^`|~-]+$/)),
        z.string().check(z.trim(), z.regex(/^[ -~]*$/)),
      ),
  ),
};
