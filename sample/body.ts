/**
 * Reads a request's body and refuses what the digest does not allow, in Arcane's words. Like
 * Arcane's, a refusal echoes the values that it was sent.
 *
 * @module
 */

import type { Field, Operation } from "../api/digest.ts";
import { fail, Problem } from "./answers.ts";
import type { Data } from "./world.ts";

export async function readBody(request: Request, { body, unverified }: Operation): Promise<Data> {
  if (body?.format === "multipart") return await readParts(request);
  const text = await request.text();
  if (body?.format === "binary" || !(body || unverified)) return {};
  if (text === "") return body?.needed ? fail(400, "request body is required") : {};
  const value = parse(text);
  const errors = body && !unverified ? faults(body.schema, value, "body") : [];
  if (errors.length > 0) throw new Problem(422, "validation failed", errors);
  return value;
}

function parse(text: string): Data {
  try {
    return JSON.parse(text);
  } catch {
    throw new Problem(400, "validation failed", [{
      message: "invalid JSON",
      location: "body",
      value: text,
    }]);
  }
}

/** Text parts hold JSON. The files' texts are in `uploads`. */
async function readParts(request: Request): Promise<Data> {
  const form = await request.formData().catch(() => fail(422, "cannot read multipart form"));
  const texts = [...form].filter((part): part is [string, string] => typeof part[1] === "string");
  const files = [...form.values()].filter((part) => typeof part !== "string");
  const uploads = await Promise.all(files.map((file) => file.text()));
  return { ...Object.fromEntries(texts.map(([name, text]) => [name, parse(text)])), uploads };
}

function faults(field: Field, value: unknown, location: string): Data[] {
  const fault = (message: string, at = location) => ({ message, location: at, value });
  if (!field.type || (value === null && field.nullable)) return [];
  if (!hasType(value, field.type)) return [fault(`expected ${field.type}`)];
  if (field.enum && !field.enum.includes(value as string)) {
    return [fault(`expected value to be one of "${field.enum.join(", ")}"`)];
  }
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => faults(field.items ?? {}, item, `${location}[${index}]`));
  }
  if (field.type !== "object") return [];

  const { properties = {}, required = [], additionalProperties: others = !field.properties } =
    field;
  const missing = required.filter((name) => !Object.hasOwn(value as Data, name));
  return [
    ...missing.map((name) => fault(`expected required property ${name} to be present`)),
    ...Object.entries(value as Data).flatMap(([name, inner]) => {
      const schema = Object.hasOwn(properties, name) ? properties[name] : others;
      if (schema === false) return [fault("unexpected property", `${location}.${name}`)];
      return schema === true ? [] : faults(schema, inner, `${location}.${name}`);
    }),
  ];
}

function hasType(value: unknown, type: Field["type"]): boolean {
  if (type === "integer") return Number.isInteger(value);
  const actual = Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
  return actual === type;
}
