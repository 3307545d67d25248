import * as z from "zod";
import { flag, items, maybeText, source, text } from "./source.ts";

const environment = z.looseObject({ id: z.string(), name: text, enabled: flag, status: text });

const engine = z.looseObject({
  apiVersion: maybeText,
  SystemTime: maybeText,
  arch: maybeText,
  Architecture: maybeText,
});

export type Environment = z.infer<typeof environment>;

export const ENVIRONMENTS = source("environment.list", items(environment));
export const ENGINE = source("system.info", engine);
