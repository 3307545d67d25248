import type { Registry } from "../../pipeline/workflow.ts";

export const prune: Registry = {
  "system.prune": async () => (await import("./prune.ts")).prune,
  "system.prune_preview": async () => (await import("./preview.ts")).previewPrune,
};
