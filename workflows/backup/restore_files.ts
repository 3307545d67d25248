/** Restores chosen paths. Given one that the backup lacks, Arcane restores the rest and then fails. @module */

import { posix } from "node:path";
import * as z from "zod";
import type { Reply } from "../../api/request.ts";
import { Refusal } from "../../base/failure.ts";
import { listOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { BACKUP_FILES } from "../replies/backup.ts";
import { flag, source } from "../replies/source.ts";
import { atMost } from "../wording.ts";
import {
  checkVolume,
  hasSnapshots,
  isSnapshot,
  requireBackup,
  runningOnVolume,
  withSafetyCopy,
} from "./volumes.ts";

const HAS_PATH = source("volume_backup.has_path", z.looseObject({ exists: flag }));
const MAX_LOOK_UPS = 5;

export async function restoreFiles(call: WorkflowCall): Promise<Plan> {
  await checkVolume(call);
  const snapshot = isSnapshot(await requireBackup(call));
  if (!snapshot) await requirePaths(call);
  const running = await runningOnVolume(call) ?? [];
  const isStopped = await hasSnapshots(call);
  const deletes = "In a restored folder, files newer than the backup can be deleted.";
  return {
    note: [
      ...snapshot ? [deletes] : [],
      ...running.map((name) =>
        isStopped
          ? `Arcane stops ${name}, and starts it again.`
          : `${name} is running on the volume, and is not stopped.`
      ),
    ],
    warnings: snapshot ? [deletes] : [],
    async apply() {
      let reply: Reply | undefined;
      const safetyCopy = await withSafetyCopy(call, async () => reply = await call.send());
      const { data, ...rest } = reply!;
      return { ...rest, data: { ...data as object, backupBeforeRestore: safetyCopy } };
    },
  };
}

async function requirePaths(call: WorkflowCall): Promise<void> {
  const { backupId, environmentId } = call.args;
  const paths = listOf(call.args.paths).map((path) =>
    posix.resolve("/", String(path).trim()).slice(1)
  );
  const files = paths.length ? await tryRead(call, BACKUP_FILES, { backupId }) : undefined;
  if (!files) return;
  const known = new Set(
    files.flatMap((file) =>
      file.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"))
    ),
  );
  const missing = paths.filter((path) => !path);
  // The list leaves out folders, so an empty one has to be asked for.
  for (const path of paths.filter((path) => path && !known.has(path)).slice(0, MAX_LOOK_UPS)) {
    if ((await tryRead(call, HAS_PATH, { backupId, path }))?.exists === false) missing.push(path);
  }
  if (!missing.length) return;
  throw new Refusal(
    "not_found",
    `The backup has no file or folder ${
      atMost(5, missing.map((path) => JSON.stringify(path))).join(", ")
    }. ` +
      "Give paths as its list has them, or use volume_backup.restore for all.",
    { next: [{ action: "volume_backup.files", params: { backupId, environmentId } }] },
  );
}
