import type { Registry } from "../../pipeline/workflow.ts";

export const prune: Registry = {
  "image.prune": async () => (await import("./one_kind.ts")).pruneImages,
  "network.prune": async () => (await import("./one_kind.ts")).pruneNetworks,
  "volume.prune": async () => (await import("./one_kind.ts")).pruneVolumes,
  "system.prune": async () => (await import("./prune.ts")).prune,
  "system.prune_preview": async () => (await import("./preview.ts")).previewPrune,
};
