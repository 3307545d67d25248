/** Turns raw log lines into the short, masked, searched ones that a caller gets. */

import type { LiveRead, Log } from "../request.ts";

const DEFAULT_TAIL = 100;
const MAX_TAIL = 5000;
const MAX_SHOWN_CHARS = 2000;
/** Masking and search see this much of a line, so a secret that straddles the cut is hidden. */
export const MAX_LINE_CHARS = 16_000;

const TERMINAL_CODES =
  // deno-lint-ignore no-control-regex
  /\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)|[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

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
  #lines: string[] = [];
  #searched = 0;
  #matched = 0;
  readonly #tail: number;
  readonly #needle?: string;

  constructor(live: LiveRead, private readonly mask = (line: string): string => line) {
    // What is written while following comes on top of the tail.
    this.#tail = live.followSeconds && !live.grep ? MAX_TAIL : tailOf(live);
    this.#needle = live.grep?.toLowerCase() || undefined;
  }

  add({ text, time, source }: LogLine): void {
    const masked = this.mask(text.replace(TERMINAL_CODES, ""));
    this.#searched++;
    if (this.#needle && !masked.toLowerCase().includes(this.#needle)) return;
    this.#matched++;
    const shown = masked.length > MAX_SHOWN_CHARS
      ? `${masked.slice(0, MAX_SHOWN_CHARS)}… [line cut]`
      : masked;
    this.#lines.push([time && `${time.slice(0, 19)}Z`, source, shown].filter(Boolean).join(" "));
    if (this.#lines.length > 2 * this.#tail) this.#trim();
  }

  finish(incomplete?: string): Log {
    this.#trim();
    return {
      lines: this.#lines,
      ...(this.#needle && { searched: this.#searched, matched: this.#matched }),
      ...(incomplete && { incomplete }),
    };
  }

  #trim(): void {
    this.#lines = this.#lines.slice(Math.max(0, this.#lines.length - this.#tail));
  }
}
