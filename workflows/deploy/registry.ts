import type { Registry } from "../../pipeline/workflow.ts";

export const deploy: Registry = {
  "gitops_sync.create": async () => (await import("./git_sync.ts")).createSyncs,
  "gitops_sync.import": async () => (await import("./git_sync.ts")).createSyncs,
  "gitops_sync.run": async () => (await import("./git_sync.ts")).runSync,
  "project.destroy": async () => (await import("./destroy.ts")).destroyProject,
  "project.down": async () => (await import("./down.ts")).downProject,
  "project.plan": async () => (await import("./plan.ts")).planProject,
  "project.redeploy": async () => (await import("./deploy.ts")).redeployProject,
  "project.restart": async () => (await import("./restart.ts")).restartProject,
  "project.up": async () => (await import("./deploy.ts")).upProject,
  "project.update_services": async () => (await import("./deploy.ts")).updateServices,
};
