/**
 * Volume backups, with Arcane's traps: a backup creates a mistyped volume, and a whole restore
 * empties the volume and then fails.
 *
 * @module
 */

import { addActivity, done } from "./activities.ts";
import { fail, ok, page } from "./answers.ts";
import { type Call, type Handlers, isAtLeast } from "./call.ts";
import { BACKUP_VOLUME, ensureVolume, findVolume } from "./volumes.ts";
import { type Data, type Engine, newId, now } from "./world.ts";

function backUp({ engine, params: { volumeName } }: Call): Data {
  const { files, size } = ensureVolume(engine, volumeName);
  ensureVolume(engine, BACKUP_VOLUME).size += size;
  const id = `${volumeName}-${Date.now()}-${newId().slice(0, 8)}`;
  const summary = { id, volumeName, size, createdAt: now() };
  engine.backups.unshift({ summary, files: { ...files } });
  return summary;
}

function namedBackup({ engine, params }: Call): Engine["backups"][number] {
  return engine.backups.find(({ summary }) => summary.id === params.backupId) ??
    fail(500, "record not found");
}

/** A backup stays listed when a prune takes the volume that held its archive. */
function archiveOf(call: Call): Record<string, string> {
  const { files } = namedBackup(call);
  return findVolume(call.engine, BACKUP_VOLUME) ? files : fail(500, "No such file or directory");
}

function emptyAndFail(call: Call): never {
  backUp(call);
  ensureVolume(call.engine, call.params.volumeName).files = {};
  fail(500, "restore container exited with code 1 (volume may be partially wiped)");
}

export const backups: Handlers = {
  "GET E/volumes/{volumeName}/backups": (call) => {
    const all = call.engine.backups.map(({ summary }) => summary);
    return page(call, all.filter(({ volumeName }) => volumeName === call.params.volumeName));
  },
  "POST E/volumes/{volumeName}/backups": (call) => {
    const backup = backUp(call);
    const metadata = { action: "create_volume_backup" };
    const activityId = addActivity(call, "resource_action", backup.volumeName, { metadata });
    if (!isAtLeast(call, "2.10.2")) return ok({ ...backup, activityId });
    backup.status = "succeeded";
    return ok({ ...backup, status: "running", size: 0, activityId }, 202);
  },
  "GET E/volumes/backups/{backupId}/files": (call) => ok(["", ...Object.keys(archiveOf(call))]),
  "DELETE E/volumes/backups/{backupId}": (call) => {
    const backup = namedBackup(call);
    call.engine.backups = call.engine.backups.filter((other) => other !== backup);
    return done(call, "resource_action", backup.summary.id, "Backup deleted successfully");
  },
  "POST E/volumes/{volumeName}/backups/{backupId}/restore-files": (call) => {
    const { volumeName } = call.params;
    const archive = archiveOf(call);
    const all = Object.keys(archive);
    const wanted: string[] = call.body.selectAll ? all : call.body.paths ?? [];
    const paths = wanted.flatMap((name) => {
      const found = all.filter((path) => path === name || path.startsWith(`${name}/`));
      return found.length > 0
        ? found
        : fail(500, `failed to restore files: tar: ./${name}: not found in archive`);
    });
    backUp(call);
    for (const path of paths) ensureVolume(call.engine, volumeName).files[path] = archive[path];
    return done(call, "resource_action", volumeName, "Restore initiated successfully");
  },
  "POST E/volumes/{volumeName}/backups/{backupId}/restore": emptyAndFail,
  "POST E/volumes/{volumeName}/backups/upload": emptyAndFail,
};
