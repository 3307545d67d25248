/**
 * An action's arguments: the union of what its variants take, in the part of JSON Schema that
 * every client accepts.
 *
 * @module
 */

import { type Field, majorOf } from "../../../api/digest.ts";
import type { InputSchema, Schema, Variant } from "../../../catalog/action.ts";
import { argumentsIn } from "../../../catalog/request/template.ts";
import { placedArguments } from "../../../catalog/request/variant.ts";
import type { Entries, Entry } from "./entries.ts";
import { slotsOf } from "./slots.ts";
import type { Stage } from "./stages.ts";
import { unlessEmpty } from "./variants.ts";

/** The tools take these beside an action's own arguments. */
const TOOL_ARGUMENTS = ["fields", "confirm"];

export function inputSchemaOf(
  entry: Entry,
  stages: Stage[],
  variants: Variant[],
  parameters: Entries["parameters"],
): InputSchema {
  const slots = stages.map(slotsOf);
  variants.forEach(checkCollisions);
  const names = new Set([
    ...variants.flatMap(placedArguments),
    ...Object.keys(entry.arguments ?? {}),
  ]);
  // What Arcane 3 requires can't make a call that was valid on Arcane 2 invalid.
  const oldest = variants.filter(({ from }) => majorOf(from) === majorOf(variants[0].from));
  const isRequired = (name: string): boolean => (name !== "environmentId" && oldest.length > 0 &&
    oldest.every((variant, index) =>
      name === "file"
        ? argumentsIn(variant.body).includes(name)
        : slots[index].some((slot) => slot.argument === name && slot.required)
    ));
  const isOptional = (name: string): boolean =>
    name in { ...entry.defaults, ...entry.blanks } || (entry.optional ?? []).includes(name);
  const required = [...new Set([...entry.required ?? [], ...[...names].filter(isRequired)])]
    .filter((name) => !isOptional(name));

  const schemaOf = (name: string): Schema => {
    const fields = slots.flat().filter(({ argument }) => argument === name).flatMap(({ forms }) =>
      forms
    );
    const known = fields.map(publishable).reduce(union, {});
    // Shared help of another type is about another thing, as a list's `start` is not a switch.
    const types = new Set([known.type, parameters[name]?.type].filter(Boolean));
    const schema = amend(
      amend(known, types.size > 1 ? {} : parameters[name]),
      entry.arguments?.[name],
    );
    if (!schema.type) throw new Error(`argument ${name} has no type`);
    const isFixed = !entry.defaultsWhen?.some(({ defaults }) => name in defaults);
    return { ...schema, default: (isFixed && entry.defaults?.[name]) || undefined };
  };
  const last = (name: string): number =>
    name === "environmentId" ? 2 : required.includes(name) ? 0 : 1;
  const ordered = [...names].sort((a, b) => last(a) - last(b));
  return {
    type: "object",
    properties: Object.fromEntries(ordered.map((name) => [name, schemaOf(name)])),
    required: unlessEmpty(ordered.filter((name) => required.includes(name))),
  };
}

function checkCollisions(variant: Variant): void {
  const { body, ...rest } = variant;
  const names = [...placedArguments(rest), ...new Set(argumentsIn(body))];
  const taken = [...TOOL_ARGUMENTS];
  // A field named environmentId would be filled with the default environment, unasked.
  if (!variant.path.includes("{environmentId}")) taken.push("environmentId");
  for (const name of names) {
    if (taken.includes(name)) throw new Error(`argument ${name} collides: rename or omit it`);
    taken.push(name);
  }
}

function publishable(field: Field): Schema {
  const { type = "object", minimum, maximum, minLength, maxLength, minItems, required } = field;
  const rest = field.additionalProperties;
  return defined({
    type,
    // An empty value counts as absent, and some clients refuse a tool list that offers one.
    enum: field.enum?.filter((value) => value !== ""),
    minimum,
    maximum,
    minLength,
    maxLength,
    minItems,
    items: type === "array" ? publishable(field.items ?? {}) : undefined,
    properties: field.properties && mapValues(field.properties, publishable),
    required,
    additionalProperties: typeof rest === "object" ? !rest.type || publishable(rest) : rest,
  });
}

/** Accepts what either accepts. Where the types differ, the older one stays. */
function union(older: Schema, newer: Schema): Schema {
  if (!older.type) return newer;
  if (older.type !== newer.type) return older;
  const properties = { ...older.properties };
  for (const [name, schema] of Object.entries(newer.properties ?? {})) {
    properties[name] = union(properties[name] ?? {}, schema);
  }
  return defined({
    ...older,
    enum: older.enum && [...new Set([...older.enum, ...newer.enum ?? []])],
    items: older.items && union(older.items, newer.items!),
    properties: older.properties && properties,
    required: unlessEmpty(older.required?.filter((name) => newer.required?.includes(name)) ?? []),
  });
}

function amend(schema: Schema, change: Schema = {}): Schema {
  const { properties } = change;
  return defined({
    ...schema,
    ...change,
    properties: properties
      ? {
        ...schema.properties,
        ...mapValues(properties, (each, name) => amend(schema.properties?.[name] ?? {}, each)),
      }
      : schema.properties,
  });
}

function mapValues<A, B>(
  record: Record<string, A>,
  convert: (value: A, key: string) => B,
): Record<string, B> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, convert(value, key)]),
  );
}

function defined(schema: Schema): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
}
