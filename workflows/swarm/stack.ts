import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { keepingVariables } from "../project/env_guard.ts";

export async function saveStack(call: WorkflowCall): Promise<Plan> {
  const params = await keepingVariables(call, {
    action: "swarm_stack.source",
    idArgument: "name",
    resendsCurrent: true,
    mayBeNew: true,
  });
  return { requests: [{ action: call.action, params }], apply: () => call.send(params) };
}
