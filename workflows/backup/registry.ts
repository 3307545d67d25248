import type { Registry } from "../../pipeline/workflow.ts";

export const backup: Registry = {
  "volume_backup.create": async () => (await import("./create_backup.ts")).createBackup,
  "volume_backup.restore": async () => (await import("./restore_backup.ts")).restoreBackup,
};
