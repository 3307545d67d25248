/** Finds the set that a restore asks for, and what each of its backups would go into. @module */

import { Refusal } from "../../base/failure.ts";
import type { Reason } from "../../base/names.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Backup } from "../replies/backup.ts";
import { atMost } from "../wording.ts";
import type { DataVolume, ProjectData } from "./project_data.ts";
import { type BackupSet, type Member, readSets } from "./sets.ts";
import { isFinished, readBackups } from "./volumes.ts";

export interface Restoring extends Member {
  backup: Backup;
  /** Absent when the volume is gone, and has to be made again. */
  volume?: DataVolume;
  /** The volume's name now. An anonymous one changes with its container. */
  into: string;
}

export interface Choice {
  set: Pick<BackupSet, "backupId" | "createdAt" | "images"> & { kind?: BackupSet["kind"] };
  parts: Restoring[];
}

export async function chooseSet(call: WorkflowCall, data: ProjectData): Promise<Choice> {
  const wanted = (call.args.backupId as string | undefined)?.trim();
  const sets = wanted
    ? await call.attempt("the project's sets", readSets(call)) ?? []
    : await readSets(call);
  const set = sets.findLast(({ backupId, kind }) =>
    wanted ? backupId === wanted : kind === "manual"
  );
  const { volumes, ...rest } = set ?? await looseSet(call, data, sets, wanted);
  const taken = new Set<DataVolume>();
  const parts: Restoring[] = [];
  for (const member of volumes) {
    const { volumeName, backupId, mountedAt, labels } = member;
    const backup = (await readBackups(call, volumeName)).find(({ id }) => id === backupId);
    if (!backup || !isFinished(backup)) {
      const message = `Set ${rest.backupId} is no longer whole: Arcane has no backup ${backupId}.`;
      throw badSet("not_found", message, sets.filter((other) => other !== set));
    }
    const volume = data.volumes.find(({ name }) => name === volumeName) ??
      data.volumes.find((one) =>
        mountedAt && one.mountedAt === mountedAt && !taken.has(one) &&
        !volumes.some((other) => other.volumeName === one.name)
      );
    const isDeclared = Object.values(data.model.volumes).some(({ name }) => name === volumeName);
    if (!volume && (!labels || !isDeclared || data.existing.has(volumeName))) {
      throw new Refusal(
        "not_found",
        `The project now has no volume ${mountedAt ? `at ${mountedAt}` : volumeName}. ` +
          "Deploy it with that volume first, or give the backupId of one volume's backup.",
      );
    }
    if (volume) taken.add(volume);
    parts.push({ ...member, backup, volume, into: volume?.name ?? volumeName });
  }
  return { set: rest, parts };
}

/** Backups of the project's volumes by their own IDs, with commas between them. */
async function looseSet(
  call: WorkflowCall,
  { project, volumes }: ProjectData,
  sets: BackupSet[],
  wanted?: string,
): Promise<Choice["set"] & { volumes: Member[] }> {
  if (!wanted) {
    throw badSet("not_found", `${project.name} has no set made by project.backup.`, sets);
  }
  const ids = new Set(wanted.split(",").map((id) => id.trim()));
  const found = (await Promise.all(
    volumes.map(async ({ name: volumeName }) =>
      (await readBackups(call, volumeName)).filter(({ id }) => ids.has(id))
        .map(({ id: backupId, createdAt }) => ({ volumeName, backupId, createdAt }))
    ),
  )).flat();
  if (found.length < ids.size) {
    throw badSet("not_found", `${project.name} has no backup ${JSON.stringify(wanted)}.`, sets);
  }
  if (new Set(found.map(({ volumeName }) => volumeName)).size < found.length) {
    throw badSet("invalid_args", "backupId names two backups of one volume.", sets);
  }
  return { backupId: wanted, createdAt: found[0].createdAt, volumes: found };
}

function badSet(reason: Reason, message: string, sets: BackupSet[]): Refusal {
  const known = atMost(10, sets.toReversed().map(({ backupId }) => backupId)).join(", ");
  return new Refusal(
    reason,
    `${message} As backupId, give ${known && `one of its sets (${known}), or `}` +
      "the ID of one volume's backup from volume_backup.list.",
  );
}
