import * as z from "zod";
import { count, items, list, maybe, maybeCount, maybeText, source, text } from "./source.ts";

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
    TaskTemplate: maybe(
      z.looseObject({ ContainerSpec: maybe(z.looseObject({ Image: maybeText })) }),
    ),
    Mode: maybe(z.looseObject({ Replicated: maybe(z.looseObject({ Replicas: maybeCount })) })),
  }).catch({}),
  updateStatus: maybe(z.looseObject({ State: maybeText, Message: maybeText })),
});

const task = z.looseObject({ id: text, currentState: text, error: maybeText, createdAt: text });

export type ListedSwarmService = z.infer<typeof listed>;
export type SwarmService = z.infer<typeof service>;
export type SwarmTask = z.infer<typeof task>;

export const SWARM_SERVICES = source("swarm_service.list", items(listed));
export const SWARM_SERVICE = source("swarm_service.get", service);
export const SWARM_TASKS = source("swarm_service.tasks", items(task));
