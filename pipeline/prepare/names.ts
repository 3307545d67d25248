/**
 * Arcane finds environments and projects by ID only, and no image by a name with a slash. People
 * say names, so these are looked up in the list.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { Failure, Refusal } from "../../base/failure.ts";
import type { ActionId } from "../../base/names.ts";
import type { Action } from "../../catalog/action.ts";
import type { Caller } from "../call.ts";
import { quote } from "../../base/log.ts";

export interface Listed {
  id: string;
  name?: string;
  repoTags?: string[] | null;
}

interface Lookup {
  noun: string;
  list: ActionId;
  isName(value: string, action: Action): boolean;
  namesOf(item: Listed): string[];
}

const MAX_CANDIDATES = 20;
const NUMBER = /^\d+$/;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const namesOf = ({ name = "" }: Listed): string[] => [name];

const LOOKUPS: Record<string, Lookup> = {
  environmentId: {
    noun: "environment",
    list: "environment.list",
    isName: (value) => !UUID.test(value) && !NUMBER.test(value),
    namesOf,
  },
  projectId: {
    noun: "project",
    list: "project.list",
    isName: (value) => !UUID.test(value),
    namesOf,
  },
  imageId: {
    noun: "image",
    list: "image.list",
    // Deleting an image's ID takes all its tags, which is more than one name asks for.
    isName: (value, { kind }) =>
      /^\w[\w.:-]*(\/\w[\w.:-]*)+$/.test(value) && kind !== "destructive",
    namesOf: ({ repoTags }) =>
      (repoTags ?? []).flatMap((tag) => [tag, tag.replace(/:latest$/, "")]),
  },
};

const REMEMBERED = { max: 500, ttl: 10_000, ttlResolution: 0 };
const remembered = new WeakMap<Caller, LRUCache<string, string>>();

/** For reads only: a change must never land on what a name meant a moment ago. */
export async function lately(
  caller: Caller,
  key: string,
  lookUp: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const known = remembered.get(caller)?.get(key);
  if (known) return known;
  const id = await lookUp();
  if (id) remembered.getOrInsertComputed(caller, () => new LRUCache(REMEMBERED)).set(key, id);
  return id;
}

export function forgetNames(caller: Caller): void {
  remembered.delete(caller);
}

/** The ID that `value` names, or undefined when `value` needs no look-up. */
export async function idOfName(
  action: Action,
  argument: string,
  value: unknown,
  list: (actionId: ActionId) => Promise<Listed[]>,
): Promise<string | undefined> {
  const lookup = LOOKUPS[argument];
  if (typeof value !== "string" || !value || !lookup.isName(value, action)) return;
  const asked = `${argument} ${quote(value.slice(0, 80))}`;
  // A project may be named 2048, but a number that names none is taken for an ID.
  const mayBeId = NUMBER.test(value);
  const items = await list(lookup.list).catch((error) => {
    if (mayBeId && error instanceof Failure && error.reason !== "cancelled") return [];
    if (!(error instanceof Refusal || error?.reason === "forbidden")) throw error;
    const message = `${asked} can't be looked up by name, so give its ID: ${error.message}`;
    throw new Failure(error.reason, message, { status: error.status });
  });
  const byId = items.filter(({ id }) => id === value);
  const matches = byId.length > 0
    ? byId
    : items.filter((item) => lookup.namesOf(item).includes(value));
  if (matches.length === 1) return matches[0].id;
  if (matches.length === 0 && mayBeId) return;
  throw new Refusal(
    "invalid_args",
    matches.length > 1
      ? `${asked} names more than one ${lookup.noun}. Give the ID: ${candidates(matches, lookup)}.`
      : `${asked} is not the ID or the exact name of any ${lookup.noun}. There are: ${
        candidates(closestFirst(items, value, lookup), lookup) || "none"
      }.`,
  );
}

function closestFirst(items: Listed[], value: string, { namesOf }: Lookup): Listed[] {
  const isClose = (item: Listed): number =>
    Number(namesOf(item).some((name) => name.toLowerCase().includes(value.toLowerCase())));
  return items.toSorted((a, b) => isClose(b) - isClose(a));
}

function candidates(items: Listed[], { namesOf }: Lookup): string {
  const shown = items.slice(0, MAX_CANDIDATES)
    .map((item) => `${quote(namesOf(item)[0] ?? "")} (${item.id})`);
  if (items.length > shown.length) shown.push(`+${items.length - shown.length} more`);
  return shown.join(", ");
}
