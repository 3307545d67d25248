/** Backs up a project's volumes at one moment, with nothing writing to them. @module */

import { Failure, Refusal } from "../../base/failure.ts";
import { readableSize } from "../../base/size.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import { atMost, unlessEmpty } from "../wording.ts";
import { backUpVolume } from "./create_backup.ts";
import { type Outage, planOutage, resume, stopFor, writesTo } from "./outage.ts";
import {
  composeLabelsOf,
  type DataVolume,
  imagesOf,
  isElsewhere,
  isPlain,
  type ProjectData,
  readProjectData,
} from "./project_data.ts";
import { type BackupSet, type Member, newSet, recordSet } from "./sets.ts";

export async function backUpProject(call: WorkflowCall): Promise<Plan> {
  const data = await readProjectData(call);
  const volumes = data.volumes.filter((volume) => !volume.isBorrowed && !isElsewhere(volume));
  const leftOut = [
    ...data.binds.map((path) => `bind mount ${path}`),
    ...data.volumes.filter((volume) => !volumes.includes(volume)).map((volume) =>
      `volume ${volume.name} (${isElsewhere(volume) ? volume.options?.type : "only read"})`
    ),
  ];
  const notHeld = leftOut.length ? [`Not in the backup: ${atMost(20, leftOut).join(", ")}.`] : [];
  if (!volumes.length) {
    const message =
      `${data.project.name} has no volume to back up, and Arcane backs up nothing else.`;
    throw new Refusal("nothing_to_back_up", [message, ...notHeld].join(" "));
  }
  const names = volumes.map(({ name }) => name);
  const outage = await planOutage(call, data.all, (one) => writesTo(one, names));
  return {
    changes: names.map((volume) => ({ volume, change: "back up" })),
    note: [...outage.note, `Backs up ${atMost(20, names).join(", ")}.`, ...notHeld],
    warnings: notHeld,
    requests: [
      ...outage.stops,
      ...names.map((volumeName) => ({
        action: "volume_backup.create" as const,
        params: { volumeName },
      })),
      ...outage.starts,
    ],
    apply: () => backUp(call, data, volumes, outage, leftOut),
  };
}

async function backUp(
  call: WorkflowCall,
  data: ProjectData,
  volumes: DataVolume[],
  outage: Outage,
  leftOut: string[],
): Promise<Output> {
  const { set, sizes, warnings } = await stopFor(call, outage, async (stopWarnings) => {
    const taken = await takeSet(call, "manual", data, volumes);
    return { ...taken, warnings: [...stopWarnings, ...taken.warnings] };
  });
  const resumed = await resume(call, outage, `Backup ${set.backupId} is made.`);
  return {
    data: {
      backupId: set.backupId,
      volumes: set.volumes.map(({ volumeName, backupId }, at) => ({
        volumeName,
        backupId,
        size: readableSize(sizes[at]),
      })),
      leftOut: unlessEmpty(leftOut),
      restarted: resumed.restarted,
      note: "project.restore puts it back.",
    },
    warnings: [...warnings, ...resumed.warnings],
    next: [],
  };
}

/** Backs up volumes on which nothing writes, and records them as one set of the call's project. */
export async function takeSet(
  call: WorkflowCall,
  kind: BackupSet["kind"],
  data: ProjectData,
  volumes: DataVolume[],
): Promise<{ set: BackupSet; sizes: number[]; warnings: string[] }> {
  const members: Member[] = [];
  const sizes: number[] = [];
  for (const volume of volumes) {
    const { size = 0, ...made } = await backUpVolume(call, volume.name);
    members.push({
      ...made,
      mountedAt: volume.mountedAt,
      labels: isPlain(volume) ? composeLabelsOf(volume) : undefined,
    });
    sizes.push(size);
  }
  const set = newSet(kind, { volumes: members, images: imagesOf(data) });
  const failure = await outcomeOf(call, recordSet(call, set));
  if (!(failure instanceof Failure)) return { set, sizes, warnings: [] };
  // Its members' IDs name a set that is written down nowhere.
  set.backupId = members.map(({ backupId }) => backupId).join(",");
  const warning = "The set could not be recorded in the project's folder, so project.restore " +
    `finds it only when given this backupId: ${failure.message}`;
  return { set, sizes, warnings: [warning] };
}
