/**
 * Picks the lines of a log that speak of the present. A log is full of faults that have passed,
 * and of ones that never mattered.
 *
 * @module
 */

import { isAdvice, type Sign, signsIn } from "./signs.ts";

export interface LogLine {
  text: string;
  /** Its last time, in whole seconds, as milliseconds since 1970. */
  time?: number;
  /** How often it came in a row. */
  count: number;
  /** The mean time between those repeats. */
  period?: number;
}

export interface Run {
  startedAt?: number;
  /** It has ended, or keeps ending. */
  hasEnded: boolean;
  /** Its log may have been read before its last run reached the error. */
  loops: boolean;
  isRunning: boolean;
}

const LINES_OF_A_CRASH = 60;
const RECENT_MS = 30 * 60_000;

const RECOVERY =
  /ready to accept|ready for conn|listening (?:on|at)|(?<!not |dis)connected\b|connection (?:established|restored)|start(?:up|ed) (?:complete|success)|server (?:started|running)|\bis (?:up|ready)\b|\bcontinuing\b|\bignoring\b|falling back|recovered|successfully/i;
const MILD = /^.{0,70}?(?:\b(?:info|notice|debug|trace|(?<!php )warn(?:ing)?)\b|"level":[1-4]0\b)/i;
const GRAVE = /error|fatal|panic|exception|emerg|crit|fail|cannot|can't|could not|unable/i;
/** Arcane trims each line, so the indentation may be gone. */
const STACK_FRAME = /^\s*at (?:\S+ ){0,3}\S*(?:\(.*\)|:\d+)/;
/** The line below it quotes the program's source. */
const PYTHON_FRAME = /^\s*File ".*", line \d+/;
const CONNECTION_TROUBLE =
  /retry|reconnect|time[sd]? ?out|unavailable|unreachable|not (?:ready|reachable|available)|waiting for|request failed|bad gateway|(?:connect|database|\bdb\b|upstream|backend).{0,40}(?:error|fail|lost)|(?:error|fail|cannot|can't|unable|lost).{0,40}(?:connect|database|\bdb\b|upstream|backend|fetch|sync)/i;

/** Oldest first. */
export function presentLines(log: LogLine[], run: Run, now: number): LogLine[] {
  const start = Math.floor((run.startedAt ?? 0) / 1000) * 1000;
  const isOfLastRun = ({ time = Infinity }: LogLine): boolean => time >= start;
  const lastRun = log.filter(isOfLastRun);
  if (!run.hasEnded) {
    const isRecent = ({ time = now }: LogLine): boolean => now - time < RECENT_MS;
    // A program that hangs after its error writes nothing more.
    const lines = lastRun.filter((line, at) => isRecent(line) || at === lastRun.length - 1);
    return sinceRecovery(lines, ({ count }) => count === 1);
  }
  // Between two crashes, the run that is under way has not reached its error yet.
  const isEarly = run.isRunning || run.loops && lastRun.length === 0;
  const runs = isEarly ? [log.filter((line) => !isOfLastRun(line)), lastRun] : [lastRun];
  return runs.flatMap((lines) => {
    const said = lines.filter(({ text }) => !STACK_FRAME.test(text));
    return sinceRecovery(said.slice(-LINES_OF_A_CRASH), () => true);
  });
}

function sinceRecovery(lines: LogLine[], counts: (line: LogLine) => boolean): LogLine[] {
  const last = lines.findLastIndex((line) =>
    counts(line) && RECOVERY.test(line.text) && !GRAVE.test(line.text) && !isAdvice(line.text)
  );
  return lines.slice(last + 1);
}

/** Newest first. */
export function presentSigns(lines: LogLine[], hasEnded: boolean): Sign[] {
  const counts = new Map<string, number>();
  for (const { text, count } of lines) {
    counts.set(shapeOf(text), (counts.get(shapeOf(text)) ?? 0) + count);
  }
  return lines.flatMap(({ text }, at) => {
    if (PYTHON_FRAME.test(lines[at - 1]?.text ?? "") && /^\s/.test(text)) return [];
    const after = lines.slice(at + 1);
    const repeats = counts.get(shapeOf(text))! > 1;
    const isMild = MILD.test(text);
    // Images try a chown or a write as they start, and carry on without it.
    const matters = hasEnded
      ? after.length === 0 || !isMild && (GRAVE.test(text) || !after.some(isOtherFault))
      : repeats
      ? !isMild || GRAVE.test(text) && !/\b(?:info|notice|debug|trace)\b/i.test(text)
      : !isMild && GRAVE.test(text);
    const isOften = ({ kind }: Sign): boolean =>
      ["denied", "readOnly", "noMemory", "writeFailed"].includes(kind);
    return signsIn(text, sequelOf(after)).filter((sign) => matters || !isOften(sign));
  }).reverse();
}

function sequelOf(after: LogLine[]): string {
  const next = after.slice(0, 2).map(({ text }) => text);
  return next.length && isAdvice(next[0]) ? next.join(" ") : "";
}

function isOtherFault({ text }: LogLine): boolean {
  return /\b(?:fatal|panic|error)\b.{12}/i.test(text) && !/exit|abort|shut/i.test(text);
}

/** Whether the lines complain of something that can't be reached, in whatever words. */
export function complainsOfConnection(lines: LogLine[]): boolean {
  return lines.slice(-10).some(({ text }) => CONNECTION_TROUBLE.test(text));
}

/** The line that best says why a program ended. */
export function lastWords(lines: LogLine[]): string | undefined {
  const said = lines.map(({ text }) => text).filter((text) =>
    text.trim() && !STACK_FRAME.test(text)
  );
  return said.slice(-15).findLast(isGrave) ?? said.at(-1);
}

/** Lines that differ only in their numbers say the same. */
export function shapeOf(text: string): string {
  return text.replace(/\d+/g, "0");
}

export function soundsTroubled(text: string): boolean {
  return GRAVE.test(text) || CONNECTION_TROUBLE.test(text) || /\bkilled\b/i.test(text) ||
    signsIn(text).length > 0;
}

/** Whether the line is an error, and not a remark. */
export function isGrave(text: string): boolean {
  return GRAVE.test(text) && !MILD.test(text);
}
