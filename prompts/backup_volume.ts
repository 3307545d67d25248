import { GUIDES } from "./guides.ts";
import type { Prompt } from "./prompt.ts";

export const backupVolume: Prompt = {
  name: "backup_volume",
  title: "Back up a volume",
  description: "Back up a volume, check the backup's files and suggest a schedule. Never restores",
  required: ["volumeName"],
  optional: [],
  needs: ["volume_backup.create"],
  goal: "Back up this volume and check the backup. Never restore, and stop no container " +
    "unasked.",
  steps: [
    "Call `volume_backup.create` {volumeName}. It gives the backupId, the size and the " +
    "containers that were running on the volume.",
    "If it answers that it is still running, call `activity.wait` {activityId} until it " +
    "ends.",
    "If a project's container was running on the volume, the copy may be inconsistent. Offer " +
    "`project.backup` {projectId}, which stops the writers, backs up all of the project's " +
    "volumes as one set and starts them again. Run it only if the user agrees.",
    "Call `volume_backup.files` {backupId}. A blank entry is no file, and a backup with " +
    "no files protects nothing: say so.",
    "Call `volume_backup.list` {volumeName} to see how often it has been backed up. A safety " +
    "copy was made by a restore, and does not count.",
    "Call `volume_backup.get_policies` {volumeName} for its schedules. Before Arcane 2.9 " +
    "there are none: suggest a cron job that makes the backup with the command " +
    '"arcane-mcp call".',
  ],
  report: "The backup's ID, size and files, any warning, and a suggested schedule and number of " +
    "backups to keep. Do not set the schedule.",
  guide: GUIDES.backUp,
};
