/**
 * The difference between two texts of a file, with its secrets hidden. Each text is masked whole
 * before it is compared, since a line cut from its place may no longer look like a secret.
 *
 * @module
 */

import { structuredPatch } from "diff";
import { counted } from "../../base/text.ts";
import { MASK, maskText, secretsOfFile } from "../../results/mask.ts";

export interface DiffOptions {
  /** `call.redact`. Off compares and shows the texts as they are. */
  redact: boolean;
  /** Secrets from outside the file, such as those of the project's `.env`. */
  known?: string[];
  /**
   * The caller wrote `after`. Every hidden value then counts as rewritten, so that a preview can't
   * be used to test a guess.
   */
  isProposed?: boolean;
}

const CONTEXT_LINES = 2;
/** Past this many changed lines, comparing takes long and the result is too long to read. */
const MAX_CHANGED_LINES = 2000;
const REWRITTEN = "\\ The hidden value is written anew, and may differ.";
/** Parts a line from the number that stands for its hidden values. */
const TAG = "\0";

/** The hunks of a unified diff, or `""` if nothing differs. `file` is the file's name or path. */
export function maskedDiff(
  file: string,
  before: string,
  after: string,
  { redact, known = [], isProposed = false }: DiffOptions,
): string {
  if (!redact) return hunksOf(before, after);
  const stored = [...known, ...secretsOfFile(file, before)];
  const all = [...stored, ...secretsOfFile(file, after)];
  const numbers = new Map<string, number>();
  const numberOf = (text: string): number => numbers.getOrInsert(text, numbers.size);
  return hunksOf(
    tagged(before, maskText(before, isProposed ? stored : all, file), numberOf),
    tagged(after, maskText(after, all, file), isProposed ? () => -1 : numberOf),
  );
}

/** Lines that are hidden whole are numbered together, as parts of one value. */
function tagged(text: string, masked: string, numberOf: (text: string) => number): string {
  const [real, lines] = [text.split("\n"), masked.split("\n")];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    if (lines[start] === real[start]) continue;
    while (lines[end]?.trim() === MASK) end++;
    const number = numberOf(real.slice(start, end).join("\n"));
    for (let at = start; at < end; at++) lines[at] += TAG + number;
  }
  return lines.join("\n");
}

function hunksOf(before: string, after: string): string {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch("", "", before, after, "", "", options);
  if (!patch) {
    const [from, to] = [before, after].map((text) => counted(text.split("\n").length, "line"));
    return `(too much differs to show: ${from} became ${to})`;
  }
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const shown = lines.map((line) => line.replace(/\r?(?:\0-?\d+)?$/, ""));
    const removed = new Set(shown.filter((line) => line[0] === "-").map((line) => line.slice(1)));
    const replaced = (line: string): boolean =>
      line[0] === "+" && line.includes(MASK) && removed.has(line.slice(1));
    return [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...shown.flatMap((line) => replaced(line) ? [line, REWRITTEN] : line),
    ];
  }).join("\n");
}
