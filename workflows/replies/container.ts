import * as z from "zod";
import { updateInfo } from "./image.ts";
import {
  count,
  flag,
  items,
  labels,
  list,
  maybe,
  maybeCount,
  maybeText,
  source,
  text,
} from "./source.ts";

const texts = list(z.string());

const mount = z.looseObject({
  type: text,
  name: maybeText,
  source: maybeText,
  destination: text,
  /** Arcane leaves it out for a read-only mount. */
  rw: flag,
});

const port = z.looseObject({
  ip: maybeText,
  privatePort: count,
  publicPort: maybeCount,
  type: text,
});

const endpoint = z.looseObject({
  networkId: maybeText,
  ipAddress: maybeText,
  aliases: texts,
  dnsNames: texts,
});

/** What a list and an inspection both give. A list's `hostConfig` has only `networkMode`. */
const shared = z.looseObject({
  id: text,
  image: text,
  imageId: text,
  labels,
  mounts: list(mount),
  ports: list(port),
  networkSettings: maybe(z.looseObject({ networks: maybe(z.record(z.string(), endpoint)) })),
  hostConfig: maybe(z.looseObject({
    networkMode: maybeText,
    restartPolicy: maybeText,
    privileged: flag,
    autoRemove: flag,
    memory: maybeCount,
  })),
  /** Arcane sets it on its own container. */
  redeployDisabled: flag,
});

const listed = shared.extend({
  names: texts,
  command: text,
  /** Seconds since 1970. */
  created: count,
  state: text,
  /** Docker's words, such as `Up 5 seconds (unhealthy)`: all that a list tells of health. */
  status: text,
  updateInfo,
});

const inspected = shared.extend({
  name: text,
  created: text,
  state: z.looseObject({
    status: text,
    exitCode: maybeCount,
    startedAt: maybeText,
    finishedAt: maybeText,
    health: maybe(z.looseObject({
      status: text,
      failingStreak: maybeCount,
      log: list(z.looseObject({ output: maybeText, exitCode: maybeCount })),
    })),
  }),
  config: maybe(z.looseObject({
    env: texts,
    cmd: texts,
    entrypoint: texts,
    user: maybeText,
    workingDir: maybeText,
    /** Its times are in nanoseconds. */
    healthcheck: maybe(
      z.looseObject({ test: texts, interval: maybeCount, startPeriod: maybeCount }),
    ),
  })),
});

export type Mount = z.infer<typeof mount>;
export type ListedContainer = z.infer<typeof listed>;
export type Container = z.infer<typeof inspected>;

/** Later versions of Arcane let an admin hide a container from the list. It still runs. */
export const CONTAINERS = source("container.list", items(listed), { includeHidden: true });
export const CONTAINER = source("container.get", inspected);
