/** Lists what the instance's own document has and the catalog lacks. */

import type { OpenApi } from "../../api/openapi.ts";
import { Refusal } from "../../base/failure.ts";
import type { InputSchema } from "../../catalog/action.ts";
import { adopt } from "../../catalog/instance/adopt.ts";
import {
  findOperation,
  type InstanceOperation,
  operationsIn,
} from "../../catalog/instance/operations.ts";
import { signature } from "../../catalog/signature.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { bestFirst } from "./ranking.ts";

const DEFAULT_LIMIT = 25;
/** Each row expands its operation's schema. */
const MAX_LIMIT = 100;
const SIGNATURE_ROOM = 160;

export async function listOperations(call: WorkflowCall): Promise<Output> {
  const document = await call.document();
  const query = String(call.args.query ?? "").trim();
  const exact = findOperation(document, query);
  if (exact) return describe(document, exact);

  const all = operationsIn(document);
  const lacked = all.filter(({ owner }) => !owner);
  const found = query ? bestFirst(lacked, query) : lacked;
  const { start = 0, limit } = call.args as { start?: number; limit?: number };
  const end = start + Math.min(limit === -1 ? MAX_LIMIT : limit || DEFAULT_LIMIT, MAX_LIMIT);
  const data = found.slice(start, end).map((operation) => {
    const { id, route, summary } = operation;
    const { params, refused } = usageOf(document, operation);
    const taken = params && signature(params, SIGNATURE_ROOM);
    return { operationId: id, route, summary, params: taken, refused };
  });
  const why = lacked.length === 0
    ? `The catalog speaks for all ${all.length} operations of this Arcane: search its actions.`
    : `None of the ${lacked.length} operations that the catalog lacks matches. ` +
      "Leave query out to list them.";
  return {
    data,
    page: { start, total: found.length, hasMore: end < found.length },
    warnings: found.length === 0 ? [why] : [],
    next: [],
  };
}

function describe(document: OpenApi, operation: InstanceOperation): Output {
  const { id, route, summary, description, owner } = operation;
  const facts = { operationId: id, route, summary, description };
  if (owner === "closed") {
    return { data: { ...facts, refused: "The catalog leaves this route out." }, next: [] };
  }
  if (owner) return { data: { ...facts, action: owner }, next: [{ action: owner }] };
  const { params, refused } = usageOf(document, operation);
  return {
    // As text, since masking would take a field named `password` for a secret and hide its schema.
    data: { ...facts, params: params && JSON.stringify(params), refused },
    next: refused ? [] : [{ action: "api.call", params: { operationId: id } }],
  };
}

function usageOf(
  document: OpenApi,
  operation: InstanceOperation,
): { params?: InputSchema; refused?: string } {
  try {
    const { inputSchema, pathArguments } = adopt(document, operation);
    const { environmentId: _besideParams, ...properties } = inputSchema.properties;
    const isInEnvironment = pathArguments?.includes("environmentId");
    return { params: isInEnvironment ? { ...inputSchema, properties } : inputSchema };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refused: error.message };
  }
}
