import * as z from "zod";
import { count, flag, items, labels, list, maybe, source, text } from "./source.ts";

/** What Arcane's last check of the registry found. */
export const updateInfo = maybe(z.looseObject({
  hasUpdate: flag,
  currentDigest: text,
  latestDigest: text,
  checkTime: text,
  error: text,
}));

const inspected = z.looseObject({
  id: text,
  repoTags: list(z.string()),
  repoDigests: list(z.string()),
  architecture: text,
  os: text,
  config: maybe(z.looseObject({
    env: list(z.string()),
    cmd: list(z.string()),
    exposedPorts: maybe(z.looseObject({})),
    volumes: maybe(z.looseObject({})),
  })),
});

const image = z.looseObject({
  id: text,
  repoTags: list(z.string()),
  repoDigests: list(z.string()),
  /** Seconds since 1970. */
  created: count,
  size: count,
  labels,
  updateInfo,
});

export type InspectedImage = z.infer<typeof inspected>;
export type Image = z.infer<typeof image>;

export const IMAGE = source("image.get", inspected);
export const IMAGES = source("image.list", items(image));
