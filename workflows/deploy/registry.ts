import type { Registry } from "../../pipeline/workflow.ts";

export const deploy: Registry = {
  "project.redeploy": async () => (await import("./redeploy.ts")).redeployProject,
  "project.restart": async () => (await import("./start.ts")).startProject,
  "project.up": async () => (await import("./start.ts")).startProject,
};
