/**
 * Adds documents to the digest. Each replaces the facts of its own version and keeps the rest, so
 * a new release of Arcane needs only its own document.
 *
 * @module
 */

import {
  type Digest,
  majorOf,
  nextMinor,
  type Operation,
  operationIn,
  type Release,
} from "../../../api/digest.ts";
import { compareVersions } from "../../../base/version.ts";
import { isOverlay, layOver, type OpenApi, operationsOf } from "./openapi.ts";
import { movedOperations, movesOf, type RouteMap } from "./route_map.ts";

type ReleaseList = Record<string, { since: string; until?: string; basis: string }>;

export interface Source {
  name: string;
  /** An OpenAPI document, an overlay on the one before it, a list of releases or a route map. */
  content: unknown;
}

export function importSources(start: Digest, sources: Source[]): Digest {
  let digest = start;
  let base: OpenApi | undefined;
  for (const { name, content } of sources) {
    if (has<OpenApi>(content, "openapi", "info", "paths")) {
      const version = releaseNumber(name, content.info.version);
      if (!isOverlay(content)) {
        digest = withDocument(digest, version, "published", operationsOf(base = content));
      } else if (base) {
        digest = withDocument(digest, version, "collected", operationsOf(layOver(base, content)));
      } else throw new Error(`${name} is an overlay: name the document that it extends before it.`);
    } else if (has<RouteMap>(content, "about", "operations", "new")) {
      digest = withRouteMap(digest, releaseNumber(name, content.about.version), content);
    } else if (isReleaseList(content)) {
      digest = { ...digest, releases: releasesOf(content) };
    } else {
      throw new Error(`${name} is not an OpenAPI document, a list of releases or a route map.`);
    }
  }
  return digest;
}

/** One route a line, sorted, so that a change in Arcane reads as a short diff. */
export function digestText({ documents, ...tables }: Digest): string {
  const sections = Object.entries(tables).map(([name, table]) => {
    const lines = Object.keys(table).sort().map((route) =>
      `${JSON.stringify(route)}:${JSON.stringify(table[route])}`
    );
    return `"${name}":{\n${lines.join(",\n")}\n}`;
  });
  return `{\n"documents":${JSON.stringify(documents)},\n${sections.join(",\n")}\n}\n`;
}

function has<T extends object>(content: unknown, ...keys: (keyof T & string)[]): content is T {
  return typeof content === "object" && content !== null && keys.every((key) => key in content);
}

function isReleaseList(content: unknown): content is ReleaseList {
  const entries = Object.values(content ?? {});
  return entries.length > 0 && entries.every((entry) => has(entry, "since", "basis"));
}

function releaseNumber(name: string, version: string): string {
  const number = /^v?(\d+\.\d+\.\d+)/.exec(version)?.[1];
  if (!number) {
    throw new Error(`${name} gives its version as "${version}", not as a release number.`);
  }
  return number;
}

function releasesOf(list: ReleaseList): Record<string, Release> {
  return Object.fromEntries(
    Object.entries(list).map(([route, { since, until, basis }]) => [
      route,
      { since, until, proven: basis === "source tags" || undefined },
    ]),
  );
}

function withRouteMap(digest: Digest, version: string, map: RouteMap): Digest {
  const older = (route: string): Operation | undefined =>
    digest.operations[route]?.findLast((form) => majorOf(form.in[0]) < majorOf(version));
  const operations = movedOperations(map, older);
  // A map only assumes each request, so what the digest already knows of one stays.
  for (const route of operations.keys()) {
    const known = operationIn(digest, route, version);
    if (known && !known.unverified) operations.set(route, known);
  }
  return { ...withDocument(digest, version, "collected", operations), moves: movesOf(map) };
}

function withDocument(
  digest: Digest,
  version: string,
  evidence: Digest["documents"][string],
  operations: Map<string, Operation>,
): Digest {
  const all = Object.entries({ ...digest.documents, [version]: evidence });
  const published = all.filter(([, kind]) => kind === "published").map(([each]) => each);
  const isSuperseded = (collected: string): boolean =>
    published.some((each) =>
      majorOf(each) === majorOf(collected) && compareVersions(nextMinor(each), collected) > 0
    );
  if (evidence === "collected" && digest.documents[version] === "published") return digest;
  const documents = Object.fromEntries(
    all.filter(([each, kind]) => kind === "published" || !isSuperseded(each))
      .sort(([a], [b]) => compareVersions(a, b)),
  );

  const next: Digest = { ...digest, documents, operations: {} };
  for (const route of new Set([...Object.keys(digest.operations), ...operations.keys()])) {
    for (const each of Object.keys(documents)) {
      const operation = each === version ? operations.get(route) : operationIn(digest, route, each);
      if (operation) addForm(next, route, each, operation);
    }
  }
  return next;
}

function addForm(digest: Digest, route: string, version: string, operation: Operation): void {
  const factsOf = (each: Operation): string => JSON.stringify({ ...each, in: undefined });
  const forms = digest.operations[route] ??= [];
  const last = forms.at(-1);
  if (last && factsOf(last) === factsOf(operation)) last.in.push(version);
  else forms.push({ in: [version], ...JSON.parse(factsOf(operation)) });
}
