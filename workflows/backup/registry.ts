import type { Registry, Workflow } from "../../pipeline/workflow.ts";

const onExistingVolume = async (): Promise<Workflow> =>
  (await import("./volume_files.ts")).onExistingVolume;

export const backup: Registry = {
  "project.backup": async () => (await import("./project_backup.ts")).backUpProject,
  "project.move": async () => (await import("../move/plan.ts")).planMove,
  "project.restore": async () => (await import("./project_restore.ts")).restoreProject,
  "system.convert_run_command": async () =>
    (await import("../convert/convert.ts")).convertRunCommand,
  "volume_backup.create": async () => (await import("./create_backup.ts")).createBackup,
  "volume_backup.list": async () => (await import("./list_backups.ts")).listMarked,
  "volume_backup.restore": async () => (await import("./restore_backup.ts")).restoreBackup,
  "volume_backup.restore_files": async () => (await import("./restore_files.ts")).restoreFiles,
  "volume_backup.set_policies": onExistingVolume,
  "volume_backup.upload": async () => (await import("./upload_backup.ts")).uploadBackup,
  "volume_file.change": onExistingVolume,
  "volume_file.create_folder": onExistingVolume,
  "volume_file.delete": async () => (await import("./volume_files.ts")).deleteFile,
  "volume_file.upload": onExistingVolume,
};
