/** What can be edited as text, and the refusals of what can't. @module */

import { Refusal } from "../../base/failure.ts";
import { readableSize } from "../../base/size.ts";
import { clip, oneLine } from "../../base/text.ts";

/** Arcane takes a body of 1 MiB at most, and a text grows as JSON. */
export const MAX_FILE_BYTES = 512 * 1024;

export const RESTART_NOTE =
  "Saved. A running service may need a restart or a new deploy to read it.";

/** `argument` names the text. U+FFFD would make the file one that can't be edited again. */
export function requireWritable(argument: string, text: string): void {
  requireSize(argument, new TextEncoder().encode(text).length);
  if (text.isWellFormed() && !/[\0\ufffd]/.test(text)) return;
  throw new Refusal(
    "bad_arguments",
    `${argument} holds a NUL or a broken character, and only UTF-8 text can be written.`,
  );
}

/** Arcane replaces each byte that is not UTF-8 when it sends a file, so saving it would lose them. */
export function requireText(path: string, text: string): void {
  requireSize(path, new TextEncoder().encode(text).length);
  if (text.includes("\0")) {
    throw new Refusal(
      "unreadable_file",
      `${nameOf(path)} is binary or UTF-16, and only UTF-8 text can be edited.`,
    );
  }
  const at = text.indexOf("\ufffd");
  if (at < 0) return;
  throw new Refusal(
    "unreadable_file",
    `Line ${text.slice(0, at).split("\n").length} of ${nameOf(path)} is not UTF-8, so an edit ` +
      "would damage it. Retype that line in Arcane, or save the file as UTF-8.",
  );
}

export function requireSize(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new Refusal(
    "too_large",
    `${nameOf(path)} is or would be over ${readableSize(MAX_FILE_BYTES)}, the most that can be ` +
      "edited as text. Download it, and upload the changed file.",
  );
}

export function nameOf(path: string): string {
  return clip(oneLine(path), 200);
}
