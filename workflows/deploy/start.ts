import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { type Checked, checkStart } from "./service_check.ts";

export function startProject(call: WorkflowCall): Plan {
  return { apply: async () => report(await checkStart(call, call.send())) };
}

function report({ services, warnings }: Checked): Output {
  return {
    data: { services: services.map(({ service, state }) => ({ service, state })) },
    warnings,
  };
}
