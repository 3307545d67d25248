/**
 * Writes an operation of an instance's document as an action, so that it is validated and sent by
 * the code that serves the catalog's own. What that code can't send is refused by name.
 *
 * @module
 */

import { isRowLabel, type Operation, type Parameter } from "../../api/digest.ts";
import {
  answersBare,
  type OpenApi,
  type OpenApiOperation,
  operationOf,
  replyTypesOf,
} from "../../api/openapi.ts";
import { Refusal } from "../../base/failure.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { Action, InputSchema, Template, Variant } from "../action.ts";
import { argumentsInPath, ENVIRONMENT_ROOT } from "../request/path.ts";
import type { InstanceOperation } from "./operations.ts";
import { checkedSchema } from "./schema.ts";

const PLAIN_ROUTE = /^[A-Z]+ (\/(\w[\w.~:-]*|\.\w[\w.-]*|\{\w+\}))+$/;
const PLAIN_NAME = /^\w[\w.[\]-]{0,79}$/;
const PAGING_KEYS = ["start", "limit", "includeTotal"];
const PAGING: Fields = {
  start: { type: "integer", minimum: 0 },
  limit: { type: "integer", minimum: -1 },
};

type Fields = Record<string, Parameter>;

export function adopt(document: OpenApi, operation: InstanceOperation): Action {
  try {
    return actionOf(document, operation);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const why = error instanceof TypeError ? "It is malformed." : (error as Error).message;
    throw unsupported(operation, `its description can't be read. ${clip(oneLine(why), 200)}`);
  }
}

function actionOf(document: OpenApi, given: InstanceOperation): Action {
  const { id, route, source } = given;
  const operation = operationOf(document, source);
  const obstacle = obstacleIn(route, source, operation);
  if (obstacle) throw unsupported(given, `${obstacle}.`);

  const [method, template] = route.split(" ");
  const path = template.replace(ENVIRONMENT_ROOT, "$1{environmentId}");
  const pathArguments = argumentsInPath(path);
  const inPath: Fields = Object.fromEntries(pathArguments.map((name) => [
    name,
    { type: "string", enum: operation.path?.[name]?.enum, needed: true },
  ]));
  const isRead = method === "GET" || method === "HEAD";
  const paging = isRead ? pagingOf(operation) : undefined;
  const inQuery = Object.fromEntries(
    Object.entries(operation.query ?? {})
      .filter(([name]) => !(paging && PAGING_KEYS.includes(name)) && !pathArguments.includes(name)),
  );
  const parameters = { ...inPath, ...inQuery, ...paging && PAGING };
  if (!Object.keys(parameters).every(isPlainName) || operation.body && "body" in parameters) {
    throw unsupported(given, "a parameter's name can't be used as an argument.");
  }
  const body = bodyOf(operation, parameters);
  const variant: Variant = {
    from: "0.0.0",
    before: "999.0.0",
    method,
    path,
    query: {
      ...templateOf(inQuery),
      ...paging && operation.query?.includeTotal && { includeTotal: true },
    },
    repeats: Object.values(inQuery).some(({ repeats }) => repeats) || undefined,
    body: body && { kind: "json", value: body.template },
    optionalBody: !operation.body?.needed || undefined,
    reply: operation.reply === "raw" && !isRead ? "progress" : "json",
    paging,
    facts: isRead ? undefined : {
      inSteps: true,
      mayOnlyStart: true,
      bareReply: answersBare(document, source) || undefined,
    },
  };
  return {
    id: "api.call",
    operationId: id,
    title: id,
    kind: isRead ? "read" : "destructive",
    inputSchema: inputSchemaOf({ ...parameters, ...body?.fields }),
    pathArguments,
    // Nothing says that Arcane takes an empty text for an absent one.
    keepEmpty: Object.keys(body?.fields ?? {}),
    variants: [variant],
    since: variant.from,
    lock: isRead ? "none" : lockOf(pathArguments),
  };
}

function obstacleIn(
  route: string,
  source: OpenApiOperation,
  { body, reply }: Operation,
): string | undefined {
  if (!PLAIN_ROUTE.test(route)) return "its path is not of the usual form";
  if (/\/ws(\/|$)/.test(route) || source.responses?.[101]) return "it is a WebSocket";
  if (body && (body.format !== "json" || body.schema.required?.includes("uploadId"))) {
    return "it is an upload";
  }
  const types = replyTypesOf(source);
  const isGet = route.startsWith("GET ");
  const isStream = (type: string): boolean => /event-stream|ndjson|json-?(stream|l|seq)/.test(type);
  if (types.some((type) => type.includes("event-stream")) || isGet && types.some(isStream)) {
    return "it is a live feed";
  }
  if (types.length > 0 && !types.some((type) => type.includes("json"))) return "it is a download";
  if (isGet && reply === "raw") return "it is a download or a live feed";
  if (isGet && body) return "it is a GET with a body";
  const needsHeader = source.parameters?.some((one) =>
    one.required && ["header", "cookie"].includes(one.in)
  );
  if (needsHeader) return "it needs a header of its own";
}

function pagingOf({ reply, query }: Operation): Variant["paging"] {
  if (query?.start && query.limit) return reply === "page" ? "database" : undefined;
  return reply === "list" && !query?.start && !query?.limit ? "unpaged" : undefined;
}

/** A body's fields stand beside the parameters where their names allow it. Else it is `body`. */
function bodyOf(
  { body }: Operation,
  parameters: Fields,
): { fields: Fields; template: Template } | undefined {
  if (!body) return;
  const { schema, needed } = body;
  const { properties, required = [], additionalProperties } = schema;
  const offered = Object.entries(properties ?? {}).filter(([name]) =>
    !isRowLabel(name, properties!)
  );
  const isFree = ([name]: [string, unknown]): boolean =>
    isPlainName(name) && !(name in parameters) && name !== "environmentId";
  if (!properties || additionalProperties || !offered.every(isFree)) {
    return { fields: { body: { ...schema, needed } }, template: "$body" };
  }
  const mandatory = new Set(needed && required);
  const fields: Fields = Object.fromEntries(
    offered.map(([name, field]) => [name, { ...field, needed: mandatory.has(name) || undefined }]),
  );
  return { fields, template: templateOf(fields) };
}

/** A name such as `constructor` would read as given in every call. */
function isPlainName(name: string): boolean {
  return PLAIN_NAME.test(name) && !(name in Object.prototype);
}

function templateOf(fields: Fields): Record<string, Template> {
  return Object.fromEntries(Object.keys(fields).map((name) => [name, `$${name}`]));
}

function inputSchemaOf(properties: Fields): InputSchema {
  const required = Object.keys(properties)
    .filter((name) => properties[name].needed && name !== "environmentId");
  return checkedSchema({ type: "object", properties, required }) as InputSchema;
}

function lockOf(pathArguments: string[]): Action["lock"] {
  if (pathArguments.includes("projectId")) return "project";
  return pathArguments.includes("volumeName") ? "volume" : undefined;
}

function unsupported({ id }: InstanceOperation, why: string): Refusal {
  return new Refusal(
    "unsupported_operation",
    `api.call can't send ${id}: ${why} Ask the user to do this in Arcane itself.`,
  );
}
