import type { Registry } from "../../pipeline/workflow.ts";

export const fleet: Registry = {
  "fleet.overview": async () => (await import("./overview/overview.ts")).overviewFleet,
  "fleet.top": async () => (await import("./top.ts")).rankFleet,
  "fleet.find": async () => (await import("./find/find.ts")).findInFleet,
  "fleet.logs": async () => (await import("./logs.ts")).searchFleetLogs,
  "fleet.timeline": async () => (await import("./timeline/timeline.ts")).listFleetTimeline,
  "fleet.audit": async () => (await import("./audit/audit.ts")).auditFleet,
  "fleet.backups": async () => (await import("./backups.ts")).listFleetBackups,
};
