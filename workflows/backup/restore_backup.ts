/**
 * Arcane's own restore empties the volume and then fails, so it is never called. Restoring chosen
 * files works, and this chooses them all.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { EVERY_ITEM, newest, outcomeOf, read, tryRead, wasDenied } from "../calls.ts";
import type { Backup } from "../replies.ts";
import { listBackups, requireVolume, runningOnVolume } from "./volumes.ts";

export async function restoreBackup(call: WorkflowCall): Promise<Output> {
  const { volumeName, backupId } = call.args;
  await requireVolume(call);
  const backups = await listBackups(call);
  if (backups && !backups.some(({ id }) => id === backupId)) {
    throw refusal(call, "not_found", `Volume "${volumeName}" has no backup "${backupId}".`);
  }
  const listing = await read<string[] | null>(call, "volume_backup.files", { backupId });
  const files = (listing ?? []).filter(Boolean);
  if (!files.length) throw refusal(call, "empty_backup", `Backup "${backupId}" holds no files.`);

  // A folder brings all that is in it, with its owner and mode, and keeps the request small.
  const paths = [...new Set(files.map(topOf))];
  const running = await runningOnVolume(call);
  const restore = call.run("volume_backup.restore_files", { volumeName, backupId, paths });
  const outcome = await outcomeOf(call, restore);
  if (outcome instanceof Failure && wasDenied(outcome)) throw outcome;
  const undo = backups && await backupMadeSince(call, backups);
  if (outcome instanceof Failure) {
    if (!undo) throw outcome;
    const message = `${outcome.message}\nBackup ${undo} holds the volume as it was just before.`;
    throw outcome.with({ message, changed: "unknown" });
  }
  await requirePresent(call, paths);

  return {
    data: {
      restoredFiles: files.length,
      backupBeforeRestore: undo,
      note: "Files newer than the backup stay: a restore deletes nothing.",
    },
    warnings: running?.map((name) =>
      `${name} was running on the volume: restart it to load the restored files.`
    ),
    next: [],
  };
}

function topOf(path: string): string {
  return path.split("/").find(Boolean) ?? path;
}

function refusal(call: WorkflowCall, reason: string, message: string): Refusal {
  const { volumeName, environmentId } = call.args;
  return new Refusal(reason, `${message} Choose another from the volume's list.`, {
    next: [{ action: "volume_backup.list", params: { volumeName, environmentId } }],
  });
}

/** Arcane backs the volume up before each restore, without saying so. */
async function backupMadeSince(call: WorkflowCall, before: Backup[]): Promise<string | undefined> {
  const known = new Set(before.map(({ id }) => id));
  const added = (await listBackups(call) ?? []).filter(({ id }) => !known.has(id));
  return newest(added, ({ createdAt }) => createdAt)?.id;
}

/** A large volume's listing is cut short, so one restored name in it is taken as proof. */
async function requirePresent(call: WorkflowCall, paths: string[]): Promise<void> {
  const entries = await tryRead<{ name: string }[]>(call, "volume_file.list", {
    volumeName: call.args.volumeName,
    ...EVERY_ITEM,
  });
  const restored = new Set(paths);
  if (!entries || entries.some(({ name }) => restored.has(name))) return;
  throw new Failure(
    "restore_incomplete",
    "Arcane reported success, but the volume lists none of the backup's files.",
    { changed: "unknown" },
  );
}
