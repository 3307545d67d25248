import type { Registry } from "../../pipeline/workflow.ts";

export const storage: Registry = {
  "image.delete": async () => (await import("./images.ts")).deleteImage,
  "network.create": async () => (await import("./networks.ts")).createNetwork,
  "network.delete": async () => (await import("./networks.ts")).deleteNetwork,
  "port.list": async () => (await import("./ports.ts")).listPorts,
  "volume.create": async () => (await import("./volumes.ts")).createVolume,
  "volume.delete": async () => (await import("./volumes.ts")).deleteVolume,
  "volume.usage": async () => (await import("./volumes.ts")).volumeUsage,
};
