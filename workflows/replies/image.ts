import * as z from "zod";
import { count, items, list, source, text } from "./source.ts";

const image = z.looseObject({
  id: text,
  repoTags: list(z.string()),
  repoDigests: list(z.string()),
  /** Seconds since 1970. */
  created: count,
  size: count,
});

export type Image = z.infer<typeof image>;

export const IMAGES = source("image.list", items(image));
