import * as z from "zod";
import { items, source, text } from "./source.ts";

export const SETTINGS = source(
  "settings.get",
  items(z.looseObject({ key: text, value: text }))
    .transform((all) => new Map(all.map(({ key, value }) => [key, value]))),
);

export const GLOBAL_VARIABLES = source(
  "template.get_variables",
  items(z.looseObject({ key: text, value: text })),
);
