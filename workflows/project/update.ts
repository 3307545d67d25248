import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { keepingVariables } from "./env_guard.ts";
import { FROM_GIT, type MainEdit, planSave, type Saved, stepOnProject } from "./files.ts";

export async function updateProject(call: WorkflowCall): Promise<Plan> {
  const { name, composeContent, overrideContent, envContent } = call.args as MainEdit;
  const edit = { name, composeContent, overrideContent, envContent };
  if (Object.values(edit).every((value) => value === undefined)) {
    throw new Refusal(
      "bad_arguments",
      "There is nothing to save: give name, composeContent, overrideContent or envContent. An " +
        "empty name or composeContent counts as absent.",
    );
  }
  await keepingVariables(call, {
    action: "project.compose",
    idArgument: "projectId",
    advice: "Use project.set_env to change some variables and keep the rest.",
  });
  const { saving, ...plan } = await planSave(call, edit, { isWhole: true });
  return { ...plan, apply: saving((saved) => report(call, edit, saved)) };
}

function report(call: WorkflowCall, edit: MainEdit, { project }: Saved): Output {
  if (!project) return { data: {} };
  const { id, name, status, composeFileName, gitOpsManagedBy } = project;
  const missed = [
    edit.name !== undefined && edit.name.trim() !== name &&
    `it is named ${name}, as a top-level name in the Compose file wins`,
    edit.composeContent !== undefined && edit.composeContent !== project.composeContent &&
    "its Compose file reads otherwise",
    // Arcane merges a Git project's .env with the one in Git.
    edit.envContent !== undefined && edit.envContent !== (project.envContent ?? "") &&
    !gitOpsManagedBy && "its .env reads otherwise",
  ].filter(Boolean);
  if (missed.length > 0) {
    throw new Failure("not_saved", `Arcane accepted the update, but ${missed.join(", and ")}.`, {
      changed: "partly",
      next: [stepOnProject(call, "project.compose")],
    });
  }
  return {
    data: { id, name, status, composeFileName },
    warnings: gitOpsManagedBy && edit.composeContent !== undefined ? [FROM_GIT] : [],
  };
}
