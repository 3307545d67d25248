/** Who loses which rights by a change to a role. @module */

import { listOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { ROLE } from "../replies/access.ts";
import { named } from "../wording.ts";

/** Arcane replaces a role whole, so what the call leaves out is taken away. */
export async function updateRole(call: WorkflowCall): Promise<Plan> {
  const role = await tryFind(call, ROLE, { id: call.args.id });
  if (!role) return { apply: () => call.send() };
  const params = { ...call.args, description: call.args.description ?? role.description };
  const asked = listOf(call.args.permissions).map(String);
  const lost = role.permissions.filter((one) => !asked.includes(one));
  const gained = asked.filter((one) => !role.permissions.includes(one));
  const holders = `Role ${role.name} (users: ${role.assignedUserCount})`;
  return {
    note: [
      ...lost.length ? [`${holders} loses ${named(lost)}.`] : [],
      ...gained.length ? [`${holders} gains ${named(gained)}.`] : [],
    ],
    requests: [{ action: call.action, params }],
    apply: () => call.send(params),
  };
}

export async function deleteRole(call: WorkflowCall): Promise<Plan> {
  const role = await tryFind(call, ROLE, { id: call.args.id });
  const note = role?.assignedUserCount
    ? [`Role ${role.name} is taken from all who have it (users: ${role.assignedUserCount}).`]
    : [];
  return { note, apply: () => call.send() };
}
