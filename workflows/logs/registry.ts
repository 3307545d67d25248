import type { Registry } from "../../pipeline/workflow.ts";

export const logs: Registry = {
  "container.download_logs": async () => (await import("./logs.ts")).downloadLog,
  "container.logs": async () => (await import("./logs.ts")).readLog,
  "project.logs": async () => (await import("./logs.ts")).readLog,
  "swarm_service.logs": async () => (await import("./logs.ts")).readLog,
};
