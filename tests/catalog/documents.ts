/** Small API documents, for the tests of the importer and the generator. */

import type { Digest } from "../../api/digest.ts";
import { importSources } from "../../scripts/catalog/import/import.ts";

const EMPTY: Digest = { documents: {}, operations: {}, releases: {}, moves: {} };

export function jsonOf(schema: object): object {
  return { content: { "application/json": { schema } } };
}

export function bodyWith(...names: string[]): object {
  const properties = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
  return { requestBody: { required: true, ...jsonOf({ type: "object", properties }) } };
}

export function queryWith(...names: string[]): object {
  return { parameters: names.map((name) => ({ name, in: "query", schema: { type: "string" } })) };
}

export function documentOf(version: string, routes: Record<string, object>, schemas = {}): object {
  const paths: Record<string, object> = {};
  for (const [route, operation] of Object.entries(routes)) {
    const [method, path] = route.split(" ");
    const responses = { 200: jsonOf({ type: "object" }) };
    paths[path] = { ...paths[path], [method.toLowerCase()]: { responses, ...operation } };
  }
  return { openapi: "3.1.0", info: { version }, paths, components: { schemas } };
}

export function digestOf(contents: unknown[], start = EMPTY): Digest {
  return importSources(start, contents.map((content) => ({ name: "input.json", content })));
}
