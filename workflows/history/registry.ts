import type { Registry } from "../../pipeline/workflow.ts";

export const history: Registry = {};
