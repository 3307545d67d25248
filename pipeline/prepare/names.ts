/**
 * Arcane finds most things by ID only, and no image by a name with a slash. People say names, so
 * these are looked up in the list, wherever an ID stands in the arguments.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { Failure, Refusal } from "../../base/failure.ts";
import { isRecord } from "../../base/json.ts";
import { quote } from "../../base/log.ts";
import type { ActionId } from "../../base/names.ts";
import { type Action, domainOf, type Schema } from "../../catalog/action.ts";
import type { Caller } from "../call.ts";

export interface Listed {
  id: string;
  name?: string;
  username?: string;
  url?: string;
  key?: string;
  repoTags?: string[] | null;
}

export interface Lookup {
  noun: string;
  list: ActionId;
  isName(value: string, action: Action): boolean;
  namesOf(item: Listed): string[];
  /** Its IDs have no one form, so a value that names nothing is left for Arcane to judge. */
  isLenient?: boolean;
}

/** A name that nothing in this environment has. */
export class UnknownName extends Refusal {
  constructor(readonly lookup: Lookup, readonly value: string, message: string) {
    super("invalid_args", message);
  }
}

const MAX_CANDIDATES = 20;
const NUMBER = /^\d+$/;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const namesOf = ({ name = "" }: Listed): string[] => [name];

const ENVIRONMENT: Lookup = {
  noun: "environment",
  list: "environment.list",
  isName: (value) => !UUID.test(value) && !NUMBER.test(value),
  namesOf,
};

export const PROJECT: Lookup = {
  noun: "project",
  list: "project.list",
  isName: (value) => !UUID.test(value),
  namesOf,
};

const IMAGE: Lookup = {
  noun: "image",
  list: "image.list",
  // Deleting an image's ID takes all its tags, which is more than one name asks for.
  isName: (value, { kind }) => /^\w[\w.:-]*(\/\w[\w.:-]*)+$/.test(value) && kind !== "destructive",
  namesOf: ({ repoTags }) => (repoTags ?? []).flatMap((tag) => [tag, tag.replace(/:latest$/, "")]),
};

function lenient(noun: string, list: ActionId, field: "name" | "username" | "url" | "key"): Lookup {
  return {
    noun,
    list,
    // The built-in roles have IDs such as `role_admin`.
    isName: (value) => !UUID.test(value) && !NUMBER.test(value) && !value.startsWith("role_"),
    namesOf: (item) => [item[field] ?? ""],
    isLenient: true,
  };
}

/** By the domain whose actions call it `id`. */
const OWN: Record<string, Lookup> = {
  api_key: lenient("API key", "api_key.list", "name"),
  git_repository: lenient("Git repository", "git_repository.list", "name"),
  registry: lenient("registry", "registry.list", "url"),
  role: lenient("role", "role.list", "name"),
  s3_destination: lenient("S3 destination", "s3_destination.list", "name"),
  template: lenient("template", "template.list", "name"),
  variable: lenient("variable", "variable.list", "key"),
};

/** These mean the same at any depth. */
const ANYWHERE: Record<string, Lookup> = {
  environmentId: ENVIRONMENT,
  environmentIds: ENVIRONMENT,
  agentEnvironmentId: ENVIRONMENT,
  scopeEnvironmentId: ENVIRONMENT,
  repositoryId: OWN.git_repository,
  roleId: OWN.role,
  s3DestinationId: OWN.s3_destination,
  syncId: lenient("Git sync", "gitops_sync.list", "name"),
  userId: lenient("user", "user.list", "username"),
  webhookId: lenient("webhook", "webhook.list", "name"),
};

/** Gives the ID for a name, and any other value as it is. */
type Resolve = (lookup: Lookup, argument: string, value: string) => Promise<string>;

/** An argument's value with an ID for each name in it. Maps of free names are never entered. */
export function withIds(
  action: Action,
  argument: string,
  value: unknown,
  resolve: Resolve,
): Promise<unknown> {
  async function walk(
    name: string,
    part: unknown,
    schema?: Schema,
    lookup = ANYWHERE[name],
  ): Promise<unknown> {
    if (!schema) return part;
    if (typeof part === "string") {
      return part && lookup?.isName(part, action) ? await resolve(lookup, name, part) : part;
    }
    if (Array.isArray(part)) {
      return await Promise.all(part.map((item) => walk(name, item, schema.items)));
    }
    const { properties } = schema;
    if (!isRecord(part) || !properties) return part;
    const fields = Object.entries(part).map(async ([key, field]) => [
      key,
      Object.hasOwn(properties, key) ? await walk(key, field, properties[key]) : field,
    ]);
    return Object.fromEntries(await Promise.all(fields));
  }
  return walk(
    argument,
    value,
    action.inputSchema.properties[argument],
    topLookup(action, argument),
  );
}

function topLookup({ id, pathArguments }: Action, argument: string): Lookup | undefined {
  if (argument === "projectId") return PROJECT;
  if (!pathArguments?.includes(argument)) return;
  return argument === "imageId" ? IMAGE : argument === "id" ? OWN[domainOf(id)] : undefined;
}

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

/** The ID that `value` names, or undefined when it is to be taken for an ID. */
export async function idOfName(
  lookup: Lookup,
  argument: string,
  value: string,
  list: (actionId: ActionId) => Promise<Listed[]>,
): Promise<string | undefined> {
  const asked = `${argument} ${quote(value.slice(0, 80))}`;
  // A project may be named 2048, but a number that names none is taken for an ID.
  const mayBeId = lookup.isLenient || NUMBER.test(value);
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
  if (matches.length > 1) {
    throw new Refusal(
      "invalid_args",
      `${asked} names more than one ${lookup.noun}. Give the ID: ${candidates(matches, lookup)}.`,
    );
  }
  if (mayBeId) return;
  throw new UnknownName(
    lookup,
    value,
    `${asked} is not the ID or the exact name of any ${lookup.noun}. There are: ${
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
