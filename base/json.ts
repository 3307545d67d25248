/** Readers for JSON whose shape Arcane does not promise. A wrong shape reads as empty. */

export type Fields = Record<string, unknown>;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function numberOf(value: unknown): number {
  return typeof value === "number" ? value : 0;
}

/** What is left of `path` below the field `name`: "" at its end, undefined if it leads elsewhere. */
export function pathBelow(path: string, name: string): string | undefined {
  const step = path[0] === "*" ? "*" : name;
  if (path.length > step.length && path[step.length] !== ".") return;
  // Docker capitalises its fields and Arcane does not, often in one reply.
  if (path.slice(0, step.length).toLowerCase() !== step.toLowerCase()) return;
  return path.slice(step.length + 1);
}

/**
 * Everything at a dotted path. A path goes through a list to each of its items, `*` is any field,
 * and a name may hold dots itself, as a label's does.
 */
export function valuesAt(value: unknown, path: string): unknown[] {
  if (path === "") return [value];
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (!isRecord(value)) return [];
  if (Object.hasOwn(value, path)) return [value[path]];
  return Object.keys(value).flatMap((name) => {
    const rest = pathBelow(path, name);
    return rest === undefined ? [] : valuesAt(value[name], rest);
  });
}

export function valueAt(value: unknown, path: string): unknown {
  return valuesAt(value, path)[0];
}
