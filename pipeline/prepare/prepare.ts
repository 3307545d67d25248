/**
 * Takes a call through the gate and validation, with names looked up on the way. A call inside a
 * workflow takes the same road.
 *
 * @module
 */

import { isRecord, listOf } from "../../base/json.ts";
import type { ActionId } from "../../base/names.ts";
import type { Action, Args } from "../../catalog/action.ts";
import { buildRequest, checkPathArguments } from "../../catalog/request/request.ts";
import { normalise } from "./arguments.ts";
import type { Prepared, Scope } from "../call.ts";
import { gate } from "./gate.ts";
import { idOfName, lately, type Listed, type Lookup, withIds } from "./names.ts";
import { withOperation } from "./operation.ts";
import { validate } from "./validate.ts";

export async function prepare(action: Action, params: Args, scope: Scope): Promise<Prepared> {
  const args = normalise(action, params);
  const names: Record<string, string> = {};
  const isInPath = (argument: string): boolean => action.pathArguments?.includes(argument) ?? false;

  const lists = new Map<ActionId, Promise<unknown[]>>();
  const list = (id: ActionId): Promise<Listed[]> =>
    lists.getOrInsertComputed(
      id,
      () => listAll(id, { environmentId: args.environmentId, archived: "all" }, scope),
    ) as Promise<Listed[]>;

  async function idOf(lookup: Lookup, argument: string, name: string): Promise<string> {
    const lookUp = (): Promise<string | undefined> => idOfName(lookup, argument, name, list);
    const place = [lookup.list, lookup.list !== "environment.list" && args.environmentId, name];
    const id = action.kind === "read"
      ? await lately(scope.context.caller, JSON.stringify(place), lookUp)
      : await lookUp();
    return id ?? name;
  }

  async function resolve(argument: string): Promise<void> {
    const given = args[argument];
    if (given === undefined) return;
    args[argument] = await withIds(action, argument, given, idOf);
    if (typeof given === "string" && given !== args[argument]) names[argument] = given;
  }

  const { properties, required = [] } = action.inputSchema;
  // In a body, `environmentId` is a field like any other: filling it in would change the request.
  const actsInEnvironment = "environmentId" in properties &&
    (isInPath("environmentId") || action.workflow !== undefined);
  const usesDefaultEnvironment = actsInEnvironment && args.environmentId === undefined &&
    !required.includes("environmentId");
  if (usesDefaultEnvironment) args.environmentId = scope.options.environmentId;
  if ("environmentId" in properties) await resolve("environmentId");

  const environmentId = actsInEnvironment && typeof args.environmentId === "string"
    ? args.environmentId || undefined
    : undefined;
  const { versions, variant } = await gate(action, environmentId, scope);

  validate(action, args, scope.context.surface);
  for (const argument in args) if (argument !== "environmentId") await resolve(argument);
  checkPathArguments(action, args);
  // Built now for its refusals, so that nobody is asked to approve a call that can't be sent.
  if (variant) buildRequest(action, variant, args, versions);
  const call = { action, args, names, usesDefaultEnvironment, versions, variant };
  return action.closedRoutes ? await withOperation(call, scope, prepare) : call;
}

/** Those of `candidates` that the action takes. */
export function argumentsFor(action: Action, candidates: Args): Args {
  return Object.fromEntries(
    Object.entries(candidates).filter(([name]) => name in action.inputSchema.properties),
  );
}

export async function listAll(id: ActionId, params: Args, scope: Scope): Promise<unknown[]> {
  return listOf(await readRaw(id, { limit: -1, ...params }, scope)).filter(isRecord);
}

/** A read on the side of a call, unmasked. `params` may hold arguments that it does not take. */
export async function readRaw(id: ActionId, params: Args, scope: Scope): Promise<unknown> {
  const action = scope.options.policy.require(id);
  if (action.kind !== "read") throw new Error(`${id} is not a read`);
  const { variant, args, versions } = await prepare(action, argumentsFor(action, params), scope);
  const { context, job, signal, timeoutMs } = scope;
  const request = { ...buildRequest(action, variant!, args, versions), timeoutMs };
  const onSent = (): void => void job.requestsSent++;
  return (await context.caller.client.send(request, { signal, onSent })).data;
}
