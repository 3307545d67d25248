import type { Registry } from "../../pipeline/workflow.ts";

export const activity: Registry = {
  "activity.cancel": async () => (await import("./jobs.ts")).cancelActivity,
  "activity.get": async () => (await import("./jobs.ts")).getActivity,
  "activity.wait": async () => (await import("./wait.ts")).waitForActivity,
};
