import type { Registry } from "../../pipeline/workflow.ts";

export const swarm: Registry = {
  "swarm_service.rollback": async () => (await import("./rollback.ts")).rollBackService,
  "swarm_stack.deploy": async () => (await import("./stack.ts")).saveStack,
  "swarm_stack.update": async () => (await import("./stack.ts")).saveStack,
};
