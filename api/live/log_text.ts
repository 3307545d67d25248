/** Turns raw log lines into the short, masked, searched ones that a caller gets. */

import { counted } from "../../base/text.ts";
import type { LiveRead, Log } from "../request.ts";
import { folded, type TimedLine } from "./log_fold.ts";
import { cleanParts, isTooLong, maskedLine, shownLine } from "./log_line.ts";

const DEFAULT_TAIL = 100;
const MAX_TAIL = 5000;
/** What a line must hold to change how the lines after it are masked, as a key's first line does. */
const OPENS_BLOCK = "-----";

const DOCKER_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{9}Z(?: |$)/;

export const SINCE_UNPROVEN =
  "This Arcane gives these lines no time, so since may have had no effect.";

export interface LogLine {
  text: string;
  /** RFC 3339. */
  time?: string;
  /** The service, and whether it wrote to stderr. */
  source?: string;
}

/** Takes Docker's timestamp off the front of a line that has one. */
export function splitTime(line: string): LogLine {
  const stamp = DOCKER_TIME.exec(line)?.[0] ?? "";
  return { text: line.slice(stamp.length), time: stamp.trim() || undefined };
}

export function tailOf({ tail = DEFAULT_TAIL }: LiveRead): number {
  return Math.min(tail, MAX_TAIL);
}

/** Takes lines oldest first, and holds little more than the last `tail` that match. */
export class LogTail {
  #lines: TimedLine[] = [];
  #searched = 0;
  #matched = 0;
  #cut = 0;
  readonly #tail: number;
  readonly #find?: (text: string) => number;
  /** A search for the mask itself can match a line only once it is masked. */
  readonly #seeksMask: boolean;

  constructor(live: LiveRead, private readonly mask = (line: string): string => line) {
    // What is written while following comes on top of the tail.
    this.#tail = live.followSeconds && !live.grep ? MAX_TAIL : tailOf(live);
    const pattern = live.grep && new RegExp(live.grep.map(RegExp.escape).join("|"), "i");
    this.#find = pattern && ((text) => text.search(pattern));
    this.#seeksMask = live.grep?.some((phrase) => /hidden/i.test(phrase)) ?? false;
  }

  add({ text, time, source }: LogLine): void {
    const find = this.#find;
    const parts = cleanParts(text, time);
    this.#searched++;
    if (isTooLong(text)) this.#cut++;
    // Masking is the slow part, and a line that can't match is never shown.
    const matters = (part: string) => !find || find(part) >= 0 || part.includes(OPENS_BLOCK);
    if (!this.#seeksMask && !parts.some(matters)) return;
    const masked = maskedLine(parts, this.mask);
    if (find && find(masked) < 0) return;
    this.#matched++;
    this.#lines.push({
      time: time && `${time.slice(0, 19)}Z`,
      text: [source, shownLine(masked, find)].filter(Boolean).join(" "),
    });
    if (this.#lines.length > 2 * this.#tail) this.#trim();
  }

  finish(gap?: string): Log {
    this.#trim();
    const cut = this.#find && this.#cut > 0 &&
      `The middle of ${counted(this.#cut, "very long line")} was not searched.`;
    const incomplete = [gap, cut].filter(Boolean).join(" ");
    return {
      lines: folded(this.#lines),
      ...(this.#find && { searched: this.#searched, matched: this.#matched }),
      ...(incomplete && { incomplete }),
    };
  }

  #trim(): void {
    this.#lines = this.#lines.slice(Math.max(0, this.#lines.length - this.#tail));
  }
}
