import type { Registry } from "../../pipeline/workflow.ts";

export const logs: Registry = {
  "container.download_logs": async () => (await import("./logs.ts")).containerLogs,
  "container.logs": async () => (await import("./logs.ts")).containerLogs,
  "project.logs": async () => (await import("./logs.ts")).projectLogs,
  "swarm_service.logs": async () => (await import("./logs.ts")).swarmServiceLogs,
};
