/**
 * Folds repeats in a log. Only a line or block that follows itself is folded, so every line stays
 * beside the ones that it was written with.
 *
 * @module
 */

const LONGEST_BLOCK = 100;

export interface TimedLine {
  text: string;
  /** To the second. */
  time?: string;
}

/** A repeat is shown at its last time, with a mark that says how often it came and since when. */
export function folded(lines: TimedLine[]): string[] {
  const numbers = new Map<string, number>();
  const keys = lines.map(({ text }) => numbers.getOrInsert(text, numbers.size));
  const shown: string[] = [];
  for (let at = 0; at < lines.length;) {
    const { size, times } = repeatAt(keys, at);
    const end = at + size * times;
    const block = lines.slice(end - size, end);
    shown.push(...block.map(({ time, text }) => time ? `${time} ${text}` : text));
    const first = lines[at].time;
    const count = `×${times}${first && first !== block[0].time ? ` since ${first}` : ""}`;
    if (size > 1) shown.push(`(the ${size} lines above ${count})`);
    else if (times > 1) shown[shown.length - 1] += ` (${count})`;
    at = end;
  }
  return shown;
}

/** The repeat that starts at `at` and covers the most lines. */
function repeatAt(keys: number[], at: number): { size: number; times: number } {
  let best = { size: 1, times: 1 };
  for (let size = 1; size <= LONGEST_BLOCK && at + 2 * size <= keys.length; size++) {
    let end = at + size;
    while (end < keys.length && keys[end] === keys[end - size]) end++;
    const times = Math.floor((end - at) / size);
    if (times > 1 && size * times > best.size * best.times) best = { size, times };
  }
  return best;
}

const TIME = /^\d{4}-\d\d-\d\dT[\d:]{8}Z /;
const REPEATS = / \(×(\d+)(?: since (\S+))?\)$/;
const BLOCK_MARK = /^\(the (\d+) lines above ×(\d+)(?: since (\S+))?\)$/;

export interface UnfoldedLine extends TimedLine {
  count: number;
  /** The mean time between its repeats, in milliseconds. */
  period?: number;
}

/** The lines of a folded log, each with how often it came there. */
export function unfolded(lines: string[]): UnfoldedLine[] {
  const periodOf = (first = "", last = "", count: number): number | undefined =>
    (Date.parse(last) - Date.parse(first)) / (count - 1) || undefined;
  const parsed: UnfoldedLine[] = [];
  for (const line of lines) {
    const [, size, times, since] = BLOCK_MARK.exec(line) ?? [];
    if (size) {
      const block = parsed.slice(-Number(size));
      const period = periodOf(since, block[0]?.time, Number(times));
      for (const each of block) {
        each.count *= Number(times);
        if (period) each.period = period;
      }
      continue;
    }
    const time = TIME.exec(line)?.[0].trim();
    const [, repeats = 1, first] = REPEATS.exec(line) ?? [];
    const count = Number(repeats);
    const period = periodOf(first, time, count);
    const text = line.replace(TIME, "").replace(REPEATS, "");
    parsed.push({ time, text, count, ...period && { period } });
  }
  return parsed;
}

/** A folded line without any time. */
export function timeless(line: string): string {
  return line.replace(TIME, "").replace(/(×\d+) since \S+\)$/, "$1)");
}
