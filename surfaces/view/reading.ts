/** Turns the dispatcher's results, which are already masked, into parts of the page. @module */

import * as z from "zod";
import { fieldsOf, listOf, textOf } from "../../base/json.ts";
import type { Args } from "../../catalog/action.ts";
import type { Result } from "../../results/result.ts";
import type { Part, Target } from "./part.ts";

export interface Read {
  action: string;
  params: Args;
  fields?: string[];
}

export type Reader = (read: Read) => Promise<Result>;

export interface PartSource<Data> {
  /** Without this action on offer, the page leaves the part out. */
  needs: string;
  /** `lead` gives the result of the view's first read. */
  load(target: Target, read: Reader, lead: () => Promise<Result>): Promise<Part<Data>>;
}

export type PartSources<Data> = { [Name in keyof Data]: PartSource<Data[Name]> };

export interface ViewSource {
  /** The part whose result is also the model's answer. Without it there is no page. */
  lead: { name: string; shape: z.ZodType; read(target: Target): Read };
  parts: Record<string, PartSource<unknown>>;
}

export const maybeText = z.string().optional().catch(undefined);
export const maybeNumber = z.number().optional().catch(undefined);
/** One text or several. */
export const texts = z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([]);

export function listed<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.array(item).nullish().transform((items) => items ?? []);
}

export function partOf<Data>(shape: z.ZodType<Data>, { structured, isError }: Result): Part<Data> {
  if (isError) return { state: "failed", message: String(fieldsOf(structured.error).message) };
  if (structured.running) return { state: "failed", message: "Arcane did not answer in time." };
  const parsed = shape.safeParse(structured.items ?? structured.data);
  if (!parsed.success) return { state: "failed", message: "Arcane's answer could not be read." };
  const notes = listOf(structured.warnings).map(String);
  if (/did not fit|Cut to fit/.test(textOf(structured.omitted) ?? "")) {
    notes.push("There is more than fits here.");
  }
  return { state: "ready", data: parsed.data, notes };
}

/** A part that is one read. */
export function oneRead<Data>(
  action: string,
  shape: z.ZodType<Data>,
  paramsFor: (target: Target) => Args,
  fields?: string[],
): PartSource<Data> {
  return {
    needs: action,
    load: async (target, read) =>
      partOf(shape, await read({ action, params: paramsFor(target), fields })),
  };
}
