/**
 * Puts right the ways in which clients bend arguments, before validation, so that the approval
 * rules see what will be sent. What stays wrong is left for validation to name.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import { isRecord } from "../../base/json.ts";
import type { Action, Args, Schema } from "../../catalog/action.ts";
import type { Call } from "../call.ts";
import { isTooDeep, TOO_DEEP } from "../../base/nesting.ts";
import { refuseOversize } from "../../catalog/request/sizes.ts";

export interface Envelope {
  params: Args;
  fields?: string[];
  confirm: boolean;
}

/** Reads what every tool takes beside the action's own arguments. */
export function readEnvelope({ params, fields, confirm, unexpected = [], fault }: Call): Envelope {
  if (fault) throw badArguments(fault);
  // Dropping a stray `dryRun` in silence would run the real thing.
  if (unexpected.length > 0) {
    const names = unexpected.slice(0, 5).map((name) => JSON.stringify(name.slice(0, 40)));
    throw badArguments(`${names.join(", ")} can't stand beside action: put it inside params.`);
  }
  return { params: readParams(params), fields: readFields(fields), confirm: readConfirm(confirm) };
}

export function badArguments(message: string): Refusal {
  return new Refusal("bad_arguments", message);
}

function readParams(given: unknown): Args {
  const params = isBlank(given) ? {} : decoded(given) ?? {};
  if (!isRecord(params)) {
    throw badArguments('params must be a JSON object, such as {"containerId":"web"}.');
  }
  if (isTooDeep(params)) throw badArguments(TOO_DEEP);
  return params;
}

function readFields(given: unknown): string[] | undefined {
  if (isBlank(given)) return;
  const value = decoded(given);
  const fields = typeof value === "string" ? value.split(",") : value;
  if (!Array.isArray(fields) || !fields.every((field) => typeof field === "string")) {
    throw badArguments('fields must be a list of dotted paths, such as ["state.status"] or ["*"].');
  }
  const paths = fields.map((field) => field.trim()).filter(Boolean);
  return paths.length > 0 ? paths : undefined;
}

function readConfirm(given: unknown): boolean {
  if (given === true || given === "true") return true;
  if (isBlank(given) || coerce(given, { type: "boolean" }) === false) return false;
  throw badArguments("confirm must be true or false.");
}

export function normalise(action: Action, params: Args): Args {
  const { properties, required = [] } = action.inputSchema;
  refuseOversize(action, params);
  const isAbsent = (name: string, value: unknown): boolean =>
    value === null || value === undefined ||
    (isBlank(value) && Object.hasOwn(properties, name) && !required.includes(name) &&
      !action.keepEmpty?.includes(name));
  const given = Object.entries(params)
    .filter(([name, value]) => !isAbsent(name, value))
    .map(([name, value]) => {
      if (action.phraseLists?.includes(name)) return [name, phrasesIn(value)];
      const isIdentifier = name === "environmentId" || action.pathArguments?.includes(name);
      return [name, isIdentifier && typeof value === "string" ? value.trim() : value];
    })
    .filter(([, value]) => value !== undefined);
  const args = coerce(Object.fromEntries(given), action.inputSchema) as Args;
  if (isTooDeep(args)) throw badArguments(TOO_DEEP);
  if (Array.isArray(args.acceptLoss) && args.acceptLoss.length === 0) delete args.acceptLoss;
  return args;
}

/** Text such as `[error]` or `[1]` is one phrase. Undefined when no phrase is left. */
function phrasesIn(given: unknown): unknown[] | undefined {
  const value = decoded(given);
  const isSpeltList = Array.isArray(value) && value.length > 0 &&
    value.every((item) => typeof item === "string");
  const phrases = (isSpeltList ? value : [given].flat()).filter((phrase) => !isBlank(phrase));
  return phrases.length > 0 ? phrases : undefined;
}

function coerce(value: unknown, schema: Schema | undefined): unknown {
  const text = typeof value === "string" ? value.trim() : undefined;
  switch (schema?.type) {
    case "boolean":
      return text && /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : value;
    case "integer":
    case "number":
      return text && /^-?\d{1,15}(\.\d+)?$/.test(text) ? Number(text) : value;
    case "string":
      // A fraction stays wrong: the tag 1.10 has already become 1.1.
      if (Number.isSafeInteger(value) || typeof value === "boolean") return String(value);
      return schema.enum?.find((one) => String(one).toLowerCase() === text?.toLowerCase()) ?? value;
    case "array":
      return coerceList(decoded(value), schema);
    case "object":
      return coerceObject(decoded(value), schema);
    default:
      return value;
  }
}

function coerceList(value: unknown, { items }: Schema): unknown {
  // One bare word can only be a list of one. With a space or a comma it might be several.
  const list = typeof value === "string" && /^[^\s,[]+$/.test(value) ? [value] : value;
  return Array.isArray(list) ? list.map((item) => coerce(item, items)) : list;
}

function coerceObject(value: unknown, { properties = {}, additionalProperties }: Schema): unknown {
  if (!isRecord(value)) return value;
  const other = typeof additionalProperties === "object" ? additionalProperties : undefined;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, field]) => {
      if (!Object.hasOwn(properties, name)) return [[name, coerce(field, other)]];
      return field === null ? [] : [[name, coerce(field, properties[name])]];
    }),
  );
}

/** An object or a list that arrived as JSON text. Anything else is returned as it is. */
function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*([[{]|null\s*$)/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && !value.trim());
}
