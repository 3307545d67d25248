/** What a backup and a restore both need to know of their volume. @module */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Reason } from "../../base/names.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryRead, wasDenied } from "../calls.ts";
import { isAlive, nameOf, volumesOf } from "../container/status.ts";
import { type Backup, BACKUPS } from "../replies/backup.ts";
import { CONTAINERS } from "../replies/container.ts";
import { VOLUME } from "../replies/volume.ts";

/** From here a new backup is a snapshot, and Arcane's own restore works. */
const SNAPSHOTS_SINCE = "2.9.0";

/** The same call about one volume. */
export function onVolume(call: WorkflowCall, volumeName: string): WorkflowCall {
  return call.with({ args: { ...call.args, volumeName } });
}

/** Given a mistyped name, Arcane would create that volume and report success. */
export async function requireVolume(call: WorkflowCall): Promise<void> {
  const { volumeName, environmentId } = call.args;
  const found = await outcomeOf(call, read(call, VOLUME, { volumeName }));
  if (!(found instanceof Failure)) return;
  throw found.with({
    message: `Volume "${volumeName}" could not be read, so nothing was sent: ${found.message}`,
    next: [{ action: "volume.list", params: { environmentId } }],
  });
}

/** The same, but a key that may not read volumes goes on, and is told what was not checked. */
export async function checkVolume(call: WorkflowCall): Promise<void> {
  const failure = await outcomeOf(call, requireVolume(call));
  if (!failure) return;
  if (!wasDenied(failure)) throw failure;
  await call.attempt("volume.get", Promise.reject(failure));
}

/** The containers that are running on the volume, or undefined when that can't be read. */
export async function runningOnVolume(call: WorkflowCall): Promise<string[] | undefined> {
  const containers = await tryRead(call, CONTAINERS);
  return containers
    ?.filter((one) => isAlive(one) && volumesOf(one).includes(String(call.args.volumeName)))
    .map(nameOf).sort();
}

/** Arcane's own list, in one request. `volume_backup.list` takes several, to tell their kinds. */
export async function readBackups(
  call: WorkflowCall,
  volumeName: unknown = call.args.volumeName,
): Promise<Backup[]> {
  const { data } = await call.bare("volume_backup.list", { volumeName });
  return BACKUPS.shape.catch([]).parse(data);
}

export function listBackups(call: WorkflowCall): Promise<Backup[] | undefined> {
  return call.attempt("volume_backup.list", readBackups(call));
}

/** The call's backup, which must be this volume's and finished. Undefined if that can't be read. */
export async function requireBackup(call: WorkflowCall): Promise<Backup | undefined> {
  const { volumeName, backupId } = call.args;
  const backups = await listBackups(call);
  if (!backups) return undefined;
  const backup = backups.find(({ id }) => id === backupId);
  if (!backup) {
    throw badChoice(call, "not_found", `Volume "${volumeName}" has no backup "${backupId}".`);
  }
  if (isFinished(backup)) return backup;
  throw badChoice(call, "backup_failed", `Arcane lists backup "${backupId}" as ${backup.status}.`);
}

export function isFinished({ status }: Backup): boolean {
  return status !== "failed" && status !== "running";
}

export function badChoice(call: WorkflowCall, reason: Reason, message: string): Refusal {
  const { volumeName, environmentId } = call.args;
  return new Refusal(reason, `${message} Choose another from the volume's list.`, {
    next: [{ action: "volume_backup.list", params: { volumeName, environmentId } }],
  });
}

/** Whether Arcane stops a volume's containers for a restore, and starts them again. */
export async function hasSnapshots(call: WorkflowCall): Promise<boolean> {
  return compareVersions(await call.version() ?? "2.0.0", SNAPSHOTS_SINCE) >= 0;
}

/**
 * Only a snapshot may go to Arcane's own restore. The record tells, and not the version: that of a
 * silent agent is taken to be its manager's. The first snapshots had a status but no format.
 */
export function isSnapshot(backup?: Backup): boolean {
  return backup?.format ? backup.format !== "archive" : backup?.status !== undefined;
}

/** Arcane backs the volume up before each restore, without saying so. Gives that backup's ID. */
export async function withSafetyCopy(
  call: WorkflowCall,
  restore: () => Promise<unknown>,
): Promise<string | undefined> {
  const before = await listBackups(call);
  const outcome = await outcomeOf(call, restore());
  if (outcome instanceof Failure && wasDenied(outcome) && outcome.changed === "no") throw outcome;
  const added = before &&
    (await listBackups(call))?.filter(({ id }) => !before.some((old) => old.id === id));
  // Of several, only the first was taken before anything was overwritten.
  const first = added?.filter(isFinished)
    .toSorted((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt))[0];
  if (outcome instanceof Failure) throw namingSafetyCopy(outcome, first?.id);
  return first?.id;
}

export function namingSafetyCopy(failure: Failure, safetyCopy?: string): Failure {
  if (!safetyCopy) return failure;
  return failure.with({
    message: `${failure.message}\nBackup ${safetyCopy} holds the volume as it was just before.`,
    changed: failure.changed === "no" ? "partly" : failure.changed,
  });
}
