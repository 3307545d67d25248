import type { Registry } from "../../pipeline/workflow.ts";

export const diagnosis: Registry = {
  "container.diagnose": async () => (await import("./diagnose_container.ts")).diagnoseContainer,
  "project.diagnose": async () => (await import("./diagnose_project.ts")).diagnoseProject,
};
