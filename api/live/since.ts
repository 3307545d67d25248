import { parseDuration } from "../../base/duration.ts";
import { Failure } from "../../base/failure.ts";

const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(z|[+-]\d\d:?\d\d)?)?$/;

/** A span stays one, so that it is measured on the clock of the host that keeps the log. */
export type Since = { agoMs: number } | { epochMs: number };

export function parseSince(since: string): Since {
  const text = since.trim().toLowerCase().replace(/ ago$/, "");
  const agoMs = parseDuration(text);
  if (agoMs !== undefined) return { agoMs: Math.min(agoMs, Date.now()) };
  if (/^\d{9,10}(\.\d{1,9})?$/.test(text)) return { epochMs: Math.floor(Number(text) * 1000) };
  const [, day, time = "00:00", zone = "z"] = DATE.exec(text) ?? [];
  const epochMs = Date.parse(`${day}T${time}${zone.toUpperCase()}`);
  if (day && epochMs >= 0) return { epochMs };
  throw new Failure(
    "bad_arguments",
    "since must be a span such as 30m, 2h or 7d, or a time such as 2026-01-31T08:00:00Z.",
  );
}

/** By this machine's clock. */
export function startOf(since: Since): number {
  return "agoMs" in since ? Date.now() - since.agoMs : since.epochMs;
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
