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
} from "../../../api/digest.ts";
import { compareVersions } from "../../../base/version.ts";
import { type OpenApi, operationsOf } from "../../../api/openapi.ts";

export interface Source {
  name: string;
  /** A server's own OpenAPI document. */
  content: unknown;
}

export function importSources(start: Digest, sources: Source[]): Digest {
  return sources.reduce((digest, { name, content }) => {
    if (!has<OpenApi>(content, "openapi", "info", "paths")) {
      throw new Error(`${name} is not an OpenAPI document.`);
    }
    return withDocument(digest, releaseNumber(name, content.info.version), operationsOf(content));
  }, start);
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

function releaseNumber(name: string, version: string): string {
  const number = /^v?(\d+\.\d+\.\d+)/.exec(version)?.[1];
  if (!number) {
    throw new Error(`${name} gives its version as "${version}", not as a release number.`);
  }
  return number;
}

function withDocument(
  digest: Digest,
  version: string,
  operations: Map<string, Operation>,
): Digest {
  const all = Object.entries({ ...digest.documents, [version]: "published" as const });
  const published = all.filter(([, kind]) => kind === "published").map(([each]) => each);
  const isSuperseded = (collected: string): boolean =>
    published.some((each) =>
      majorOf(each) === majorOf(collected) && compareVersions(nextMinor(each), collected) > 0
    );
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
