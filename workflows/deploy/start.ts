import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { type Checked, checkStart } from "./service_check.ts";

export async function deployProject(call: WorkflowCall): Promise<Output> {
  return report(await checkStart(call, call.send()));
}

export async function restartProject(call: WorkflowCall): Promise<Output> {
  return report(await checkStart(call, call.send()));
}

function report({ services, warnings }: Checked): Output {
  return {
    data: { services: services.map(({ service, state }) => ({ service, state })) },
    warnings,
  };
}
