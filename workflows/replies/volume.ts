import * as z from "zod";
import { count, flag, items, labels, source, text } from "./source.ts";

const volume = z.looseObject({
  name: text,
  driver: text,
  options: labels,
  labels,
  createdAt: text,
});

export type Volume = z.infer<typeof volume>;

export const VOLUME = source("volume.get", volume);
export const VOLUMES = source("volume.list", items(volume));
export const VOLUME_SIZES = source(
  "volume.sizes",
  items(z.looseObject({ name: text, size: count })),
);
export const VOLUME_FILES = source(
  "volume_file.list",
  items(z.looseObject({ name: text, isDirectory: flag, size: count })),
);
