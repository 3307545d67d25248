import type { Registry } from "../../pipeline/workflow.ts";

export const fleet: Registry = {
  "fleet.overview": async () => (await import("./overview.ts")).overviewFleet,
};
