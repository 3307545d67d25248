/**
 * Arcane's own restore empties the volume and then fails, so it is never called. Restoring chosen
 * files works, and this chooses them all.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Reason } from "../../base/names.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { newest, outcomeOf, read, tryRead, wasDenied } from "../calls.ts";
import { listBackups, requireVolume, runningOnVolume } from "./volumes.ts";
import { type Backup, BACKUP_FILES } from "../replies/backup.ts";
import { VOLUME_FILES } from "../replies/volume.ts";

export async function restoreBackup(call: WorkflowCall): Promise<Plan> {
  const { volumeName, backupId } = call.args;
  await requireVolume(call);
  const backups = await listBackups(call);
  if (backups && !backups.some(({ id }) => id === backupId)) {
    throw refusal(call, "not_found", `Volume "${volumeName}" has no backup "${backupId}".`);
  }
  const listing = await read(call, BACKUP_FILES, { backupId });
  const files = listing.filter(Boolean);
  if (!files.length) throw refusal(call, "empty_backup", `Backup "${backupId}" holds no files.`);

  // A folder brings all that is in it, with its owner and mode, and keeps the request small.
  const paths = [...new Set(files.map(topOf))];
  const running = await runningOnVolume(call);
  return {
    note: running?.map((name) => `${name} is running on the volume, and is not stopped.`),
    warnings: running?.map((name) =>
      `${name} was running on the volume: restart it to load the restored files.`
    ),
    requests: [{ action: "volume_backup.restore_files", params: { volumeName, backupId, paths } }],
    apply: () => restore(call, paths, files.length, backups),
  };
}

async function restore(
  call: WorkflowCall,
  paths: string[],
  restoredFiles: number,
  backups: Backup[] | undefined,
): Promise<Output> {
  const { volumeName, backupId } = call.args;
  const outcome = await outcomeOf(
    call,
    call.run("volume_backup.restore_files", { volumeName, backupId, paths }),
  );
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
      restoredFiles,
      backupBeforeRestore: undo,
      note: "Files newer than the backup stay: a restore deletes nothing.",
    },
    next: [],
  };
}

function topOf(path: string): string {
  return path.split("/").find(Boolean) ?? path;
}

function refusal(call: WorkflowCall, reason: Reason, message: string): Refusal {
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
  const entries = await tryRead(call, VOLUME_FILES, {
    volumeName: call.args.volumeName,
  });
  const restored = new Set(paths);
  if (!entries || entries.some(({ name }) => restored.has(name))) return;
  throw new Failure(
    "restore_incomplete",
    "Arcane reported success, but the volume lists none of the backup's files.",
    { changed: "unknown" },
  );
}
