/** A backup as Arcane stores it: reading it, finding it on the host, and checking a volume against it. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { isAlive, isArcane } from "../container/status.ts";
import { CONTAINERS } from "../replies/container.ts";
import { VOLUME } from "../replies/volume.ts";
import type { Archive, Helper } from "./archive/helper.ts";
import type { Leftovers } from "./archive/leftovers.ts";
import { type Difference, differences, type Listing, readListing } from "./archive/listing.ts";
import { type Download, download, Scratch } from "./archive/scratch.ts";
import { backUpVolume } from "./create_backup.ts";

const DEFAULT_STORE = "arcane-backups";

function downloadOf(call: WorkflowCall, backupId: string): Download {
  return download(call, "volume_backup.download", { backupId });
}

/** Reading it to its end also proves that it is whole. */
export function listingOf(call: WorkflowCall, backupId: string): Promise<Listing> {
  call.progress(`Reading backup ${backupId}`);
  return downloadOf(call, backupId)(readListing);
}

/** Where a helper finds the backup: in Arcane's store, or else in a copy that is made for it. */
export async function locate(helper: Helper, backupId: string): Promise<Archive> {
  const store = await storeOf(helper.call);
  const archive = store && { store, file: `${backupId}.tar.gz` };
  if (archive && await helper.has(archive)) return archive;
  const copy = await Scratch.make(helper);
  await copy.fill(`backup ${backupId}`, downloadOf(helper.call, backupId));
  return copy;
}

async function storeOf(call: WorkflowCall): Promise<string | undefined> {
  const containers = await tryRead(call, CONTAINERS, { includeInternal: true }) ?? [];
  const mount = containers.filter((one) => isArcane(one) && isAlive(one))
    .flatMap(({ mounts }) => mounts).find(({ destination }) => destination === "/backups");
  if (mount) return mount.name || mount.source;
  const volume = await outcomeOf(call, read(call, VOLUME, { volumeName: DEFAULT_STORE }));
  return volume instanceof Failure ? undefined : DEFAULT_STORE;
}

/**
 * How the volume differs from a listing, by a backup that is made for this and deleted again.
 * Undefined, and named as skipped, when that can't be done.
 */
export function compareVolume(
  call: WorkflowCall,
  leftovers: Leftovers,
  volumeName: string,
  wanted: Listing,
): Promise<Difference[] | undefined> {
  async function compare(): Promise<Difference[]> {
    if (!call.offers("volume_backup.delete")) {
      throw new Failure("excluded", "It needs volume_backup.delete, which is withheld.");
    }
    const { backupId } = await backUpVolume(call, volumeName);
    leftovers.note(call, `backup ${backupId}`, ["volume_backup.delete", { backupId }]);
    call.progress(`Checking ${volumeName}`);
    return differences(wanted, await downloadOf(call, backupId)(readListing));
  }
  return call.attempt(`the check of ${volumeName} against its backup`, compare());
}
