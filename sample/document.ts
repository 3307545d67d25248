/** An OpenAPI document of the sample, unrecorded: made from the digest's facts, with no prose. */

import type { Operation, Parameter } from "../api/digest.ts";
import { tableOf } from "./routes.ts";
import { markUnrecorded } from "./unrecorded.ts";

export function documentAt(version: string): Response {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const [route, operation] of tableOf(version)) {
    const [method, path] = route.split(" ");
    const operationId = route.toLowerCase().match(/\w+/g)!.join("-");
    (paths[path] ??= {})[method.toLowerCase()] = { operationId, ...described(operation) };
  }
  return markUnrecorded(Response.json({ openapi: "3.1.0", info: { version }, paths }));
}

function described({ query = {}, body, reply }: Operation): object {
  const parameter = ([name, { needed, ...schema }]: [string, Parameter]) => ({
    name,
    in: "query",
    required: needed,
    schema,
  });
  const types = {
    json: "application/json",
    multipart: "multipart/form-data",
    binary: "application/octet-stream",
  };
  const properties = { success: {}, ...reply === "page" && { pagination: {} } };
  const content = reply === "raw"
    ? undefined
    : { "application/json": { schema: { type: "object", properties } } };
  return {
    parameters: Object.entries(query).map(parameter),
    requestBody: body &&
      { required: body.needed, content: { [types[body.format]]: { schema: body.schema } } },
    responses: { 200: { content } },
  };
}
