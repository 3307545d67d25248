/**
 * Makes a field of an instance's document fit to validate with. Its names and values are quoted in
 * our own messages, so each must be one short line.
 *
 * @module
 */

import * as z from "zod";
import type { Field } from "../../api/digest.ts";
import { oneLine } from "../../base/text.ts";
import type { Schema } from "../action.ts";

const word = z.string().max(200).refine((text) => text === oneLine(text));
const count = z.int().nonnegative();

const schema: z.ZodType<Schema> = z.lazy(() =>
  z.object({
    type: z.enum(["string", "integer", "number", "boolean", "array", "object"]),
    enum: z.array(z.union([word, z.number(), z.null()])).min(1)
      .transform((values) => values.filter((value) => value !== null)),
    minimum: z.number(),
    maximum: z.number(),
    minLength: count,
    maxLength: count,
    minItems: count,
    items: schema,
    properties: z.record(word, schema),
    required: z.array(word),
    additionalProperties: z.union([z.boolean(), schema]),
  }).partial()
);

/** Throws when a keyword has a value of the wrong kind. */
export function checkedSchema(field: Field): Schema {
  const { data, success } = schema.safeParse(field);
  if (!success) throw new Error("It is malformed.");
  // Drops the keywords that are undefined.
  return JSON.parse(JSON.stringify(data));
}
