import type { Registry } from "../../pipeline/workflow.ts";

export const project: Registry = {
  "project.create": async () => (await import("./create.ts")).createProject,
  "project.update": async () => (await import("./update.ts")).updateProject,
  "template.update": async () => (await import("./env_guard.ts")).updateTemplate,
};
