import * as z from "zod";
import {
  count,
  items,
  labels,
  list,
  maybe,
  maybeCount,
  maybeText,
  source,
  text,
} from "./source.ts";

const listed = z.looseObject({
  id: text,
  name: text,
  mode: text,
  replicas: count,
  runningReplicas: count,
  networks: list(z.string()),
});

const service = z.looseObject({
  id: text,
  spec: z.looseObject({
    Name: maybeText,
    TaskTemplate: maybe(
      z.looseObject({ ContainerSpec: maybe(z.looseObject({ Image: maybeText })) }),
    ),
    Mode: maybe(z.looseObject({ Replicated: maybe(z.looseObject({ Replicas: maybeCount })) })),
  }).catch({}),
  updateStatus: maybe(z.looseObject({ State: maybeText, Message: maybeText })),
});

const task = z.looseObject({
  id: text,
  serviceId: text,
  serviceName: text,
  desiredState: text,
  currentState: text,
  error: maybeText,
  createdAt: text,
});

const node = z.looseObject({
  id: text,
  hostname: text,
  role: text,
  availability: text,
  status: text,
  labels,
});

/** A secret or a config. */
const stored = z.looseObject({ spec: z.looseObject({ Name: text, Labels: labels }) });

const stackSource = z.looseObject({
  composeContent: text,
  envContent: text,
  overrideContent: text,
  /** Their content is in base64. */
  files: list(z.object({ relativePath: text, content: text })),
});

export type ListedSwarmService = z.infer<typeof listed>;
export type SwarmService = z.infer<typeof service>;
export type SwarmTask = z.infer<typeof task>;

export const SWARM_SERVICES = source("swarm_service.list", items(listed));
export const SWARM_SERVICE = source("swarm_service.get", service);
export const SWARM_TASKS = source("swarm_service.tasks", items(task));
export const SWARM_LOG = source("swarm_service.logs", z.looseObject({ lines: list(z.string()) }));
export const STACK_SERVICES = source("swarm_stack.services", items(listed));
export const STACK_TASKS = source("swarm_stack.tasks", items(task));
export const STACK_SOURCE = source("swarm_stack.source", stackSource);
export const SWARM_NODES = source("swarm_node.list", items(node));
export const NODE_TASKS = source("swarm_node.tasks", items(task));
export const SWARM_SECRETS = source("swarm_secret.list", items(stored));
export const SWARM_CONFIGS = source("swarm_config.list", items(stored));
