/** Which volumes an upgrade backs up, and which of its earlier backups it then deletes. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { readBackups } from "../backup/volumes.ts";
import { outcomeOf, tryRead } from "../calls.ts";
import { readHistory } from "../history/store.ts";
import type { ListedContainer } from "../replies/container.ts";
import { VOLUME_SIZES } from "../replies/volume.ts";

const MAX_BYTES = 1024 ** 3;
export const BACKUPS_KEPT = 3;

export interface Coverage {
  volumes: string[];
  /** What the containers write to that is not backed up, with the reason. */
  leftOut: string[];
}

/** Gives the coverage for any set of containers. `backup: true` lifts the limit on size. */
export async function planCoverage(
  call: WorkflowCall,
  all: ListedContainer[],
): Promise<(containers: ListedContainer[]) => Coverage> {
  const { backup } = call.args;
  const hasVolumes = all.some(({ mounts }) =>
    mounts.some(({ type, rw }) => type === "volume" && rw)
  );
  const sizes = hasVolumes && backup === undefined ? await tryRead(call, VOLUME_SIZES) : [];
  function whyNot(name: string): string | undefined {
    if (backup === false) return "backup is false";
    const withheld = (["volume_backup.create", "container.stop", "container.start"] as const)
      .find((action) => !call.offers(action));
    if (withheld) return `${withheld} is excluded`;
    const size = sizes?.find((one) => one.name === name)?.size ?? 0;
    return size > MAX_BYTES ? "over 1 GiB" : size < 0 ? "size unknown" : undefined;
  }
  return (containers) => {
    const [volumes, leftOut] = [new Set<string>(), new Set<string>()];
    for (const { type, name, source = "", rw } of containers.flatMap(({ mounts }) => mounts)) {
      if (!rw || /\.sock$|^\/(dev|proc|sys|run)(\/|$)|^\/etc\/(localtime|timezone)$/.test(source)) {
        continue;
      }
      if (type === "bind") leftOut.add(`${source} (bind mount)`);
      if (type !== "volume" || !name) continue;
      if (whyNot(name)) leftOut.add(`${name} (${whyNot(name)})`);
      else volumes.add(name);
    }
    return { volumes: [...volumes].sort(), leftOut: [...leftOut].sort() };
  };
}

/** Deletes only backups that the history shows an upgrade to have made. Gives warnings. */
export async function dropOldBackups(call: WorkflowCall, volumes: string[]): Promise<string[]> {
  const history = volumes.length ? await readHistory(call) : undefined;
  if (!history || history instanceof Failure) return [];
  const ours = history.changes.flatMap(({ backups = [] }) => backups);
  const warnings: string[] = [];
  for (const volume of volumes) {
    const ids = ours.filter((one) => one.volume === volume).map(({ backupId }) => backupId);
    if (ids.length <= BACKUPS_KEPT) continue;
    const failure = await outcomeOf(call, dropAllButLast(call, volume, ids));
    if (failure) warnings.push(`Older upgrade backups of ${volume} were kept: ${failure.message}`);
  }
  return warnings;
}

async function dropAllButLast(
  call: WorkflowCall,
  volume: string,
  ids: string[],
): Promise<undefined> {
  const listed = await readBackups(call, volume);
  const existing = ids.filter((id) => listed.some((backup) => backup.id === id));
  for (const backupId of existing.slice(0, -BACKUPS_KEPT)) {
    await call.bare("volume_backup.delete", { backupId });
  }
}
