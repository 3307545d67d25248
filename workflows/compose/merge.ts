/** Lays one Compose document over another, as an override file and `extends` do. @module */

import { type Fields, fieldsOf, isRecord } from "../../base/json.ts";
import { asMapping, mountOf } from "./service.ts";

/** A value tagged `!override`, or `!reset` when it has none. */
export class Replacement {
  constructor(readonly value?: unknown) {}
}

/** These may be written as a list or as a mapping. */
const MAPPINGS = ["environment", "labels", "depends_on", "networks", "args", "sysctls"];
const REPLACED = ["command", "entrypoint", "test"];
const LISTS = ["env_file", "dns", "dns_search", "tmpfs"];

export function merged(base: Fields, over: Fields): Fields {
  const all = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(over)) {
    const both = mergedValue(key, all.get(key), value);
    if (both === undefined) all.delete(key);
    else all.set(key, both);
  }
  return Object.fromEntries(all);
}

function mergedValue(key: string, base: unknown, over: unknown): unknown {
  if (over instanceof Replacement) return over.value;
  if (base === undefined || base === null) return isRecord(over) ? merged({}, over) : over;
  if (over === null) return isRecord(base) ? base : over;
  if (MAPPINGS.includes(key) && [base, over].some(Array.isArray)) {
    return merged(asMapping(base), asMapping(over));
  }
  if (key === "build" && [base, over].some(isRecord)) return merged(asBuild(base), asBuild(over));
  if (isRecord(over)) return merged(fieldsOf(base), over);
  if (REPLACED.includes(key) || !(Array.isArray(over) || LISTS.includes(key))) return over;
  const identity = (item: unknown): string =>
    key === "volumes" ? mountOf(item, "").target : JSON.stringify(item);
  return [...new Map([base, over].flat().map((item) => [identity(item), item])).values()];
}

function asBuild(build: unknown): Fields {
  return isRecord(build) ? build : { context: build };
}
