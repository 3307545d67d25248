/** Makes one raw line fit to show: cleaned, masked and short, with its end always kept. */

// deno-lint-ignore-file no-control-regex
import { printable } from "../../base/text.ts";

const MAX_SHOWN_CHARS = 2000;
/** Masking and search see this much of each end of a line. */
const END_CHARS = 32_000;
/** With room for the time and labels that come off a line's front. */
export const HELD_LINE_CHARS = 2 * END_CHARS + 2000;
/** A cut can leave part of a secret, which masking would miss, so this much beside it is dropped. */
const CUT_MARGIN = 4000;
const SHOWN_UPDATES = 3;
const CUT = " … [line cut] … ";

/** A return to the line's start, as progress bars write it. */
const REDRAW = /\r+|\x1b\[[01]?G/g;
const OTHER_BREAKS = /[\n\v\f\x85\u2028\u2029]/g;
/** Docker splits a line every 16 KiB, and stamps each part. */
const PART_STAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{9}Z (?:com\.docker\.swarm\.\S* )?/g;
const DOCKER_PART_BYTES = 16_384;

export function isTooLong(text: string): boolean {
  return text.length > 2 * END_CHARS;
}

/** The line, or its two ends if it is too long. In each, a line feed stands for a redraw. */
export function cleanParts(text: string, time?: string): string[] {
  const parts = isTooLong(text) ? [text.slice(0, END_CHARS), text.slice(-END_CHARS)] : [text];
  const second = text.length > DOCKER_PART_BYTES / 4 ? time?.slice(0, 19) : undefined;
  return parts.map((part) => {
    const joined = second
      ? part.replace(PART_STAMP, (stamp) => stamp.startsWith(second) ? "" : stamp)
      : part;
    return printable(joined.replace(OTHER_BREAKS, " ").replace(REDRAW, "\n"));
  });
}

export function maskedLine([head, end]: string[], mask: (text: string) => string): string {
  if (end === undefined) return mask(head);
  return mask(head).slice(0, -CUT_MARGIN) + CUT + mask(end).slice(CUT_MARGIN);
}

/** `find` gives where a text matches the search, or -1. Without a search it is absent. */
export function shownLine(line: string, find?: (text: string) => number): string {
  const text = withLastUpdates(line, find);
  return shortened(text, find?.(text) ?? 0);
}

/** Of each run of updates that differ only in their figures and bars, the last. */
export function withLastUpdates(line: string, find?: (text: string) => number): string {
  if (!line.includes("\n")) return line;
  const all = line.split("\n").map((part) => part.trim()).filter(Boolean);
  const wanted = find ? all.filter((update) => find(update) >= 0) : all;
  const kept: string[] = [];
  let shape: string | undefined;
  for (let at = wanted.length - 1; at >= 0 && kept.length < SHOWN_UPDATES; at--) {
    const own = wanted[at].replace(/\P{L}+/gu, "");
    if (own !== shape) kept.unshift(wanted[at]);
    shape = own;
  }
  const mark = kept.length < all.length ? `[redrawn ${all.length} times] ` : "";
  return mark + kept.join(" ⏎ ");
}

/** Its start, its end, and what is around `matchAt`. */
function shortened(text: string, matchAt: number): string {
  if (text.length <= MAX_SHOWN_CHARS) return text;
  const [half, third] = [MAX_SHOWN_CHARS / 2, Math.floor(MAX_SHOWN_CHARS / 3)];
  const from = Math.max(third, matchAt - 100);
  const pieces = matchAt < third || matchAt >= text.length - half
    ? [text.slice(0, half), text.slice(-half)]
    : [
      text.slice(0, third),
      text.slice(from, Math.min(from + third, text.length - third)),
      text.slice(-third),
    ];
  return pieces.join(CUT).toWellFormed();
}
