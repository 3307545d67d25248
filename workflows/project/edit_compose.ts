import { Failure, Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { hideKnown, secretsIn } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import { newlyExposed } from "./exposure.ts";
import { type Edit, editMasked, editPlain } from "./masked_edit.ts";
import { APPLY_NOTE, readFiles, requireUtf8, saveFiles, stepOnProject } from "./files.ts";
import type { Project } from "../replies.ts";

export async function editCompose(call: WorkflowCall): Promise<Output> {
  const edit = { oldText: String(call.args.oldText), newText: String(call.args.newText ?? "") };
  const project = await readFiles(call);
  const before = project.composeContent ?? "";
  requireUtf8(before, "Compose file");
  const after = call.redact ? editKeepingSecrets(project, edit) : editPlain(before, edit);

  const saved = await outcomeOf(call, saveFiles(call, { composeContent: after }));
  if (saved instanceof Failure) {
    // Compose's complaints quote the value that they are about.
    throw saved.with({ message: hideKnown(saved.message, call.redact ? secretsIn(project) : []) });
  }
  if (saved.composeContent !== after) {
    throw new Failure("not_saved", "Arcane accepted the edit, but the file now reads otherwise.", {
      changed: "unknown",
      next: [stepOnProject(call, "project.compose")],
    });
  }
  return {
    data: { note: APPLY_NOTE },
    warnings: saved.gitOpsManagedBy
      ? ["The project comes from Git: the next sync overwrites this edit."]
      : undefined,
    next: [stepOnProject(call, "project.up")],
  };
}

function editKeepingSecrets(project: Project, edit: Edit): string {
  const { composeContent: before = "", envContent = "" } = project;
  const after = editMasked(before, edit, secretsIn({ envContent }));
  const exposed = newlyExposed(before, after, envContent);
  if (!exposed.length) return after;
  throw new Refusal(
    "exposes_secret",
    `The edit would put ${exposed.join(", ")} from .env where it is not hidden. Use it under a ` +
      "name that marks it as a secret, such as APP_PASSWORD.",
  );
}
