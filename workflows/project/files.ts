/** Reading and saving a project's Compose file and `.env`, for the workflows that edit them. @module */

import { Failure, Refusal, type Step } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import type { ActionId } from "../../base/names.ts";
import type { Forecast, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { outcomeOf, read } from "../calls.ts";
import { type Project, PROJECT_FILES } from "../replies/project.ts";

export const APPLY_NOTE = "Saved. project.up applies it; a restart does not.";

/** From here on, the job hides the secrets that are in them. */
export async function readFiles(call: WorkflowCall): Promise<Project> {
  const project = await read(call, PROJECT_FILES, { projectId: call.args.projectId });
  call.hide(secretsIn(project));
  return project;
}

/** Arcane replaces each byte that is not UTF-8 when it sends a file, so saving it would lose them. */
export function requireUtf8(text: string, file: string): void {
  if (!text.includes("\ufffd")) return;
  throw new Refusal(
    "unreadable_file",
    `The project's ${file} is not UTF-8, so an edit would damage it. Save it as UTF-8 first.`,
  );
}

/** The plan of saving these files. Its `save` gives the project as it then reads. */
export async function planSave(
  call: WorkflowCall,
  files: Args,
): Promise<Forecast & { save(): Promise<Project> }> {
  const update = { projectId: call.args.projectId, ...files };
  return { ...await call.plan("project.update", update), save: () => save(call, update) };
}

async function save(call: WorkflowCall, update: Args): Promise<Project> {
  await call.run("project.update", update);
  const saved = await outcomeOf(call, readFiles(call));
  if (!(saved instanceof Failure)) return saved;
  throw saved.with({
    message: `Arcane accepted the edit, but it could not be read back: ${saved.message}`,
    changed: "unknown",
    next: [stepOnProject(call, "project.compose")],
  });
}

export function stepOnProject({ args }: WorkflowCall, action: ActionId): Step {
  return { action, params: { projectId: args.projectId, environmentId: args.environmentId } };
}
