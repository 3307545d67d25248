/**
 * Restores one volume. Before snapshots, Arcane's own restore empties the volume and then fails, so
 * an archive is unpacked by a helper container, or else through Arcane's restore of chosen files.
 *
 * @module
 */

import { Failure, type Step } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, read, tryRead, wasDenied } from "../calls.ts";
import { BACKUP_FILES } from "../replies/backup.ts";
import { VOLUME_FILES } from "../replies/volume.ts";
import { Helper, inBatches } from "./archive/helper.ts";
import { Leftovers } from "./archive/leftovers.ts";
import { countFiles, describe, type Listing, requireSame } from "./archive/listing.ts";
import { backUpVolume } from "./create_backup.ts";
import { compareVolume, listingOf, locate } from "./stored.ts";
import {
  badChoice,
  isSnapshot,
  namingSafetyCopy,
  requireBackup,
  requireVolume,
  runningOnVolume,
  withSafetyCopy,
} from "./volumes.ts";

const KEEPS_NEWER = "Files newer than the backup stay: a restore deletes nothing.";
const DELETES_NEWER = "Files newer than the backup are deleted: this Arcane makes the volume " +
  "equal to the backup. It first takes a safety copy.";
/** Arcane hands a path to tar as a pattern, after it has trimmed and cleaned it. */
const PLAIN_PATH = /^\w[\w.-]*(\/\w[\w.-]*)*$/;

/** What the restore knows of its backup. There is no listing where the key may not download. */
interface Contents {
  files: string[];
  listing?: Listing;
}

export async function restoreBackup(call: WorkflowCall): Promise<Plan> {
  const { volumeName, backupId } = call.args;
  await requireVolume(call);
  const backup = await requireBackup(call);
  const running = await runningOnVolume(call) ?? [];
  const leftovers = new Leftovers();
  if (isSnapshot(backup)) {
    return {
      note: [DELETES_NEWER, ...running.map((name) => `Arcane stops ${name}, and starts it again.`)],
      apply: () => leftovers.around(call, () => restoreSnapshot(call, leftovers, running)),
    };
  }

  const files = (await read(call, BACKUP_FILES, { backupId })).filter(Boolean);
  if (!files.length) throw badChoice(call, "empty_backup", `Backup "${backupId}" holds no files.`);
  const requests: Step[] = [
    { action: "volume_backup.restore_files", params: { volumeName, backupId, paths: ["…"] } },
    {
      action: "container.create",
      params: { name: "arcane-mcp-…", volumes: [`${volumeName}:/data`] },
    },
    { action: "volume_backup.create", params: { volumeName } },
  ];
  return {
    note: running.map((name) =>
      `${name} is running on the volume, and is not stopped. A database can be damaged by that: ` +
      "stop it first, or use project.restore."
    ),
    warnings: running.map((name) =>
      `${name} was running on the volume: restart it to load the restored files.`
    ),
    requests,
    apply: () => leftovers.around(call, () => restoreArchive(call, leftovers, files, running)),
  };
}

async function restoreSnapshot(
  call: WorkflowCall,
  leftovers: Leftovers,
  running: string[],
): Promise<Output> {
  const backupId = String(call.args.backupId);
  const listing = await call.attempt("volume_backup.download", listingOf(call, backupId));
  const safetyCopy = await withSafetyCopy(call, () => call.send());
  const warnings = listing ? await check(call, leftovers, listing, running, safetyCopy) : [];
  const down = running.length ? await runningOnVolume(call) : undefined;
  const stopped = running.filter((name) => down && !down.includes(name));
  if (stopped.length) {
    const message = `The volume is restored, but ${stopped.join(", ")} did not come back up.`;
    throw namingSafetyCopy(new Failure("service_failed", message), safetyCopy);
  }
  const restoredFiles = listing && countFiles(listing);
  return {
    data: { restoredFiles, backupBeforeRestore: safetyCopy, note: DELETES_NEWER },
    warnings,
    next: [],
  };
}

async function restoreArchive(
  call: WorkflowCall,
  leftovers: Leftovers,
  files: string[],
  running: string[],
): Promise<Output> {
  const listing = await readIfAllowed(call);
  const safetyCopy = await unpack(new Helper(call, leftovers), { files, listing });
  const warnings = listing
    ? await check(call, leftovers, listing, running, safetyCopy)
    : await checkTop(call, files);
  const restoredFiles = listing ? countFiles(listing) : files.length;
  return {
    data: { restoredFiles, backupBeforeRestore: safetyCopy, note: KEEPS_NEWER },
    warnings,
    next: [],
  };
}

async function readIfAllowed(call: WorkflowCall): Promise<Listing | undefined> {
  const listing = await outcomeOf(call, listingOf(call, String(call.args.backupId)));
  if (!(listing instanceof Failure)) return listing;
  if (!wasDenied(listing) && !listing.status) throw listing;
  return await call.attempt("volume_backup.download", Promise.reject(listing));
}

/** Gives the safety copy. */
async function unpack(helper: Helper, { files, listing }: Contents): Promise<string | undefined> {
  const { call } = helper;
  const [volumeName, backupId] = [String(call.args.volumeName), String(call.args.backupId)];
  const restoreFiles = (paths: string[]): Promise<unknown> =>
    call.bare("volume_backup.restore_files", { volumeName, backupId, paths });
  const archive = listing && await call.attempt("the helper container", locate(helper, backupId));
  call.progress(`Restoring ${volumeName}`);
  if (!archive) {
    // A folder brings all that is in it, with its owner and mode, and keeps the request small.
    const tops = [...new Set([...listing?.keys() ?? files].filter(Boolean).map(topOf))];
    return await withSafetyCopy(call, async () => {
      for (const paths of inBatches(tops)) await restoreFiles(paths);
    });
  }
  // Restoring one file has Arcane check the key's right to restore, and take a safety copy that
  // its activity marks as one.
  const first = listing.entries().find(([path, { type }]) =>
    type === "file" && PLAIN_PATH.test(path)
  );
  const safetyCopy = first
    ? await withSafetyCopy(call, () => restoreFiles([first[0]]))
    : (await backUpVolume(call, volumeName)).backupId;
  await helper.unpack("unpack", archive, volumeName, listing).catch((error) => {
    throw error instanceof Failure ? namingSafetyCopy(error, safetyCopy) : error;
  });
  return safetyCopy;
}

function topOf(path: string): string {
  return path.split("/").find(Boolean) ?? path;
}

/** Gives the warnings. What a running container may have changed since is no failure. */
async function check(
  call: WorkflowCall,
  leftovers: Leftovers,
  listing: Listing,
  running: string[],
  safetyCopy?: string,
): Promise<string[]> {
  const volumeName = String(call.args.volumeName);
  const found = await compareVolume(call, leftovers, volumeName, listing);
  if (!found) return await checkTop(call, [...listing.keys()].filter(Boolean));
  const all = found.filter(({ what }) => what !== "extra");
  const missing = all.filter(({ what }) => what === "missing").length;
  if (running.length && all.length && missing < listing.size / 2) {
    return [
      `The volume already differs from the backup, perhaps through ${running.join(", ")}: ${
        describe(all)
      }.`,
    ];
  }
  try {
    return requireSame(`Against its backup, ${volumeName}`, all);
  } catch (error) {
    throw namingSafetyCopy(error as Failure, safetyCopy);
  }
}

/** A large volume's listing is cut short, so one restored name in it is taken as proof. */
async function checkTop(call: WorkflowCall, files: string[]): Promise<string[]> {
  const entries = await tryRead(call, VOLUME_FILES, { volumeName: call.args.volumeName });
  const restored = new Set(files.map(topOf));
  if (!entries || !files.length || entries.some(({ name }) => restored.has(name))) return [];
  throw new Failure(
    "restore_incomplete",
    "Arcane reported success, but the volume lists none of the backup's files.",
    { changed: "unknown" },
  );
}
