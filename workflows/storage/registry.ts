import type { Registry } from "../../pipeline/workflow.ts";

export const storage: Registry = {};
