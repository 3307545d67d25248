/** The operations of an instance's own document, each with the action that has its route. @module */

import { type OpenApi, type OpenApiOperation, sourcesOf } from "../../api/openapi.ts";
import { Refusal } from "../../base/failure.ts";
import { textOf } from "../../base/json.ts";
import { quote } from "../../base/log.ts";
import { clip, oneLine } from "../../base/text.ts";
import { didYouMean } from "../nearest.ts";
import { type Owner, ownerOf } from "../routes.ts";

const PLAIN_ID = /^[\w.:-]{1,120}$/;
const MAX_ROUTE_CHARS = 300;
const MAX_SUMMARY_CHARS = 120;
const MAX_DESCRIPTION_CHARS = 600;

/** Its texts are each one line of bounded length, whatever the document holds. */
export interface InstanceOperation {
  /** The route stands in for an ID that is missing, odd or not unique. */
  id: string;
  route: string;
  summary?: string;
  description?: string;
  owner?: Owner;
  source: OpenApiOperation;
}

const listed = new WeakMap<OpenApi, InstanceOperation[]>();

export function operationsIn(document: OpenApi): InstanceOperation[] {
  return listed.getOrInsertComputed(document, () => {
    const sources = [...sourcesOf(document)];
    const byId = Map.groupBy(sources, ([, { operationId }]) => operationId);
    return sources.map(([given, source]) => {
      const route = line(given, MAX_ROUTE_CHARS)!;
      const id = textOf(source.operationId) ?? "";
      return {
        id: PLAIN_ID.test(id) && byId.get(id)!.length === 1 ? id : route,
        route,
        summary: line(source.summary, MAX_SUMMARY_CHARS),
        description: line(source.description, MAX_DESCRIPTION_CHARS),
        owner: ownerOf(route),
        source,
      };
    });
  });
}

/** By its ID or by its route. */
export function findOperation(document: OpenApi, name: string): InstanceOperation | undefined {
  return operationsIn(document).find(({ id, route }) => id === name || route === name);
}

/** Throws the refusal that says why the name is not that of an operation which the catalog lacks. */
export function requireOperation(document: OpenApi, name: string): InstanceOperation {
  const operation = findOperation(document, name);
  if (operation?.owner) throw catalogued(operation, operation.owner);
  if (operation) return operation;
  const others = operationsIn(document).filter(({ owner }) => !owner).map(({ id }) => id);
  throw new Refusal(
    "invalid_args",
    `This Arcane has no operation ${quote(name.slice(0, 80))}.${didYouMean(name, others)}`,
    { next: [{ action: "api.operations" }] },
  );
}

export function catalogued({ id }: InstanceOperation, owner: Owner): Refusal {
  const isClosed = owner === "closed";
  const whose = isClosed
    ? "one that the catalog leaves out or refuses"
    : `that of the action ${owner}, which has its own checks`;
  return new Refusal("catalogued_route", `api.call does not send ${id}: its route is ${whose}.`, {
    next: isClosed ? [] : [{ action: owner }],
  });
}

function line(value: unknown, length: number): string | undefined {
  const text = textOf(value);
  return text && clip(oneLine(text.slice(0, 2 * length)), length);
}
