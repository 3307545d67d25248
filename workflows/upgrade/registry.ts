import type { Registry } from "../../pipeline/workflow.ts";

export const upgrade: Registry = {
  "fleet.check_updates": async () => (await import("./updates.ts")).checkUpdates,
  "fleet.updates": async () => (await import("./updates.ts")).listUpdates,
  "fleet.upgrade": async () => (await import("./fleet.ts")).upgradeFleet,
  "project.upgrade": async () => (await import("./project.ts")).upgradeProject,
};
