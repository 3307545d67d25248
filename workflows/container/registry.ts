import type { Registry } from "../../pipeline/workflow.ts";

export const container: Registry = {
  "container.create": async () => (await import("./create.ts")).createContainer,
  "container.delete": async () => (await import("./delete.ts")).deleteContainer,
  "container.edit": async () => (await import("./recreate.ts")).recreateContainer,
  "container.redeploy": async () => (await import("./recreate.ts")).recreateContainer,
  "updater.container_update": async () => (await import("./updater.ts")).runUpdater,
  "updater.run": async () => (await import("./updater.ts")).runUpdater,
  "container.kill": async () => (await import("./stop.ts")).killContainer,
  "container.pause": async () => (await import("./stop.ts")).cutOffContainer,
  "container.restart": async () => (await import("./start.ts")).startContainer,
  "container.start": async () => (await import("./start.ts")).startContainer,
  "container.start_all": async () => (await import("./start_many.ts")).startMany,
  "container.start_stopped": async () => (await import("./start_many.ts")).startMany,
  "container.stop": async () => (await import("./stop.ts")).stopContainer,
  "container.stop_all": async () => (await import("./stop.ts")).stopAll,
  "container.unpause": async () => (await import("./start.ts")).startContainer,
  "network.disconnect": async () => (await import("./stop.ts")).cutOffContainer,
};
