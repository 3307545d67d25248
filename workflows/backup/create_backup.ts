import { Failure } from "../../base/failure.ts";
import type { Reply } from "../../api/request.ts";
import { readableSize } from "../../base/size.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { newest, nextPoll } from "../calls.ts";
import { listBackups, onVolume, requireVolume, runningOnVolume } from "./volumes.ts";
import type { Backup } from "../replies/backup.ts";

export async function createBackup(call: WorkflowCall): Promise<Plan> {
  await requireVolume(call);
  const running = await runningOnVolume(call);
  const warnings = running?.length
    ? ["Files that a running container was writing may be inconsistent in the backup."]
    : [];
  return { warnings, apply: () => backUp(call, running) };
}

/** Backs up a volume on which nothing writes. Throws unless Arcane has the finished backup. */
export async function backUpVolume(
  outer: WorkflowCall,
  volumeName: string,
): Promise<{ volumeName: string; backupId: string; size?: number }> {
  const call = onVolume(outer, volumeName);
  await requireVolume(call);
  call.progress(`Backing up ${volumeName}`);
  const reply = await call.bare("volume_backup.create", { volumeName });
  let backup = await finishedBackup(call, reply);
  while (backup.status === "running") {
    await nextPoll(call);
    backup = await finishedBackup(call, reply);
  }
  const { id, size, status, error = "Arcane does not list it" } = backup;
  if (id && size !== undefined && status !== "failed") return { volumeName, backupId: id, size };
  throw new Failure("backup_failed", `The backup of ${volumeName} failed: ${error}`, {
    changed: "partly",
  });
}

async function backUp(call: WorkflowCall, running: string[] | undefined): Promise<Output> {
  const reply = await call.send();
  const { id, size, status, error } = await finishedBackup(call, reply);
  if (status === "failed") {
    throw new Failure("backup_failed", `The backup failed: ${error ?? "Arcane gave no reason"}`, {
      changed: "partly",
      activityId: reply.activityId,
    });
  }

  const warnings = [...reply.warnings ?? []];
  const started = reply.started || status === "running" || undefined;
  if (status === "running") warnings.push("Arcane lists the backup as still running.");
  else if (size === undefined) warnings.push("The backup could not be read back.");
  return {
    data: {
      backupId: id,
      size: size === undefined || status === "running" ? undefined : readableSize(size),
      runningOnVolume: running && (running.join(", ") || "no container"),
    },
    started: status === "succeeded" ? undefined : started,
    warnings,
    next: [],
  };
}

/** Since 2.10.2 the reply is written before the work, so only the list has the finished backup. */
async function finishedBackup(call: WorkflowCall, reply: Reply): Promise<Partial<Backup>> {
  const answered = (reply.data ?? {}) as Partial<Backup>;
  if (answered.size !== undefined && answered.status !== "running") return answered;
  const backups = await listBackups(call) ?? [];
  const own = backups.filter(({ id, activityId = reply.activityId }) =>
    answered.id ? id === answered.id : activityId && activityId === reply.activityId
  );
  return newest(own, ({ createdAt }) => createdAt) ?? { id: answered.id };
}
