const MAX_NESTING = 32;

export const TOO_DEEP = `The input passes the nesting limit of ${MAX_NESTING}. Flatten it.`;

export function isTooDeep(value: unknown, depth: number = 1): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_NESTING || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}
