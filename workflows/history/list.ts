import { Failure } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { counted } from "../../base/text.ts";
import type { Output } from "../../results/result.ts";
import { maskedDiff } from "../edit/diff.ts";
import { stepOnProject } from "../project/files.ts";
import { unlessEmpty } from "../wording.ts";
import { type Change, formatHistory } from "./format.ts";
import { readFiles } from "./state.ts";
import { HISTORY_FILE, readHistory } from "./store.ts";
import { secretsOfChange } from "./travel.ts";

const OFF = "ARCANE_MCP_HISTORY is off, so this server adds nothing to the history.";

/** The changes, oldest first. From here on, the job hides every secret that they ever held. */
export async function requireHistory(call: WorkflowCall): Promise<Change[]> {
  // A missing project and a missing history are both "not found".
  const [history] = await Promise.all([readHistory(call), readFiles(call)]);
  if (history instanceof Failure) throw history;
  call.hide(secretsOfChanges(history.changes));
  return history.changes;
}

function secretsOfChanges(changes: Pick<Change, "files">[]): string[] {
  return [...new Set(changes.flatMap(secretsOfChange))];
}

export async function listHistory(call: WorkflowCall): Promise<Output> {
  const changes = await requireHistory(call);
  const options = { redact: call.redact, known: secretsOfChanges(changes) };
  const data = changes.toReversed().map((change) => {
    const { id, time, action, key, ended, outcome, undoes, rename, images, backups } = change;
    const diffs = Object.entries(change.files).flatMap(([path, { before, after }]) => {
      if (before === after) return [];
      const state = before === null ? " (created)" : after === null ? " (deleted)" : "";
      return `--- ${path}${state}\n${maskedDiff(path, before ?? "", after ?? "", options)}`;
    });
    return {
      id,
      time: time.replace(/\.\d+Z$/, "Z"),
      action,
      by: key,
      outcome: ended ? outcome : "unfinished",
      undoes,
      rename: rename && `${rename.from} → ${rename.to}`,
      images: unlessEmpty(images),
      backups: unlessEmpty(backups?.map(({ volume, backupId }) => ({ volume, backupId }))),
      diff: diffs.join("\n") || undefined,
    };
  });
  return {
    data,
    warnings: call.keepsHistory ? [] : [OFF],
    next: data.length > 0 ? [stepOnProject(call, "project.undo")] : [],
  };
}

export async function clearHistory(call: WorkflowCall): Promise<Plan> {
  const { length } = await requireHistory(call);
  const params = { projectId: call.args.projectId, relativePath: HISTORY_FILE };
  const content = formatHistory([]);
  return {
    changes: [{ forgets: counted(length, "change") }],
    note: length > 0
      ? [`Forgets ${counted(length, "change")}, with the earlier files and secrets that they hold.`]
      : [],
    requests: length > 0 ? [{ action: "project_file.update", params: { ...params, content } }] : [],
    async apply() {
      if (length > 0) await call.bare("project_file.update", { ...params, content });
      return { data: { forgotten: length }, next: [] };
    },
  };
}
