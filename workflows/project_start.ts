import type { WorkflowCall } from "../pipeline/workflow.ts";
import type { Output } from "../results/result.ts";
import { withActivity } from "./activity_lookup.ts";
import { type Checked, checkStart } from "./service_check.ts";

export async function deployProject(call: WorkflowCall): Promise<Output> {
  return report(await checkStart(call, call.send()));
}

export async function restartProject(call: WorkflowCall): Promise<Output> {
  return report(await checkStart(call, withActivity(call, call.args.projectId, call.send())));
}

function report({ services, warnings }: Checked): Output {
  return {
    data: { services: services.map(({ service, state }) => ({ service, state })) },
    warnings,
  };
}
