/**
 * Reads the facts out of an OpenAPI document. Only the keywords named here are kept, so none of
 * Arcane's prose can reach the digest.
 *
 * @module
 */

import { isRecord, listOf } from "../base/json.ts";
import type { Field, Operation, Parameter, RequestBody } from "./digest.ts";

interface JsonSchema extends Omit<Field, "type" | "items" | "properties" | "additionalProperties"> {
  $ref?: string;
  type?: string | string[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: boolean | JsonSchema;
  readOnly?: boolean;
}

type Content = Record<string, { schema?: JsonSchema }>;

export interface OpenApiOperation {
  operationId?: unknown;
  summary?: unknown;
  description?: unknown;
  parameters?: {
    name: string;
    in: string;
    required?: boolean;
    explode?: boolean;
    schema?: JsonSchema;
  }[];
  requestBody?: { required?: boolean; content: Content };
  responses?: Record<string, { content?: Content }>;
  security?: object[];
}

export interface OpenApi {
  openapi: string;
  info: { version: string };
  paths: Record<string, Record<string, OpenApiOperation>>;
  components?: { schemas?: Record<string, JsonSchema> };
}

interface Reading {
  document: OpenApi;
  fieldsLeft: number;
}

const METHODS = ["get", "head", "post", "put", "patch", "delete"];
const LIMITS = ["minimum", "maximum", "minLength", "maxLength", "minItems"] as const;

/** References that are used again and again can make a small document expand without end. */
const MAX_FIELDS = 20_000;
const MAX_DEPTH = 30;

/** By route. The document may be anything, so what is not of the usual form is passed over. */
export function sourcesOf(document: OpenApi): Map<string, OpenApiOperation> {
  const sources = new Map<string, OpenApiOperation>();
  for (const [path, item] of Object.entries(document.paths)) {
    for (const method of METHODS.filter((name) => isRecord(item?.[name]))) {
      sources.set(`${method.toUpperCase()} ${path}`, item[method]);
    }
  }
  return sources;
}

export function operationsOf(document: OpenApi): Map<string, Operation> {
  return new Map(
    [...sourcesOf(document)].map(([route, source]) => [route, operationOf(document, source)]),
  );
}

/** Throws when the operation is malformed, too large or too deep. */
export function operationOf(document: OpenApi, source: OpenApiOperation): Operation {
  const reading = { document, fieldsLeft: MAX_FIELDS };
  const parameters = (place: string): Record<string, Parameter> | undefined => {
    const entries = (source.parameters ?? []).filter((each) => each.in === place).map((each) => {
      const parameter: Parameter = fieldOf(reading, each.schema ?? {});
      if (each.required) parameter.needed = true;
      if (parameter.type === "array" && each.explode !== false) parameter.repeats = true;
      return [each.name, parameter] as const;
    }).filter(([, parameter]) => place !== "path" || parameter.enum);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const isPublic = source.security?.every((scheme) => Object.keys(scheme).length === 0);
  return {
    public: isPublic || undefined,
    path: parameters("path"),
    query: parameters("query"),
    headers: parameters("header"),
    body: bodyOf(reading, source),
    reply: replyOf(document, source),
  };
}

function bodyOf(reading: Reading, { requestBody }: OpenApiOperation): RequestBody | undefined {
  if (!requestBody) return;
  const [[mediaType, { schema = {} }]] = Object.entries(requestBody.content);
  const format = mediaType.endsWith("json")
    ? "json"
    : mediaType.startsWith("multipart/")
    ? "multipart"
    : "binary";
  return { format, needed: requestBody.required || undefined, schema: fieldOf(reading, schema) };
}

function replyOf(document: OpenApi, source: OpenApiOperation): Operation["reply"] {
  const [status, response] = successOf(source) ?? [];
  if (status === "204") return "item";
  const schema = resolve(document, response?.content?.["application/json"]?.schema ?? {});
  if (schema.properties?.pagination) return "page";
  if (typeOf(resolve(document, schema.properties?.data ?? schema)) === "array") return "list";
  return typeOf(schema) === "object" ? "item" : "raw";
}

/** Whether its answer is documented to come without Arcane's envelope. */
export function answersBare(document: OpenApi, source: OpenApiOperation): boolean {
  const schema = successOf(source)?.[1].content?.["application/json"]?.schema;
  return schema !== undefined && !resolve(document, schema).properties?.success;
}

/** The media types of its successful answer. */
export function replyTypesOf(source: OpenApiOperation): string[] {
  return Object.keys(successOf(source)?.[1].content ?? {});
}

function successOf(
  { responses = {} }: OpenApiOperation,
): [string, { content?: Content }] | undefined {
  return Object.entries(responses).find(([code]) => code.startsWith("2"));
}

/** `within` holds the references being expanded, so that a schema that contains itself ends. */
function fieldOf(reading: Reading, reference: JsonSchema, within: string[] = []): Field {
  spend(reading, 1);
  if (within.length > MAX_DEPTH) throw new Error(`It is nested over ${MAX_DEPTH} deep.`);
  if (reference.$ref && within.includes(reference.$ref)) return { type: "object" };
  const schema = resolve(reading.document, reference);
  const inner = (child: JsonSchema): Field =>
    fieldOf(reading, child, [...within, reference.$ref ?? ""]);
  const all = Object.entries(schema.properties ?? {});
  const writable = new Map(all.filter(([, each]) => !each.readOnly));
  spend(reading, all.length - writable.size + listOf(schema.enum).length);
  spend(reading, Math.max(0, listOf(schema.required).length - all.length));
  const required = schema.required?.filter((name) => writable.has(name));
  const rest = schema.additionalProperties;
  return {
    type: typeOf(schema),
    nullable: schema.type?.includes("null") || undefined,
    enum: schema.enum,
    default: schema.default,
    ...Object.fromEntries(LIMITS.map((limit) => [limit, schema[limit]])),
    items: schema.items && inner(schema.items),
    properties: schema.properties &&
      Object.fromEntries([...writable].map(([name, each]) => [name, inner(each)])),
    required: required?.length ? required : undefined,
    additionalProperties: typeof rest === "object" ? inner(rest) : rest,
  };
}

function spend(reading: Reading, fields: number): void {
  reading.fieldsLeft -= fields;
  if (reading.fieldsLeft < 0) throw new Error(`It has over ${MAX_FIELDS} fields.`);
}

function typeOf(schema: JsonSchema): Field["type"] {
  return [schema.type].flat().find((type) => type !== "null") as Field["type"];
}

function resolve(document: OpenApi, schema: JsonSchema): JsonSchema {
  if (!schema.$ref) return schema;
  const target = document.components?.schemas?.[schema.$ref.split("/").at(-1)!];
  if (!target) throw new Error(`The document refers to ${schema.$ref}, which it does not define.`);
  return target;
}
