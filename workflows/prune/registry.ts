import type { Registry } from "../../pipeline/workflow.ts";

export const prune: Registry = {
  "image.prune": async () => (await import("./one_kind.ts")).pruneImages,
  "job.run": async () => (await import("./jobs.ts")).runJob,
  "job_history.retry": async () => (await import("./jobs.ts")).runJob,
  "network.prune": async () => (await import("./one_kind.ts")).pruneNetworks,
  "volume.prune": async () => (await import("./one_kind.ts")).pruneVolumes,
  "system.prune": async () => (await import("./prune.ts")).prune,
  "system.prune_preview": async () => (await import("./preview.ts")).previewPrune,
};
