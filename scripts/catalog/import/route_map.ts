/**
 * Reads a hand-written map from the routes of Arcane 2 to those of Arcane 3. An operation is taken
 * to keep its request, except where the map marks its body as changed.
 *
 * @module
 */

import type { Move, Operation } from "../../../api/digest.ts";

interface Notes {
  body?: string;
}

export interface RouteMap {
  about: { version: string };
  operations: Record<string, Notes & { method?: string; path?: string; query?: Move["query"] }>;
  new: Record<string, Notes>;
}

export function movesOf(map: RouteMap): Record<string, Move> {
  return Object.fromEntries(
    Object.entries(map.operations)
      .filter(([, { path }]) => path)
      .map(([old, { method, path, query }]) => [old, { route: `${method} ${path}`, query }]),
  );
}

export function movedOperations(
  map: RouteMap,
  older: (route: string) => Operation | undefined,
): Map<string, Operation> {
  const operations = new Map<string, Operation>();
  for (const [old, move] of Object.entries(movesOf(map))) {
    const before = older(old);
    if (!before) throw new Error(`The route map moves ${old}, which no document has.`);
    const operation = amend(before, map.operations[old]);
    operations.set(move.route, withVerb(operation, move, operations.get(move.route)));
  }
  for (const route of Object.keys(map.new)) {
    operations.set(route, { unverified: route.startsWith("P") || undefined, reply: "item" });
  }
  return operations;
}

function amend(operation: Operation, { body }: Notes): Operation {
  const { public: isPublic, path, query, headers, reply } = operation;
  const kept = { public: isPublic, path, query, headers, body: body ? undefined : operation.body };
  const unverified = body !== undefined && body !== "removed";
  return { ...kept, unverified: unverified || undefined, reply };
}

/** Verbs that share a route add their value of `?action=`, and their arguments, to one operation. */
function withVerb(operation: Operation, move: Move, shared?: Operation): Operation {
  const query = { ...shared?.query, ...operation.query };
  for (const [name, value] of Object.entries(move.query ?? {})) {
    const values = operation.path?.[value.slice(1, -1)]?.enum ?? [value];
    query[name] = { type: "string", enum: [...query[name]?.enum ?? [], ...values], needed: true };
  }
  if (!move.query) return operation;
  if (!shared) return { ...operation, path: undefined, query };
  const body = operation.body ?? shared.body;
  const properties = { ...shared.body?.schema.properties, ...operation.body?.schema.properties };
  return {
    ...shared,
    query,
    headers: operation.headers ?? shared.headers,
    body: body &&
      { format: body.format, schema: { ...body.schema, properties, required: undefined } },
  };
}
