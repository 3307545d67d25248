/**
 * The parts from which the shapes of Arcane's replies are made. Go leaves out zero values and writes
 * an empty list as `null`, so a detail that is missing gets its zero value, or none. Only a reply of
 * another kind altogether fails. Fields that a shape does not name are kept.
 *
 * @module
 */

import * as z from "zod";
import type { ActionId } from "../../base/names.ts";
import type { Args } from "../../catalog/action.ts";

/** A read, and the shape of its answer. */
export interface Source<T> {
  action: ActionId;
  shape: z.ZodType<T>;
  /** Sent unless the reader gives others. */
  args?: Args;
}

export function source<T>(action: ActionId, shape: z.ZodType<T>, args?: Args): Source<T> {
  return { action, shape, args };
}

export const text = z.string().catch("");
export const count = z.number().catch(0);
export const flag = z.boolean().catch(false);

export function maybe<T>(
  shape: z.ZodType<T>,
): z.ZodOptional<z.ZodCatch<z.ZodOptional<z.ZodType<T>>>> {
  return shape.optional().catch(undefined).optional();
}

/** A list inside a reply. */
export function list<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item).catch([]);
}

/** A reply that is a list. */
export function items<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item).nullish().transform((all) => all ?? []);
}

export const maybeText = maybe(z.string());
export const maybeCount = maybe(z.number());
export const labels = maybe(z.record(z.string(), z.string()));
