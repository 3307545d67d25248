/** Names and lists as a person reads them. @module */

export function shortId(id: string): string {
  return id.replace("sha256:", "").slice(0, 12);
}

export function withoutDigest(image: string): string {
  return image.split("@")[0];
}

/** The first items, and a last one that counts the rest. */
export function atMost(limit: number, items: string[]): string[] {
  if (items.length <= limit) return items;
  return [...items.slice(0, limit), `and ${items.length - limit} more`];
}

/** Names for a note: sorted, so that the same things always read the same. */
export function named(names: Iterable<string>, limit = 20): string {
  return atMost(limit, [...new Set(names)].sort()).join(", ");
}

/** `before → after`, or the one value when they are the same or the first is not known. */
export function change(before: string | undefined, after: string): string {
  return before === undefined || before === after ? after : `${before} → ${after}`;
}

/** The list, or undefined when it is empty, so that a result leaves the field out. */
export function unlessEmpty<T>(items: T[] | undefined): T[] | undefined {
  return items?.length ? items : undefined;
}
