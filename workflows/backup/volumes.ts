/** What a backup and a restore both need to know of their volume. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, tryRead } from "../calls.ts";
import { isAlive, nameOf, volumesOf } from "../container/status.ts";
import { type Backup, BACKUPS } from "../replies/backup.ts";
import { CONTAINERS } from "../replies/container.ts";

/** Given a mistyped name, Arcane would create that volume and report success. */
export async function requireVolume(call: WorkflowCall): Promise<void> {
  const { volumeName, environmentId } = call.args;
  const found = await outcomeOf(call, call.run("volume.get", { volumeName }));
  if (!(found instanceof Failure)) return;
  throw found.with({
    message: `Volume "${volumeName}" could not be read, so nothing was sent: ${found.message}`,
    next: [{ action: "volume.list", params: { environmentId } }],
  });
}

/** The containers that are running on the volume, or undefined when that can't be read. */
export async function runningOnVolume(call: WorkflowCall): Promise<string[] | undefined> {
  const containers = await tryRead(call, CONTAINERS);
  return containers
    ?.filter((one) => isAlive(one) && volumesOf(one).includes(String(call.args.volumeName)))
    .map(nameOf);
}

export function listBackups(call: WorkflowCall): Promise<Backup[] | undefined> {
  return tryRead(call, BACKUPS, { volumeName: call.args.volumeName });
}
