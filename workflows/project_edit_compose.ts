import { Failure, Refusal } from "../api/failure.ts";
import type { WorkflowCall } from "../pipeline/workflow.ts";
import { hideKnown, secretsIn, secretSpans } from "../results/mask.ts";
import type { Output } from "../results/result.ts";
import { outcomeOf } from "./calls.ts";
import { editMasked, newlyExposed } from "./masked_edit.ts";
import { APPLY_NOTE, readFiles, requireUtf8, saveFiles, stepOnProject } from "./project_files.ts";

export async function editCompose(call: WorkflowCall): Promise<Output> {
  const { oldText, newText = "" } = call.args as { oldText: string; newText?: string };
  const project = await readFiles(call);
  const { composeContent: before = "", envContent = "" } = project;
  requireUtf8(before, "Compose file");

  const after = editMasked(before, call.redact ? secretSpans(before) : [], oldText, newText);
  const exposed = call.redact ? newlyExposed(before, after, envContent) : [];
  if (exposed.length) {
    throw new Refusal(
      "exposes_secret",
      `The edit would put ${exposed.join(", ")} from .env where it is not hidden. Use it under a ` +
        "name that marks it as a secret, such as APP_PASSWORD.",
    );
  }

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
