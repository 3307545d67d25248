import type { Prompt } from "./prompt.ts";

export const cleanupDisk: Prompt = {
  name: "cleanup_disk",
  title: "Clean up disk space",
  description:
    "Measure what unused images, containers, volumes and networks take, and prune what " +
    "you approve",
  required: [],
  optional: [],
  needs: ["image.list"],
  goal: "Find what disk space can be freed, and free only what the user approves.",
  steps: [
    "Call `system.stats` for the disk's use.",
    "Call `system.prune_preview` with no modes: the names and sizes of all that a full " +
    "clean-up would take.",
    "Only if you have no preview, list the unused images with `image.list` {inUse: false, " +
    "limit: -1}.",
    "Show what each clean-up would remove, with every warning: stopped containers, " +
    "images, networks, build cache and, apart from the rest, volumes, whose data can't be " +
    "recovered. Mention that safe mode (ARCANE_MCP_SAFE_MODE) shows exactly what a prune " +
    "would send, before it is run for real.",
    {
      serves: "system.prune",
      text: "Ask which to run, and call `system.prune_preview` with only those modes, since " +
        "removing containers frees their images and volumes. The modes: containers {mode: " +
        "stopped}, images {mode: dangling or all}, networks {mode: unused}, buildCache {mode: " +
        "unused}.",
    },
    "Once the user has approved what it will take, call `system.prune` with exactly those " +
    "modes. Never add volumes: that can take Arcane's own backups too.",
    "Remove each volume that the user approves by name with `volume.delete` {volumeName}.",
  ],
  report: "What takes the space, what was removed and how much that freed, and what was kept " +
    "and why.",
};
