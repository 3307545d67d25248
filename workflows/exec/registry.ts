import type { Registry } from "../../pipeline/workflow.ts";

export const exec: Registry = {
  "container.exec": async () => (await import("./exec.ts")).planCommand,
};
