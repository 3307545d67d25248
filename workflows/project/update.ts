import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { keepingVariables } from "./env_guard.ts";

export async function updateProject(call: WorkflowCall): Promise<Plan> {
  await keepingVariables(call, {
    action: "project.compose",
    idArgument: "projectId",
    advice: "Use project.set_env to change some variables and keep the rest.",
  });
  return { apply: () => call.send() };
}
