/** Arcane replaces the whole list, and a caller who sees a value hidden tends to leave it out. @module */

import { fieldsOf, listOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { tryFind } from "../calls.ts";
import { GLOBAL_VARIABLES } from "../replies/settings.ts";
import { named } from "../wording.ts";

export async function setGlobalVariables(call: WorkflowCall): Promise<Plan> {
  const given = listOf(call.args.variables).map((one) => String(fieldsOf(one).key).trim());
  const saved = await tryFind(call, GLOBAL_VARIABLES) ?? [];
  const dropped = saved.filter(({ key }) => !given.includes(key));
  // An empty list says plainly that all are to go.
  const hidden = dropped.filter(({ key, value }) =>
    given.length > 0 && secretsIn({ env: [`${key}=${value}`] }).length > 0
  );
  return {
    note: dropped.length ? [`Drops ${named(dropped.map(({ key }) => key))}, with no undo.`] : [],
    losses: hidden.map(({ key }) => ({
      name: key,
      why: "variables replaces the whole list, which may hold this secret's only copy.",
      keep: "To keep it, make this change in Arcane itself.",
    })),
    apply: () => call.send(),
  };
}
