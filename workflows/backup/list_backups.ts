/**
 * Lists a volume's backups, and marks the safety copies. One is taken before every restore, so the
 * newest backup is often of the very damage that the restore mended.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { textOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { asComposeName } from "../compose/model.ts";
import { PROJECT_LABEL, volumesOf } from "../container/status.ts";
import { ACTIVITIES, type Activity } from "../replies/activity.ts";
import { type Backup, BACKUPS } from "../replies/backup.ts";
import { CONTAINERS } from "../replies/container.ts";
import { PROJECTS } from "../replies/project.ts";
import { VOLUME } from "../replies/volume.ts";
import { type BackupSet, readSets } from "./sets.ts";

const SAFETY = "safety copy";

export async function listMarked(call: WorkflowCall): Promise<Output> {
  const { volumeName, environmentId, search } = call.args;
  const [reply, volume] = await Promise.all([
    call.send(),
    outcomeOf(call, read(call, VOLUME, { volumeName })),
  ]);
  const isGone = volume instanceof Failure && volume.reason === "not_found";
  const backups = BACKUPS.shape.safeParse(reply.data).data;
  if (!backups?.length) {
    if (!isGone || search || reply.page?.total) return reply;
    throw new Failure("not_found", `There is no volume "${volumeName}", and no backup of one.`, {
      next: [{ action: "volume.list", params: { environmentId } }],
    });
  }
  const owner = volume instanceof Failure ? undefined : volume.labels?.[PROJECT_LABEL];
  const [activities = [], sets = []] = await Promise.all([
    backups.every(({ trigger }) => trigger)
      ? []
      : tryRead(call, ACTIVITIES, { search: volumeName }),
    call.attempt("the project's sets", setsOf(call, owner)),
  ]);
  const restores = activities.filter(({ resourceId, metadata }) =>
    resourceId === volumeName && textOf(metadata?.action)?.includes("restore")
  );
  const data = backups.map((backup) => {
    const set = sets.find(({ volumes }) => volumes.some(({ backupId }) => backupId === backup.id));
    const isSafety = backup.trigger === "safety" || set?.kind === "safety" ||
      restores.some((restore) => isDuring(restore, backup));
    return { ...backup, kind: isSafety ? SAFETY : backup.trigger, set: set?.backupId };
  });
  const warnings = [
    ...reply.warnings ?? [],
    ...isGone ? [`Volume "${volumeName}" no longer exists.`] : [],
    ...data.some(({ kind }) => kind === SAFETY)
      ? ["A safety copy is what a restore found, so it may hold the damaged data."]
      : [],
  ];
  return { ...reply, data, warnings };
}

function isDuring({ startedAt, endedAt }: Activity, { createdAt }: Backup): boolean {
  const time = Date.parse(createdAt);
  return Date.parse(startedAt) <= time && time <= Date.parse(String(endedAt));
}

async function setsOf(call: WorkflowCall, owner?: string): Promise<BackupSet[]> {
  owner ??= (await read(call, CONTAINERS))
    .filter((one) => volumesOf(one).includes(String(call.args.volumeName)))
    .map(({ labels }) => labels?.[PROJECT_LABEL]).find(Boolean);
  if (!owner) return [];
  const project = (await read(call, PROJECTS)).find(({ name }) => asComposeName(name) === owner);
  return project
    ? await readSets(call.with({ args: { ...call.args, projectId: project.id } }))
    : [];
}
