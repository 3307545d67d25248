/**
 * Step 1: refuses an action that the connected Arcane is known to lack, and picks its route.
 *
 * Runs before validation, so the model does not repair arguments for a call that cannot work.
 * An unknown version passes: Arcane then has the last word.
 *
 * @module
 */

import { MANAGER } from "../../api/http/exchange.ts";
import type { Action } from "../../catalog/action.ts";
import { needsAgentVersion, selectVariant } from "../../catalog/request/variant.ts";
import type { Prepared, Scope } from "../call.ts";

// A change sent by an outdated route could mean something else, so it trusts the cache less.
const MAX_AGE_MS = { read: 60_000, write: 5_000, destructive: 5_000 };

export async function gate(
  action: Action,
  environmentId: string | undefined,
  { context: { caller: { client } }, signal }: Scope,
): Promise<Pick<Prepared, "versions" | "variant">> {
  const options = { maxAgeMs: MAX_AGE_MS[action.kind], signal };
  const isRemote = environmentId !== undefined && environmentId !== MANAGER;
  const manager = await client.version(options);
  const agent = isRemote && needsAgentVersion(action)
    ? await client.version({ ...options, environmentId })
    : undefined;
  const versions = { manager, agent };
  return { versions, variant: selectVariant(action, versions) };
}
