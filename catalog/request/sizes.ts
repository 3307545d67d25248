/** Refuses text past its limit by the argument's name, before anything looks it up or scans it. */

import { Refusal } from "../../base/failure.ts";
import { quote } from "../../base/log.ts";
import type { Action, Args } from "../action.ts";

const MAX_ID_CHARS = 1000;
const MAX_PHRASES_CHARS = 4000;
/** Arcane takes no larger JSON body. */
const MAX_VALUE_CHARS = 1024 * 1024;
const MAX_FILE_CHARS = 8 * 1024 * 1024;

export function refuseOversize(action: Action, params: Args): void {
  for (const [name, value] of Object.entries(params)) {
    const limit = limitOf(action, name);
    const texts = textsIn(value, name);
    const size = texts.reduce((sum, { length }) => sum + length, 0);
    if (size <= limit) continue;
    const { place } = texts.reduce((a, b) => b.length > a.length ? b : a);
    const longest = place === name ? "" : ` The longest part is ${quote(place.slice(0, 80))}.`;
    throw new Refusal(
      "invalid_args",
      `${name.slice(0, 60)} has ${size} characters, over its limit of ${limit}.${longest}`,
    );
  }
}

function limitOf({ pathArguments, phraseLists }: Action, name: string): number {
  if (name.endsWith("Id") || pathArguments?.includes(name)) return MAX_ID_CHARS;
  if (phraseLists?.includes(name)) return MAX_PHRASES_CHARS;
  // `params` holds another action's arguments, which are measured in their turn.
  return /content$|^params$/i.test(name) ? MAX_FILE_CHARS : MAX_VALUE_CHARS;
}

function textsIn(value: unknown, place: string): { place: string; length: number }[] {
  if (typeof value === "string") return [{ place, length: value.length }];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [
    ...Array.isArray(value) ? [] : [{ place, length: key.length }],
    ...textsIn(part, `${place}.${key.slice(0, 80)}`),
  ]);
}
