/**
 * Keeps a result within the size limit. Data is cut, never its rendering, so the text and the JSON
 * stay well-formed and show the same thing.
 *
 * @module
 */

import type { Step } from "../base/failure.ts";
import { isRecord } from "../base/json.ts";
import type { Result } from "./result.ts";
import { clip } from "../base/text.ts";

/** The end of a log is the part that matters. */
export const LOG_FIELD = /(?:^|\.)(?:lines|logs?|logTail|messages|output)$/;
/** Below this, a field's share is too small to say anything, so later fields are dropped instead. */
const MIN_SHARE = 60;
const MARK_LENGTH = 36;
/** A call of up to this size is kept, whatever its share. A larger one fits or goes whole. */
const MAX_CALL_KEPT = 400;
/** Part of a digest names no image, so a reference with one is kept whole. */
const ENDS_IN_DIGEST = /^\S{0,300}sha256:[\da-f]{64}$/;

export interface Cut {
  path: string;
  unit: "item" | "field" | "character";
  kept: number;
  of: number;
}

/** What stands in a text at the place where it was cut. */
export const CUT_MARK = /…\(\d+ characters cut\)|characters cut\)…/;

/** Whether a value is a ready call, such as a finding's `fix`. Half of one would be another call. */
export function isCall(value: unknown): value is Step {
  return isRecord(value) && Object.keys(value).length === 2 && isRecord(value.params) &&
    typeof value.action === "string" && /^[a-z_]+\.[a-z_]+$/.test(value.action);
}

function sizeOf(value: unknown): number {
  return JSON.stringify(value)?.length ?? 0;
}

function cutString(text: string, budget: number, path: string, cuts: Cut[]): string {
  const room = Math.max(0, Math.floor((budget - MARK_LENGTH) * text.length / sizeOf(text)));
  if (text.length <= room + MARK_LENGTH || ENDS_IN_DIGEST.test(text)) return text;
  cuts.push({ path, unit: "character", kept: room, of: text.length });
  const mark = `(${text.length - room} characters cut)`;
  if (LOG_FIELD.test(path)) return `${mark}…${text.slice(text.length - room).toWellFormed()}`;
  return clip(text, room + 1) + mark;
}

/** How many of the first sizes fit the budget. */
function countWithin(sizes: number[], budget: number): number {
  const over = sizes.findIndex((size) => (budget -= size + 1) < 0);
  return over < 0 ? sizes.length : over;
}

function cutList(items: unknown[], budget: number, path: string, cuts: Cut[]): unknown[] {
  const fromEnd = LOG_FIELD.test(path);
  const ordered = (fromEnd ? items.toReversed() : items).slice(0, Math.max(1, budget));
  const count = countWithin(ordered.map(sizeOf), budget);
  const kept = count > 0 ? ordered.slice(0, count) : [cut(ordered[0], budget - 2, path, cuts)];
  if (kept.length < items.length) {
    cuts.push({ path, unit: "item", kept: kept.length, of: items.length });
  }
  return fromEnd ? kept.reverse() : kept;
}

/** Small fields stay whole, and the large ones share what is left. */
function cutRecord(record: object, budget: number, path: string, cuts: Cut[]): unknown {
  const all = Object.entries(record).map(([name, value]) => ({
    name,
    value,
    size: sizeOf(name) + sizeOf(value) + 1,
  }));
  const least = all.map(({ name, size }) => Math.min(size, name.length + MIN_SHARE));
  const fields = all.slice(0, countWithin(least, budget));
  if (fields.length < all.length) {
    cuts.push({ path, unit: "field", kept: fields.length, of: all.length });
  }

  fields.toSorted((a, b) => a.size - b.size).forEach((field, index) => {
    const share = Math.floor(budget / (fields.length - index)) - sizeOf(field.name) - 2;
    field.value = cut(field.value, share, path ? `${path}.${field.name}` : field.name, cuts);
    budget -= sizeOf(field.name) + sizeOf(field.value) + 2;
  });
  return Object.fromEntries(fields.map(({ name, value }) => [name, value]));
}

/** `value` in about `budget` characters of JSON. What had to go is added to `cuts`. */
export function cut(value: unknown, budget: number, path: string, cuts: Cut[]): unknown {
  if (sizeOf(value) <= Math.max(budget, 2)) return value;
  if (typeof value === "string") return cutString(value, budget, path, cuts);
  if (Array.isArray(value)) return cutList(value, budget, path, cuts);
  if (!isCall(value)) return isRecord(value) ? cutRecord(value, budget, path, cuts) : value;
  if (budget > 0 && sizeOf(value) <= MAX_CALL_KEPT) return value;
  cuts.push({ path, unit: "field", kept: 0, of: 2 });
  return null;
}

/** Builds the result with an ever smaller budget for its data, until both of its parts fit. */
export function fit(maxChars: number, build: (budget: number) => Result): Result {
  for (let budget = maxChars, round = 0;; round++) {
    const result = build(budget);
    // In bytes, since a character outside ASCII costs about as many tokens as it has bytes.
    const parts = [result.text.join("\n"), JSON.stringify(result.structured)];
    const size = Math.max(...parts.map((part) => new TextEncoder().encode(part).length));
    if (size <= maxChars || budget === 0) return result;
    // The steps grow, since cutting at an item's edge can leave the size where it was.
    const scaled = Math.floor(budget * maxChars / size - maxChars / 100 * 2 ** round);
    budget = Math.max(0, scaled);
  }
}
