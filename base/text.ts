/**
 * Makes text from Arcane or from a caller safe to show: it can't move a terminal's cursor, reorder
 * what is around it or, once folded, start a line of its own.
 *
 * @module
 */

// deno-lint-ignore-file no-control-regex
const TERMINAL_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]/g;
const CONTROL = /[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

const UNUSUAL_LINE_BREAK = /\r(?!\n)|[\v\f\x85\u2028\u2029]/g;
const UNPRINTABLE = new RegExp(`${CONTROL.source}|${UNUSUAL_LINE_BREAK.source}`);

export const LINE_BREAK = /\r?\n/;

/** Without terminal sequences, control and bidirectional characters. Lines end in LF or CRLF. */
export function printable(text: string): string {
  if (!UNPRINTABLE.test(text)) return text;
  return text.replace(TERMINAL_SEQUENCE, "").replace(CONTROL, "").replace(UNUSUAL_LINE_BREAK, "\n");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** At most `length` characters, the last of them an ellipsis if any were dropped. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, Math.max(0, length - 1)).replace(/[\r\ud800-\udbff]$/, "")}…`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function toBase64(text: string): string {
  return new TextEncoder().encode(text).toBase64();
}

/** Undefined when `encoded` is not base64, or does not hold UTF-8 text. */
export function fromBase64(encoded: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.fromBase64(encoded));
  } catch {
    return undefined;
  }
}
