/**
 * Chooses the fields that a result shows, and words what it left out.
 *
 * @module
 */

import type { Action } from "../catalog/action.ts";
import type { Cut } from "./cap.ts";
import { valuesAt } from "../base/json.ts";
import { fieldNames, isEmpty, pick } from "./paths.ts";
import { clip, oneLine } from "../base/text.ts";

const MAX_LISTED_LENGTH = 400;
const ITEMS_COMPARED = 50;
const MAX_CUTS_NAMED = 3;
/** Every page of a list pays for these names, so more are only counted. */
const MAX_COLUMNS_NAMED = 4;

export interface Selection {
  data: unknown;
  /** Sentences for `omitted`. */
  notes: string[];
}

function listed(names: string[]): string {
  return clip(oneLine(names.join(", ")), MAX_LISTED_LENGTH);
}

/** The fields at the deepest point that `path` reaches, as whole paths. */
function fieldsNear(data: unknown, path: string): string[] {
  const parents = path.split(".", 8).map((_, end, steps) => steps.slice(0, end).join("."));
  for (const parent of parents.reverse()) {
    const names = fieldNames(valuesAt(data, parent).flat());
    if (names.length > 0) return names.map((name) => parent ? `${parent}.${name}` : name);
  }
  return [];
}

/** The fields that the caller asked for. A miss is named, with the fields that there are. */
export function selectAsked(data: unknown, fields: string[]): Selection {
  const picked = pick(data, fields);
  const missed = fields.filter((path) => path !== "*" && valuesAt(data, path).length === 0);
  if (missed.length === 0 || isEmpty(data)) return { data: picked ?? data, notes: [] };
  const near = [...new Set(missed.slice(0, 3).flatMap((path) => fieldsNear(data, path)))];
  if (near.length === 0) return { data, notes: ["This result has no fields to pick from."] };
  return {
    data: picked ?? (Array.isArray(data) ? data.map(() => ({})) : {}),
    notes: [`No field matches ${listed(missed)}. There are: ${listed(near)}.`],
  };
}

/** The fields shown when none are asked for. */
export function selectUsual(action: Action, data: unknown, paths: string[] | undefined): Selection {
  const picked = paths && pick(data, paths);
  if (!picked) return { data, notes: [] };
  // A few items are enough to tell which fields there are.
  const [whole, shown] = [data, picked].map((part) =>
    Array.isArray(part) ? part.slice(0, ITEMS_COMPARED) : part
  );
  const others = fieldNames(whole).filter((name) =>
    !paths.includes(name) && !isEmpty(valuesAt(whole, name)) &&
    JSON.stringify(valuesAt(whole, name)) !== JSON.stringify(valuesAt(shown, name))
  );
  if (others.length === 0) return { data: picked, notes: [] };
  // Asking again with `fields` would make a change twice.
  const how = action.kind === "read" ? "use fields" : "a read shows them";
  const isCounted = Array.isArray(data) && others.length > MAX_COLUMNS_NAMED;
  const what = isCounted ? `${others.length} columns` : listed(others);
  return { data: picked, notes: [`${what}; ${how}.`] };
}

export function describeCuts(action: Action, cuts: Cut[]): string[] {
  if (cuts.length === 0) return [];
  const named = cuts.slice(0, MAX_CUTS_NAMED).map(({ path, unit, kept, of }) =>
    `${clip(oneLine(path), 60) || "the data"} (${kept} of ${of} ${unit}s)`
  );
  const more = cuts.length > MAX_CUTS_NAMED ? " and more" : "";
  const how = action.kind === "read" ? "Ask for less with fields" : "A read shows the rest";
  return [
    `Cut to fit: ${named.join(", ")}${more}. ${how}, or raise ARCANE_MCP_MAX_RESULT_CHARS. ` +
    "Never write cut text back.",
  ];
}
