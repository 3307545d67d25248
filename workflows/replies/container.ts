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

const mount = z.looseObject({
  type: text,
  name: maybeText,
  source: maybeText,
  destination: text,
});

const listed = z.looseObject({
  id: text,
  names: list(z.string()),
  image: text,
  imageId: text,
  /** Seconds since 1970. */
  created: count,
  state: text,
  /** Docker's words, such as `Up 5 seconds (unhealthy)`: all that a list tells of health. */
  status: text,
  labels,
  mounts: list(mount),
  networkSettings: maybe(z.looseObject({ networks: maybe(z.looseObject({})) })),
});

const inspected = z.looseObject({
  id: text,
  name: text,
  image: text,
  state: z.looseObject({
    status: text,
    exitCode: maybeCount,
    startedAt: maybeText,
    finishedAt: maybeText,
    health: maybe(z.looseObject({
      status: text,
      failingStreak: maybeCount,
      log: list(z.looseObject({ output: maybeText })),
    })),
  }),
  config: maybe(z.looseObject({ healthcheck: maybe(z.looseObject({ test: list(z.string()) })) })),
  hostConfig: maybe(z.looseObject({ restartPolicy: maybeText })),
  labels,
  mounts: list(mount),
});

export type ListedContainer = z.infer<typeof listed>;
export type Container = z.infer<typeof inspected>;

/** Later versions of Arcane let an admin hide a container from the list. It still runs. */
export const CONTAINERS = source("container.list", items(listed), { includeHidden: true });
export const CONTAINER = source("container.get", inspected);
