import type { Schema } from "./action.ts";

/** Most actions take these, so they come after the ones that tell an action apart. */
const EVERYDAY = ["environmentId", "search", "limit", "start", "sort", "order"];

/** Parameters in few tokens: every required one, then optional ones for `room` characters. */
export function signature({ properties = {}, required = [] }: Schema, room: number): string {
  const parts = required.map((name) => name + typeOf(properties[name]));
  const optional = Object.keys(properties).filter((name) => !required.includes(name))
    .sort((a, b) => EVERYDAY.indexOf(a) - EVERYDAY.indexOf(b));
  for (const [index, name] of optional.entries()) {
    const part = `${name}?${typeOf(properties[name])}`;
    room -= part.length;
    if (room < 0) return [...parts, `+${optional.length - index} more`].join(", ");
    parts.push(part);
  }
  return parts.join(", ");
}

/** Empty for plain text, which most parameters are. */
function typeOf(schema: Schema, depth: number = 0): string {
  const type = typeName(schema, depth);
  return type === "string" ? "" : `:${type}`;
}

function typeName({ type, enum: values, items, properties }: Schema, depth: number): string {
  if (values) return values.join("|");
  if (type === "array") return `${typeName(items ?? {}, depth)}[]`;
  const fields = Object.entries(properties ?? {});
  if (depth > 0 || fields.length === 0 || fields.length > 4) return type ?? "any";
  return `{${fields.map(([name, field]) => name + typeOf(field, depth + 1)).join(", ")}}`;
}
