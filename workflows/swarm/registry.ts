import type { Registry } from "../../pipeline/workflow.ts";

export const swarm: Registry = {
  "swarm.leave": async () => (await import("./removals.ts")).leaveSwarm,
  "swarm_node.update": async () => (await import("./node.ts")).updateNode,
  "swarm_stack.delete": async () => (await import("./removals.ts")).deleteStack,
  "swarm_service.create": async () => (await import("./service.ts")).createService,
  "swarm_service.scale": async () => (await import("./service.ts")).changeService,
  "swarm_service.update": async () => (await import("./service.ts")).changeService,
  "swarm_stack.up": async () => (await import("./stack.ts")).bringStackUp,
  "swarm_service.rollback": async () => (await import("./rollback.ts")).rollBackService,
  "swarm_stack.deploy": async () => (await import("./stack.ts")).saveStack,
  "swarm_stack.update": async () => (await import("./stack.ts")).saveStack,
};
