/** Changes a text file in a volume. No history holds it, so a hidden value that goes is a loss. @module */

import { posix } from "node:path";
import { type Loss, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsOfFile, secretSpans } from "../../results/mask.ts";
import { checkVolume } from "../backup/volumes.ts";
import { refuseHistoryPath } from "../history/folder.ts";
import { maskedDiff } from "./diff.ts";
import { editFile } from "./masked_edit.ts";
import { requireWritable, RESTART_NOTE } from "./text_file.ts";
import { planVolumeSave, readVolumeText } from "./volume_text.ts";

export async function editVolumeFile(call: WorkflowCall): Promise<Plan> {
  const { path, text, known } = await open(call);
  if (text === undefined) {
    const { volumeName, environmentId } = call.args;
    const params = { volumeName, path: posix.dirname(path), environmentId };
    throw new Refusal("not_found", `Volume "${volumeName}" has no file ${JSON.stringify(path)}.`, {
      next: [{ action: "volume_file.list", params }],
    });
  }
  const { change, dropped, text: after } = editFile(call, { path, text, known, lasting: known });
  const data = { ...change, note: RESTART_NOTE };
  return {
    changes: [change],
    losses: lossesOf(path, dropped.map(({ start, end }) => text.slice(start, end)), known),
    ...planVolumeSave(call, path, { before: text, after }, { data }),
  };
}

export async function writeVolumeFile(call: WorkflowCall): Promise<Plan> {
  const after = String(call.args.content);
  requireWritable("content", after);
  const { path, text: before, known } = await open(call);
  const { redact } = call;
  const diff = maskedDiff(path, before ?? "", after, { redact, known, isProposed: true });
  const hidden = before && redact ? secretSpans(before, [], path) : [];
  const data = { file: path, isNew: before === undefined, note: RESTART_NOTE };
  return {
    changes: [{ file: path, diff }],
    destructive: Boolean(before),
    note: before
      ? [`${JSON.stringify(path)} exists. All of its text is replaced, with no undo.`]
      : [],
    losses: lossesOf(path, hidden.map(({ start, end }) => before!.slice(start, end)), known),
    ...planVolumeSave(call, path, { before, after }, { data }),
  };
}

async function open(call: WorkflowCall): Promise<{ path: string; text?: string; known: string[] }> {
  const path = posix.resolve("/", String(call.args.path).trim());
  refuseHistoryPath(path);
  await checkVolume(call);
  const [text, known] = await Promise.all([
    readVolumeText(call, path),
    call.secretsOf({ volumeName: String(call.args.volumeName) }),
  ]);
  call.hide(secretsOfFile(path, text ?? ""));
  return { path, text, known };
}

/** A value that the volume's project holds too is not the only copy. */
function lossesOf(path: string, gone: string[], known: string[]): Loss[] {
  if (gone.every((value) => known.includes(value))) return [];
  return [{
    name: path,
    why: "A hidden value in it would be overwritten, and a volume's files have no history.",
    keep: "Take a backup with volume_backup.create first.",
  }];
}
