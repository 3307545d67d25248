/** Which volumes and containers are Arcane's own, and which volumes have no name. @module */

import type { Loss } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { type Volume, VOLUMES } from "../replies/volume.ts";

const DEFAULT_BACKUPS_VOLUME = "arcane-backups";

/** A helper container, or a cache that Arcane makes again. */
export function isInternal({ labels }: { labels?: Volume["labels"] }): boolean {
  return labels?.["com.getarcaneapp.internal.resource"] === "true";
}

/** Docker labels anonymous volumes from version 23. */
export function isLabelledAnonymous({ labels }: Volume): boolean {
  return "com.docker.volume.anonymous" in (labels ?? {});
}

/** The backups volume can be renamed. It is the one that Arcane hides though it has no label. */
export async function backupsAmong(call: WorkflowCall, volumes: Volume[]): Promise<string[]> {
  const names = volumes.filter((volume) => !isInternal(volume)).map(({ name }) => name);
  const shown = names.length ? (await tryFind(call, VOLUMES))?.map(({ name }) => name) : [];
  return names.filter((name) => name === DEFAULT_BACKUPS_VOLUME || shown?.includes(name) === false);
}

export function lossOfBackups(name: string): Loss {
  return {
    name,
    why: "It holds every volume backup that Arcane has on this host.",
    keep: "To free space and keep the rest, delete single backups with volume_backup.delete.",
  };
}
