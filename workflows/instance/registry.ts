import type { Registry } from "../../pipeline/workflow.ts";

export const instance: Registry = {
  "api.operations": async () => (await import("./operations.ts")).listOperations,
};
