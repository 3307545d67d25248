/**
 * The least that a reply must hold for a workflow to read it. What is only detail gets its zero
 * value, so that a sparse reply still works and a foreign one fails by name.
 *
 * @module
 */

import { array, looseObject, string, type ZodRawShape, type ZodType } from "zod";
import { Failure } from "../base/failure.ts";

const record = looseObject({});
const text = string().catch("");
const listOf = (shape: ZodRawShape): ZodType => array(looseObject(shape));
const records = listOf({});

/** Any other reply is a record. */
const SHAPES: Record<string, ZodType> = {
  "activity.get": looseObject({ activity: record }),
  "container.get": looseObject({ state: record }),
  "container.list": listOf({
    id: text,
    imageId: text,
    names: array(string()).catch([]),
    status: text,
  }),
  "environment.list": listOf({ id: string() }),
  "image.list": listOf({ id: text }),
  "network.list": records,
  "project.list": records,
  "swarm_service.get": looseObject({ spec: record.catch({}) }),
  "swarm_service.list": listOf({ mode: text }),
  "swarm_service.tasks": records,
  "volume.list": records,
  "volume.sizes": records.nullable(),
  "volume_backup.files": array(string()).nullable(),
  "volume_backup.list": records,
  "volume_file.list": records.nullable(),
};

export function shaped(actionId: string, data: unknown): unknown {
  const parsed = (SHAPES[actionId] ?? record).safeParse(data);
  if (parsed.success) return parsed.data;
  throw new Failure(
    "unexpected_reply",
    `Arcane's answer to ${actionId} is not of the usual form. This version of it may not be supported.`,
  );
}
