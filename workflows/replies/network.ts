import * as z from "zod";
import { flag, items, labels, source, text } from "./source.ts";

const network = z.looseObject({
  id: text,
  name: text,
  driver: text,
  scope: text,
  created: text,
  isDefault: flag,
  labels,
});

export type Network = z.infer<typeof network>;

export const NETWORKS = source("network.list", items(network));
