/**
 * Finds the operation that a request names in one version of Arcane, by the digest alone.
 *
 * @module
 */

import { type Digest, type Operation, operationsAt } from "../api/digest.ts";
import digestText from "../api/operations.json" with { type: "text" };

export interface Match {
  /** As 2.x spells it, with `E` for `/environments/{id}`. */
  route: string;
  params: Record<string, string>;
  operation: Operation;
}

const digest: Digest = JSON.parse(digestText);
const tables = new Map<string, [route: string, Operation][]>();

/** Sorted so that `volumes/counts` is tried before `volumes/{volumeName}`. */
export function tableOf(version: string): [string, Operation][] {
  if (!tables.has(version)) {
    const table = [...operationsAt(digest, version)].sort(([a], [b]) => a < b ? -1 : 1);
    tables.set(version, table);
  }
  return tables.get(version)!;
}

/** The values of a template's `{parameters}`, or undefined if the text has another shape. */
export function matchTemplate(template: string, text: string): Record<string, string> | undefined {
  const [wanted, given] = [template.split("/"), text.split("/")];
  if (wanted.length !== given.length) return;
  const params: Record<string, string> = {};
  for (const [index, part] of wanted.entries()) {
    if (part.startsWith("{") && given[index]) params[part.slice(1, -1)] = given[index];
    else if (part !== given[index]) return;
  }
  return params;
}

export function matchRoute(
  version: string,
  method: string,
  path: string,
  query: URLSearchParams,
): Match | undefined {
  for (const [route, operation] of tableOf(version)) {
    const params = matchTemplate(route, `${method} ${path}`);
    if (!params) continue;
    const older = version.startsWith("2.") ? route : movedFrom(route, query);
    return older === undefined
      ? undefined
      : { route: older.replace(" /environments/{id}", " E"), params, operation };
  }
}

/** The 2.x route that a 3.x request stands for. Where several share a route, the query tells. */
function movedFrom(route: string, query: URLSearchParams): string | undefined {
  const moves = Object.entries(digest.moves).filter(([, move]) => move.route === route);
  if (moves.length === 0) return route;
  const fits = ([name, value]: [string, string]) =>
    value.startsWith("{") ? query.has(name) : query.get(name) === value;
  return moves.find(([, move]) => Object.entries(move.query ?? {}).every(fits))?.[0];
}
