/**
 * Volume backups, with Arcane's traps: a backup creates a mistyped volume, and before 2.9 a whole
 * restore empties the volume and then fails. What later versions do is written from their source.
 *
 * @module
 */

import { packTar } from "modern-tar";
import { addActivity, done } from "./activities.ts";
import { download, fail, ok, page } from "./answers.ts";
import { type Call, type Handlers, isAtLeast } from "./call.ts";
import { runHelper } from "./helpers.ts";
import { markUnrecorded } from "./unrecorded.ts";
import { BACKUP_VOLUME, ensureVolume, findVolume } from "./volumes.ts";
import { type Data, type Engine, type Files, newId, now } from "./world.ts";

function hasSnapshots(call: Call): boolean {
  return isAtLeast(call, "2.9.0");
}

function backUp(call: Call, trigger = "safety"): Data {
  const { engine, params: { volumeName } } = call;
  const { files, size } = ensureVolume(engine, volumeName);
  ensureVolume(engine, BACKUP_VOLUME).size += size;
  const id = `${volumeName}-${Date.now()}-${newId().slice(0, 8)}`;
  const snapshot = { status: "succeeded", format: "rustic", destination: "local", trigger };
  const summary = { id, volumeName, size, createdAt: now(), ...hasSnapshots(call) && snapshot };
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

function isAtOrBelow(path: string, name: string): boolean {
  return path === name || path.startsWith(`${name}/`);
}

function emptyAndFail(call: Call): never {
  backUp(call);
  ensureVolume(call.engine, call.params.volumeName).files = {};
  fail(500, "restore container exited with code 1 (volume may be partially wiped)");
}

/** Gives the answer to a restore, whose activity spans the safety copy that it takes first. */
function restore(call: Call, change: (files: Files) => Files): Response {
  const { volumeName } = call.params;
  const startedAt = backUp(call).createdAt;
  const volume = ensureVolume(call.engine, volumeName);
  volume.files = change(volume.files);
  const details = { startedAt, metadata: { action: "restore_volume_backup" } };
  const activityId = addActivity(call, "resource_action", volumeName, details);
  return ok({ message: "Restore initiated successfully", activityId });
}

/** As BusyBox's tar writes it: the root, and then each folder before what it holds. */
function tarOf(files: Files, name: string): Response {
  const folders = Object.keys(files).flatMap((path) =>
    path.split("/").map((_, depth, parts) => [".", ...parts.slice(0, depth), ""].join("/"))
  );
  const tar = packTar([
    ...[...new Set(["./", ...folders])].map((name) => ({
      header: { name, size: 0, type: "directory" as const },
    })),
    ...Object.entries(files).map(([path, text]) => {
      const body = new TextEncoder().encode(text);
      return { header: { name: `./${path}`, size: body.length }, body };
    }),
  ]);
  const chunks = ReadableStream.from([tar]).pipeThrough(new CompressionStream("gzip"));
  return new Response(chunks, download("", name));
}

export const backups: Handlers = {
  "GET E/volumes/{volumeName}/backups": (call) => {
    const all = call.engine.backups.map(({ summary }) => summary);
    return page(call, all.filter(({ volumeName }) => volumeName === call.params.volumeName));
  },
  "POST E/volumes/{volumeName}/backups": (call) => {
    const backup = backUp(call, "manual");
    if (call.body.destination) backup.destination = call.body.destination;
    const metadata = { action: "create_volume_backup" };
    const activityId = addActivity(call, "resource_action", backup.volumeName, { metadata });
    if (!isAtLeast(call, "2.10.2")) return ok({ ...backup, activityId });
    return ok({ ...backup, status: "running", size: 0, activityId }, 202);
  },
  "GET E/volumes/backups/{backupId}/files": (call) => ok(["", ...Object.keys(archiveOf(call))]),
  "GET E/volumes/backups/{backupId}/has-path": (call) =>
    ok({
      exists: Object.keys(archiveOf(call)).some((path) => isAtOrBelow(path, call.query.path ?? "")),
    }),
  "GET E/volumes/backups/{backupId}/download": (call) =>
    markUnrecorded(tarOf(archiveOf(call), `${call.params.backupId}.tar.gz`)),
  "DELETE E/volumes/backups/{backupId}": (call) => {
    const backup = namedBackup(call);
    call.engine.backups = call.engine.backups.filter((other) => other !== backup);
    return done(call, "resource_action", backup.summary.id, "Backup deleted successfully");
  },
  "POST E/volumes/{volumeName}/backups/{backupId}/restore-files": (call) => {
    const archive = archiveOf(call);
    const all = Object.keys(archive);
    const wanted: string[] = call.body.selectAll ? all : call.body.paths ?? [];
    const paths = wanted.flatMap((name) => {
      const found = all.filter((path) => isAtOrBelow(path, name));
      return found.length > 0
        ? found
        : fail(500, `failed to restore files: tar: ./${name}: not found in archive`);
    });
    const stays = (path: string): boolean =>
      !isAtLeast(call, "2.10.0") || !wanted.some((name) => isAtOrBelow(path, name));
    return restore(call, (files) =>
      Object.fromEntries([
        ...Object.entries(files).filter(([path]) => stays(path)),
        ...paths.map((path) => [path, archive[path]]),
      ]));
  },
  "POST E/volumes/{volumeName}/backups/{backupId}/restore": (call) => {
    const archive = archiveOf(call);
    return hasSnapshots(call) ? restore(call, () => ({ ...archive })) : emptyAndFail(call);
  },
  // An upload's bytes are not kept, so the volume stays as it is.
  "POST E/volumes/{volumeName}/backups/upload": (call) =>
    isAtLeast(call, "3.0.0") ? restore(call, (files) => files) : emptyAndFail(call),
  "POST E/containers": runHelper,
};
