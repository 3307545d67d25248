/** Picks and changes parts of JSON by the dotted paths that `valuesAt` reads. @module */

import { isRecord, pathBelow } from "../base/json.ts";

/** Deeper data is not shown, so nothing that walks a result can overflow the stack. */
export const MAX_DEPTH = 40;
export const TOO_DEEP = "(nested too deeply to show)";

/** A copy of `record`, with each name and field as `change` gives them. Undefined leaves one out. */
export function mapFields(
  record: Record<string, unknown>,
  change: (name: string, field: unknown) => [string, unknown] | undefined,
): Record<string, unknown> {
  const copy: Record<string, unknown> = {};
  for (const name of Object.keys(record)) {
    const [key, value] = change(name, record[name]) ?? [];
    if (key === undefined || value === undefined) continue;
    // Assigning to `__proto__` would not make a field.
    if (key === "__proto__") {
      Object.defineProperty(copy, key, { value, enumerable: true, configurable: true });
    } else copy[key] = value;
  }
  return copy;
}

export function isScalar(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

export function isEmpty(value: unknown): boolean {
  if (isScalar(value)) return value === undefined || value === null || value === "";
  return Object.values(value as object).every(isEmpty);
}

/** A copy of `value` with `change` applied to whatever is at `path`. */
export function changeAt(
  value: unknown,
  path: string,
  change: (found: unknown) => unknown,
): unknown {
  if (path === "") return change(value);
  if (Array.isArray(value)) return value.map((item) => changeAt(item, path, change));
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return mapFields(value, (name, field) => {
    const rest = pathBelow(path, name);
    return [name, rest === undefined ? field : changeAt(field, rest, change)];
  });
}

/** Only the parts of `value` at `paths`, in their order. Undefined when there are none. */
export function pick(value: unknown, paths: string[]): unknown {
  if (paths.includes("") || paths.includes("*")) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => pick(item, paths));
    return items.some((item) => item !== undefined) ? items.map((item) => item ?? {}) : undefined;
  }
  if (!isRecord(value)) return;
  const wanted = new Map<string, string[]>();
  for (const path of paths) {
    for (const name of Object.hasOwn(value, path) ? [path] : Object.keys(value)) {
      const rest = pathBelow(path, name);
      if (rest !== undefined) wanted.set(name, [...wanted.get(name) ?? [], rest]);
    }
  }
  const fields = [...wanted].map(([name, rests]) => [name, pick(value[name], rests)])
    .filter(([, field]) => field !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

/** The names of the fields of a record, or of a list's records. */
export function fieldNames(value: unknown): string[] {
  return [...new Set([value].flat().filter(isRecord).flatMap(Object.keys))];
}
