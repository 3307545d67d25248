/**
 * Writes logfmt lines to stderr. A value can never add a line or a field.
 *
 * @module
 */

const LEVELS = ["debug", "info", "warn", "error"] as const;

export type Level = typeof LEVELS[number];
export type Fields = Record<string, string | number | boolean | undefined>;
export type Log = Record<Level, (message: string, fields?: Fields) => void>;

export function createLog(level: Level, write: (line: string) => void = console.error): Log {
  const writer = (at: Level): Log[Level] => (message, fields) => {
    if (LEVELS.indexOf(at) < LEVELS.indexOf(level)) return;
    const pairs = Object.entries({ level: at.toUpperCase(), msg: message, ...fields })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${logValue(String(value))}`);
    write(pairs.join(" "));
  };
  return {
    debug: writer("debug"),
    info: writer("info"),
    warn: writer("warn"),
    error: writer("error"),
  };
}

function logValue(text: string): string {
  return /^[\w.,:/@+-]+$/.test(text) ? text : quote(text);
}

/** JSON's quoting, with every character that can't be seen escaped too. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(
    /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => character.split("").map(escapeUnit).join(""),
  );
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
