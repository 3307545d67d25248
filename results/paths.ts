/**
 * Dotted paths into JSON. A path goes through a list to each of its items, `*` is any field, and a
 * name may hold dots itself, as a label's does.
 *
 * @module
 */

import { isRecord } from "../base/json.ts";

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

/** What is left of `path` below the field `name`: "" at its end, undefined if it leads elsewhere. */
function below(path: string, name: string): string | undefined {
  const step = path[0] === "*" ? "*" : name;
  if (path.length > step.length && path[step.length] !== ".") return;
  // Docker capitalises its fields and Arcane does not, often in one reply.
  if (path.slice(0, step.length).toLowerCase() !== step.toLowerCase()) return;
  return path.slice(step.length + 1);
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
    const rest = below(path, name);
    return [name, rest === undefined ? field : changeAt(field, rest, change)];
  });
}

/** Everything at `path`. */
export function valuesAt(value: unknown, path: string): unknown[] {
  if (path === "") return [value];
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (!isRecord(value)) return [];
  if (Object.hasOwn(value, path)) return [value[path]];
  return Object.keys(value).flatMap((name) => {
    const rest = below(path, name);
    return rest === undefined ? [] : valuesAt(value[name], rest);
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
      const rest = below(path, name);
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
