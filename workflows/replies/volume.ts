import * as z from "zod";
import { count, items, labels, source, text } from "./source.ts";

const volume = z.looseObject({ name: text, driver: text, options: labels, labels });

export type Volume = z.infer<typeof volume>;

export const VOLUMES = source("volume.list", items(volume));
export const VOLUME_SIZES = source(
  "volume.sizes",
  items(z.looseObject({ name: text, size: count })),
);
export const VOLUME_FILES = source("volume_file.list", items(z.looseObject({ name: text })));
