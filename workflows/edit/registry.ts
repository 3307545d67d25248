import type { Registry } from "../../pipeline/workflow.ts";

export const edit: Registry = {
  "project.edit_compose": async () => (await import("./edit_compose.ts")).editCompose,
  "project.set_env": async () => (await import("./env.ts")).setEnv,
  "project.unset_env": async () => (await import("./env.ts")).unsetEnv,
};
