import { Failure } from "../../base/failure.ts";

const UNIT_MS: Record<string, number> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const SPAN =
  /(\d{1,9}(?:\.\d{1,9})?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?) ?/gy;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(z|[+-]\d\d:?\d\d)?)?$/;

/** A span stays one, so that it is measured on the clock of the host that keeps the log. */
export type Since = { agoMs: number } | { epochMs: number };

export function parseSince(since: string): Since {
  const text = since.trim().toLowerCase().replace(/ ago$/, "");
  const spans = [...text.matchAll(SPAN)];
  if (text && spans.map(([span]) => span).join("") === text) {
    const ms = spans.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit[0]], 0);
    return { agoMs: Math.round(Math.min(ms, Date.now())) };
  }
  if (/^\d{9,10}(\.\d{1,9})?$/.test(text)) return { epochMs: Math.floor(Number(text) * 1000) };
  const [, day, time = "00:00", zone = "z"] = DATE.exec(text) ?? [];
  const epochMs = Date.parse(`${day}T${time}${zone.toUpperCase()}`);
  if (day && epochMs >= 0) return { epochMs };
  throw new Failure(
    "bad_arguments",
    "since must be a span such as 30m, 2h or 7d, or a time such as 2026-01-31T08:00:00Z.",
  );
}

/**
 * Spells it for Docker, with random nanoseconds: Arcane lets sockets with equal parameters share
 * one stream, and the later one then misses lines.
 */
export function uniqueSince(since: Since = { epochMs: 1000 }): string {
  const nanos = Math.floor(Math.random() * 1e6);
  if ("agoMs" in since) return `${since.agoMs}ms${nanos}ns`;
  return (since.epochMs / 1000).toFixed(3) + String(nanos).padStart(6, "0");
}
