/**
 * Reads the facts out of an OpenAPI document. Only the keywords named here are kept, so none of
 * Arcane's prose can reach the digest.
 *
 * @module
 */

import type { Field, Operation, Parameter, RequestBody } from "../../../api/digest.ts";

interface JsonSchema extends Omit<Field, "type" | "items" | "properties" | "additionalProperties"> {
  $ref?: string;
  type?: string | string[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: boolean | JsonSchema;
  readOnly?: boolean;
  "x-since"?: string;
}

type Content = Record<string, { schema?: JsonSchema }>;

interface OpenApiOperation {
  parameters?: {
    name: string;
    in: string;
    required?: boolean;
    explode?: boolean;
    schema?: JsonSchema;
    "x-since"?: string;
  }[];
  requestBody?: { required?: boolean; content: Content };
  responses?: Record<string, { content?: Content }>;
  security?: object[];
  "x-since"?: string;
}

export interface OpenApi {
  openapi: string;
  info: { version: string };
  paths: Record<string, Record<string, OpenApiOperation>>;
  components?: { schemas?: Record<string, JsonSchema> };
}

const METHODS = ["get", "head", "post", "put", "patch", "delete"];
const LIMITS = ["minimum", "maximum", "minLength", "maxLength", "minItems"] as const;

/** A hand-written list of additions dates its operations. A server's own document does not. */
export function isOverlay(document: OpenApi): boolean {
  return Object.values(document.paths).flatMap(Object.values).some((each) => each["x-since"]);
}

export function layOver(base: OpenApi, overlay: OpenApi): OpenApi {
  const paths = { ...base.paths };
  for (const [path, item] of Object.entries(overlay.paths)) {
    paths[path] = { ...paths[path], ...item };
  }
  const schemas = { ...base.components?.schemas, ...overlay.components?.schemas };
  return { ...overlay, paths, components: { schemas } };
}

export function operationsOf(document: OpenApi): Map<string, Operation> {
  const operations = new Map<string, Operation>();
  for (const [path, item] of Object.entries(document.paths)) {
    for (const method of METHODS.filter((name) => item[name])) {
      operations.set(`${method.toUpperCase()} ${path}`, operationOf(document, item[method]));
    }
  }
  return operations;
}

function operationOf(document: OpenApi, source: OpenApiOperation): Operation {
  const parameters = (place: string): Record<string, Parameter> | undefined => {
    const entries = (source.parameters ?? []).filter((each) => each.in === place).map((each) => {
      const field = fieldOf(document, each.schema ?? {});
      const parameter: Parameter = { ...field, since: each["x-since"] ?? field.since };
      if (each.required) parameter.needed = true;
      if (field.type === "array" && each.explode !== false) parameter.repeats = true;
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
    body: bodyOf(document, source),
    reply: replyOf(document, source),
  };
}

function bodyOf(document: OpenApi, { requestBody }: OpenApiOperation): RequestBody | undefined {
  if (!requestBody) return;
  const [[mediaType, { schema = {} }]] = Object.entries(requestBody.content);
  const format = mediaType.endsWith("json")
    ? "json"
    : mediaType.startsWith("multipart/")
    ? "multipart"
    : "binary";
  return { format, needed: requestBody.required || undefined, schema: fieldOf(document, schema) };
}

function replyOf(document: OpenApi, { responses = {} }: OpenApiOperation): Operation["reply"] {
  const [status, response] = Object.entries(responses).find(([code]) => code.startsWith("2")) ?? [];
  if (status === "204") return "item";
  const schema = resolve(document, response?.content?.["application/json"]?.schema ?? {});
  if (schema.properties?.pagination) return "page";
  if (typeOf(resolve(document, schema.properties?.data ?? schema)) === "array") return "list";
  return typeOf(schema) === "object" ? "item" : "raw";
}

/** `within` holds the references being expanded, so that a schema that contains itself ends. */
function fieldOf(document: OpenApi, reference: JsonSchema, within: string[] = []): Field {
  if (reference.$ref && within.includes(reference.$ref)) return { type: "object" };
  const schema = resolve(document, reference);
  const inner = (child: JsonSchema): Field =>
    fieldOf(document, child, reference.$ref ? [...within, reference.$ref] : within);
  const writable = Object.entries(schema.properties ?? {}).filter(([, each]) => !each.readOnly);
  const required = schema.required?.filter((name) => writable.some(([key]) => key === name));
  const rest = schema.additionalProperties;
  return {
    type: typeOf(schema),
    nullable: schema.type?.includes("null") || undefined,
    enum: schema.enum,
    default: schema.default,
    ...Object.fromEntries(LIMITS.map((limit) => [limit, schema[limit]])),
    items: schema.items && inner(schema.items),
    properties: schema.properties &&
      Object.fromEntries(writable.map(([name, each]) => [name, inner(each)])),
    required: required?.length ? required : undefined,
    additionalProperties: typeof rest === "object" ? inner(rest) : rest,
    since: reference["x-since"],
  };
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
