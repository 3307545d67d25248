import type { Registry } from "../../pipeline/workflow.ts";

export const edit: Registry = {
  "project.edit_compose": async () => (await import("./project_file.ts")).editCompose,
  "project.set_env": async () => (await import("./env.ts")).setEnv,
  "project.unset_env": async () => (await import("./env.ts")).unsetEnv,
  "project_file.edit": async () => (await import("./project_file.ts")).editProjectFile,
  "volume_file.edit": async () => (await import("./volume_file.ts")).editVolumeFile,
  "volume_file.write": async () => (await import("./volume_file.ts")).writeVolumeFile,
};
