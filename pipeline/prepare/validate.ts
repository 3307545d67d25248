/**
 * Step 2: holds the arguments to the action's schema, and words each fault so that the model can
 * repair its call.
 *
 * @module
 */

import { type core, fromJSONSchema, type ZodType } from "zod";
import { Refusal } from "../../base/failure.ts";
import { type Action, type Args, type Schema, verbOf } from "../../catalog/action.ts";
import type { SurfaceName } from "../../catalog/naming.ts";
import { didYouMean } from "../../catalog/nearest.ts";
import { CUT_MARK } from "../../results/cap.ts";
import { findMask, MASK } from "../../results/mask.ts";
import { quote } from "../../base/log.ts";

const MAX_FAULTS = 8;
const validators = new WeakMap<Action, ZodType>();

export function validate(action: Action, args: Args, surface: SurfaceName): void {
  const validator = validators.getOrInsertComputed(
    action,
    () =>
      fromJSONSchema(
        { ...action.inputSchema, additionalProperties: false } as core.JSONSchema.JSONSchema,
      ),
  );
  // The parsed value is not used: it has Arcane's defaults filled in, which must not be sent.
  const { error } = validator.safeParse(args);
  if (!error) return;
  const faults = error.issues.slice(0, MAX_FAULTS).flatMap((issue) =>
    describe(issue, action, args)
  );
  const faulty = error.issues.map(({ path }) => String(path[0]));
  const lines = [
    `${action.id} has invalid arguments:`,
    ...faults.map((fault) => `- ${fault}`),
    `A valid call: ${exampleCall(action, faulty, surface)}`,
  ];
  if (isEmptyCall(args) && (surface === "dynamic" || surface === "meta")) {
    lines.push(
      "If params were given, the client dropped them: ARCANE_MCP_SURFACE=individual declares each one.",
    );
  }
  throw new Refusal("invalid_args", lines.join("\n"));
}

/** Text that was read from a result and sent back would replace what the result hid or cut. */
export function refuseMasks(action: Action, args: Args): void {
  if (action.kind === "read") return;
  const stored = Object.entries(args).filter(([name]) => !action.takesMask?.includes(name));
  const [cutName] = stored.find(([, value]) => CUT_MARK.test(JSON.stringify(value))) ?? [];
  if (cutName) {
    throw new Refusal(
      "invalid_args",
      `${cutName} is text that was cut to fit a result, so storing it would lose the rest. ` +
        "To change one piece of a project, use project.set_env or project.edit_compose.",
    );
  }
  const places = findMask(Object.fromEntries(stored));
  if (places.length === 0) return;
  throw new Refusal(
    "invalid_args",
    `${action.id} would store the mask ${MASK} in place of the real value of ${
      places.join(", ")
    }. Leave that argument out or give the real value. To change one variable or one piece of a ` +
      "project without seeing the rest, use project.set_env or project.edit_compose.",
  );
}

function isEmptyCall(args: Args): boolean {
  return Object.keys(args).every((name) => name === "environmentId");
}

function describe(issue: core.$ZodIssue, action: Action, args: Args): string[] {
  const path = issue.path.map(String);
  const place = path.map((key) => /^\w{1,60}$/.test(key) ? key : quote(key.slice(0, 60))).join(".");
  const schema = path.reduce<Schema | undefined>(
    (outer, key) => outer?.properties?.[key] ?? outer?.items,
    action.inputSchema,
  );
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys(schema?.properties ?? {});
    return issue.keys.slice(0, MAX_FAULTS).map((key) => unknownArgument(key, place, known));
  }
  const value = path.reduce<unknown>((outer, key) => (outer as Args)?.[key], args);
  if (value === undefined) return [`${place} is required.`];
  if (schema?.enum) return [`${place} must be one of: ${schema.enum.join(", ")}.`];
  if (schema?.type === "boolean") return [`${place} must be true or false.`];
  return [`${place}: ${issue.message}.`];
}

function unknownArgument(key: string, place: string, known: string[]): string {
  if (!place && (key === "confirm" || key === "fields")) {
    return `${key} goes beside params, not inside it.`;
  }
  const hint = didYouMean(key, known) || ` It takes: ${known.slice(0, 30).join(", ") || "none"}.`;
  return `${quote(key.slice(0, 60))} is not an argument${place && ` of ${place}`}.${hint}`;
}

/** With the required arguments, and those that were at fault. */
function exampleCall(action: Action, faulty: string[], surface: SurfaceName): string {
  const { id, inputSchema, operationId } = action;
  const { required = [], properties } = inputSchema;
  const shown = [...required, ...faulty.filter((name) => Object.hasOwn(properties, name))];
  const own = example({ ...inputSchema, required: shown });
  const params = operationId ? { operationId, params: own } : own;
  if (surface === "dynamic") return JSON.stringify({ action: id, params });
  return JSON.stringify(surface === "meta" ? { action: verbOf(id), params } : params);
}

function example(schema: Schema): unknown {
  if (schema.enum) return schema.enum.find((value) => value !== "none");
  if (schema.type === "array") return [example(schema.items ?? {})];
  if (schema.type === "boolean") return false;
  if (schema.type === "integer" || schema.type === "number") return schema.minimum ?? 1;
  if (schema.type !== "object") return "…";
  const { properties = {}, additionalProperties: rest } = schema;
  if (typeof rest === "object") return { NAME: example(rest) };
  const { required = Object.keys(properties).slice(0, 1) } = schema;
  return Object.fromEntries(required.map((name) => [name, example(properties[name] ?? {})]));
}
