import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { newlyExposed } from "./exposure.ts";
import { type Edit, editMasked, editPlain } from "./masked_edit.ts";
import { APPLY_NOTE, planSave, readFiles, requireUtf8, stepOnProject } from "../project/files.ts";
import type { Project } from "../replies/project.ts";

export async function editCompose(call: WorkflowCall): Promise<Plan> {
  const edit = { oldText: String(call.args.oldText), newText: String(call.args.newText ?? "") };
  const project = await readFiles(call);
  const before = project.composeContent ?? "";
  requireUtf8(before, "Compose file");
  const after = call.redact ? editKeepingSecrets(project, edit) : editPlain(before, edit);
  const { save, ...plan } = await planSave(call, { composeContent: after });
  return { ...plan, apply: async () => verify(call, await save(), after) };
}

function verify(call: WorkflowCall, saved: Project, after: string): Output {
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
