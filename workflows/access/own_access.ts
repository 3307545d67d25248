/** Changes that would cut this server off from Arcane, which an ID alone does not tell. @module */

import type { Loss } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { ACCOUNT, API_KEY, API_KEYS, type ApiKey, PERSONAL_API_KEYS } from "../replies/access.ts";
import { named } from "../wording.ts";

const KEEP = "To keep access, give this server another credential first.";

export async function deleteKey(call: WorkflowCall): Promise<Plan> {
  const key = await tryFind(call, API_KEY, { id: call.args.id });
  return { losses: keyLosses(call, key), apply: () => call.send() };
}

export async function deletePersonalKey(call: WorkflowCall): Promise<Plan> {
  const key = (await tryFind(call, PERSONAL_API_KEYS))?.find(({ id }) => id === call.args.id);
  return { losses: keyLosses(call, key), apply: () => call.send() };
}

export async function updateKey(call: WorkflowCall): Promise<Plan> {
  const { id, expiresAt, permissions } = call.args;
  const key = expiresAt || permissions ? await tryFind(call, API_KEY, { id }) : undefined;
  const isOwn = key && call.usesKey(key.keyPrefix);
  return {
    losses: Date.parse(String(expiresAt)) <= Date.now() ? keyLosses(call, key) : [],
    note: isOwn ? ["This is the key that this server uses."] : [],
    apply: () => call.send(),
  };
}

export async function deleteUser(call: WorkflowCall): Promise<Plan> {
  const [name, keys = []] = await Promise.all([ownUsername(call), tryFind(call, API_KEYS)]);
  const theirs = keys.filter(({ userId }) => userId === call.args.userId).map((key) => key.name);
  const why = "This server acts as that user, so every later call would be refused.";
  return {
    note: theirs.length ? [`Their API keys stop working: ${named(theirs)}.`] : [],
    losses: name ? [{ name, why, keep: KEEP }] : [],
    apply: () => call.send(),
  };
}

/** The name of the user in `userId`, if this server acts as them. */
export async function ownUsername(call: WorkflowCall): Promise<string | undefined> {
  const account = await tryFind(call, ACCOUNT);
  return account && account.id === call.args.userId ? account.username : undefined;
}

function keyLosses(call: WorkflowCall, key: ApiKey | undefined): Loss[] {
  if (!key || !call.usesKey(key.keyPrefix)) return [];
  const why = "This server uses that key, so every later call would be refused.";
  return [{ name: key.name, why, keep: KEEP }];
}
