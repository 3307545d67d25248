/** Reading and saving a project's Compose file and `.env`, for the workflows that edit them. @module */

import { Failure, Refusal, type Step } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read } from "../calls.ts";
import type { Project } from "../replies.ts";

export const APPLY_NOTE = "Saved. project.up applies it; a restart does not.";

export function readFiles(call: WorkflowCall): Promise<Project> {
  return read(call, "project.compose", { projectId: call.args.projectId });
}

/** Arcane replaces each byte that is not UTF-8 when it sends a file, so saving it would lose them. */
export function requireUtf8(text: string, file: string): void {
  if (!text.includes("\ufffd")) return;
  throw new Refusal(
    "unreadable_file",
    `The project's ${file} is not UTF-8, so an edit would damage it. Save it as UTF-8 first.`,
  );
}

/** Saves the files that are given, leaves the other as it is, and reads the project back. */
export async function saveFiles(call: WorkflowCall, files: Args): Promise<Project> {
  await call.run("project.update", { projectId: call.args.projectId, ...files });
  const saved = await outcomeOf(call, readFiles(call));
  if (!(saved instanceof Failure)) return saved;
  throw saved.with({
    message: `Arcane accepted the edit, but it could not be read back: ${saved.message}`,
    changed: "unknown",
    next: [stepOnProject(call, "project.compose")],
  });
}

export function stepOnProject({ args }: WorkflowCall, action: string): Step {
  return { action, params: { projectId: args.projectId, environmentId: args.environmentId } };
}
