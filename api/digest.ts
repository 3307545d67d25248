/**
 * The shape of `operations.json`: facts about Arcane's API in each version, and none of its prose.
 * A route is a method and an OpenAPI path, such as `GET /environments/{id}/containers`.
 *
 * @module
 */

import { compareVersions } from "../base/version.ts";

/** The JSON Schema keywords that hold no schema of their own. */
export interface Keywords {
  type?: "string" | "integer" | "number" | "boolean" | "array" | "object";
  enum?: (string | number)[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  required?: string[];
}

/** A JSON Schema with references resolved. A field with no `type` takes any value. */
export interface Field extends Keywords {
  nullable?: true;
  items?: Field;
  properties?: Record<string, Field>;
  additionalProperties?: boolean | Field;
  /** The release that added it, where a collected document says so. */
  since?: string;
}

export interface Parameter extends Field {
  needed?: true;
  /** A list sent as one parameter for each item, not as one with commas. */
  repeats?: true;
}

export interface RequestBody {
  format: "json" | "multipart" | "binary";
  needed?: true;
  schema: Field;
}

export interface Operation {
  /** It takes no credential. */
  public?: true;
  /** Only the path parameters that take a fixed set of values. */
  path?: Record<string, Parameter>;
  query?: Record<string, Parameter>;
  headers?: Record<string, Parameter>;
  body?: RequestBody;
  /** Its body is known to have changed, but not how. */
  unverified?: true;
  /** `page` is a list that Arcane pages; `raw` is a file or a stream. */
  reply: "item" | "list" | "page" | "raw";
}

/** An operation, as the documents of these versions have it. */
export type Form = Operation & { in: string[] };

export interface Release {
  since: string;
  /** The last release that has the route. */
  until?: string;
  /** Read in the source at each tag. Otherwise it is a hint. */
  proven?: true;
}

/** Where Arcane 3 keeps a route of Arcane 2. A value such as `{action}` names a path parameter. */
export interface Move {
  route: string;
  query?: Record<string, string>;
}

export interface Digest {
  /** By version, oldest first: a server's own document, or facts collected by hand. */
  documents: Record<string, "published" | "collected">;
  operations: Record<string, Form[]>;
  releases: Record<string, Release>;
  moves: Record<string, Move>;
}

/** An unbroken run of versions, within one major version, that have a route. */
export interface Span {
  /** The first version that has it, as far as anyone knows. */
  since: string;
  /** Every version before this one is proven to lack it. */
  from: string;
  /** The first version that is proven to lack it again. */
  before: string;
  /** Oldest first. Empty for a route that came and went between two documents. */
  seen: { version: string; operation: Operation }[];
}

/** Arcane 3 takes a list's row as a request's body, with the fields that say where it came from. */
export function isRowLabel(name: string, fields: Record<string, Field>): boolean {
  return "environmentName" in fields && ["environmentId", "environmentName"].includes(name);
}

export function majorOf(version: string): number {
  return Number.parseInt(version);
}

export function nextMinor(version: string): string {
  return `${majorOf(version)}.${Number(version.split(".")[1]) + 1}.0`;
}

export function operationIn(digest: Digest, route: string, version: string): Operation | undefined {
  return digest.operations[route]?.find((form) => form.in.includes(version));
}

export function spansOf(digest: Digest, route: string): Span[] {
  const release = digest.releases[route];
  if (!digest.operations[route]) {
    if (!release?.until) return [];
    const { since, until } = release;
    return [{ since, from: since, before: nextMinor(until), seen: [] }];
  }
  const spans: Span[] = [];
  let open: Span | undefined;
  let previous: string | undefined;
  for (const version of Object.keys(digest.documents)) {
    if (previous && majorOf(previous) !== majorOf(version)) open = previous = undefined;
    const operation = operationIn(digest, route, version);
    if (operation) {
      if (!open) spans.push(open = openSpan(version, previous, release));
      open.seen.push({ version, operation });
    } else if (open) {
      open.before = release?.proven && release.until ? nextMinor(release.until) : version;
      open = undefined;
    }
    previous = version;
  }
  return spans;
}

function openSpan(version: string, lackedBy?: string, release?: Release): Span {
  const first = `${majorOf(version)}.0.0`;
  const span = { since: first, from: first, before: `${majorOf(version) + 1}.0.0`, seen: [] };
  if (!lackedBy) return span;
  const dated = release && compareVersions(release.since, lackedBy) > 0 ? release : undefined;
  const since = dated?.since ?? version;
  const earliest = [nextMinor(lackedBy), since].sort(compareVersions)[0];
  return { ...span, since, from: dated?.proven ? since : earliest };
}

/** The operations that a version has, by route, each as the nearest document describes it. */
export function operationsAt(digest: Digest, version: string): Map<string, Operation> {
  const reached = (other: string): boolean => compareVersions(version, other) >= 0;
  const operations = new Map<string, Operation>();
  for (const route of Object.keys(digest.operations)) {
    const span = spansOf(digest, route).find((s) => reached(s.since) && !reached(s.before));
    const nearest = span?.seen.findLast((seen) => reached(seen.version)) ?? span?.seen[0];
    if (nearest) operations.set(route, nearest.operation);
  }
  return operations;
}
