/**
 * Prepares the operation that `api.call` names. Nothing here may reach a route that the catalog
 * speaks for, since that would pass by its exclusions, plans and guards.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import type { Action, Args } from "../../catalog/action.ts";
import { adopt } from "../../catalog/instance/adopt.ts";
import { catalogued, requireOperation } from "../../catalog/instance/operations.ts";
import { fillPath } from "../../catalog/request/path.ts";
import { ownerOfFilled } from "../../catalog/routes.ts";
import type { Prepared, Scope } from "../call.ts";

const AGENT_VERSION_MS = 5_000;

type Prepare = (action: Action, params: Args, scope: Scope) => Promise<Prepared>;

export async function withOperation(
  call: Prepared,
  scope: Scope,
  prepare: Prepare,
): Promise<Prepared> {
  const { context: { caller: { client } }, signal } = scope;
  const document = await client.document(signal);
  const named = requireOperation(document, String(call.args.operationId).trim());
  const action = adopt(document, named);
  const operation = await prepare(action, argumentsOf(call.args, action), scope);

  const { method, path } = operation.variant!;
  const isInEnvironment = action.pathArguments!.includes("environmentId");
  const environmentId = isInEnvironment ? String(operation.args.environmentId) : undefined;
  // The document is the manager's. An agent that lacks the route picks any other that fits.
  const mayLackIt = await client.version({ environmentId, maxAgeMs: AGENT_VERSION_MS, signal }) !==
    client.knownVersion();
  const filled = `${method} ${fillPath(path, operation.args)}`;
  const owner = ownerOfFilled(named.route, filled, mayLackIt);
  if (owner) throw catalogued(named, owner);

  const { names, usesDefaultEnvironment } = operation;
  const args = { ...call.args, ...environmentId && { environmentId } };
  return { ...call, args, names: { ...call.names, ...names }, usesDefaultEnvironment, operation };
}

/** The document calls the environment `id`, so a caller may well give it by that name. */
function argumentsOf({ params, environmentId, start }: Args, action: Action): Args {
  const { pathArguments = [], inputSchema: { properties }, operationId } = action;
  const given = { ...fieldsOf(params), ...start !== undefined && { start } } as Args;
  if (!pathArguments.includes("environmentId")) {
    if (environmentId === undefined) return given;
    if ("environmentId" in properties) return { environmentId, ...given };
    throw new Refusal(
      "invalid_args",
      `${operationId} is about Arcane as a whole, not one environment. Leave environmentId out.`,
    );
  }
  const { id, ...rest } = given;
  const isEnvironment = !("id" in properties);
  const places = [environmentId, given.environmentId, isEnvironment ? id : undefined];
  const [environment, other] = new Set(places.flatMap((place) => place ?? []).map(String));
  if (other !== undefined) {
    throw new Refusal("invalid_args", "Give the environment once, as environmentId beside params.");
  }
  return { ...isEnvironment ? rest : given, environmentId: environment };
}
