/**
 * The places in a stage's request that an argument can fill.
 *
 * @module
 */

import {
  type Field,
  isRowLabel,
  nextMinor,
  type Operation,
  type Parameter,
} from "../../../api/digest.ts";
import { argumentsInPath, ENVIRONMENT_ROOT } from "../../../catalog/request/path.ts";
import type { Stage } from "./stages.ts";

type Place = "path" | "query" | "headers" | "body";

export interface Slot {
  place: Place;
  /** Arcane's name for it. */
  key: string;
  argument: string;
  /** As each version of the stage has it, newest first. */
  forms: Parameter[];
  /** Every version of the stage requires it. */
  required: boolean;
  /** The first version that is sent it, if that is not the stage's first. */
  since?: string;
  /** The first version that is known to have dropped it. */
  before?: string;
}

/** A browser's headers are left out. */
const HEADER_ARGUMENTS: Record<string, string> = {
  "X-Step-Up-Token": "stepUpToken",
  "X-API-Key": "apiKey",
  "Idempotency-Key": "idempotencyKey",
  "X-Arcane-Enrollment-Token": "enrollmentToken",
  "X-Arcane-Agent-Token": "agentToken",
};

/** The one field of a body that is a bare list. */
export const WHOLE_BODY = "items";

const PLACES: Place[] = ["path", "query", "headers", "body"];

export function slotsOf(stage: Stage): Slot[] {
  const { omit = [], fixed = {} } = stage.wire;
  return PLACES.flatMap((place) => {
    const versions = stage.seen.map(({ operation }) => fieldsAt(stage, operation, place));
    const newest = Object.assign(pathFields(stage, place), ...versions) as Record<
      string,
      Parameter
    >;
    return Object.entries(newest)
      .filter(([key]) => !omit.includes(key) && !(key in fixed))
      .map(([key, field]): Slot => ({
        place,
        key,
        argument: argumentFor(stage, place, key),
        forms: [field, ...versions.flatMap((fields) => fields[key] ?? [])],
        required: place === "path" || versions.every((fields) => fields[key]?.needed),
        since: sinceOf(stage, place, field, versions.findIndex((fields) => fields[key])),
        before: beforeOf(stage, versions.findLastIndex((fields) => fields[key])),
      }));
  });
}

export function argumentFor({ wire }: Stage, place: Place, key: string): string {
  if (place === "path" && key === "environmentId") return key;
  return wire.rename?.[key] ?? HEADER_ARGUMENTS[key] ?? key;
}

/** The route's path, with the environment's `{id}` under its argument's name. */
export function namedPath(route: string): string {
  return route.split(" ")[1].replace(ENVIRONMENT_ROOT, "$1{environmentId}");
}

function pathFields({ route }: Stage, place: Place): Record<string, Parameter> {
  const keys = place === "path" ? argumentsInPath(namedPath(route)) : [];
  return Object.fromEntries(keys.map((key) => [key, { type: "string" }]));
}

function fieldsAt(stage: Stage, operation: Operation, place: Place): Record<string, Parameter> {
  const { older, verb, wire } = stage;
  // A body that became a free map of text still takes the keys that it had.
  const isFreeMap = place === "body" && operation.body?.schema.additionalProperties;
  const all = placeOf(isFreeMap && older ? older : operation, place);
  const fields = Object.entries(all).filter(([key]) =>
    place === "headers" ? key in HEADER_ARGUMENTS : !isRowLabel(key, all)
  );
  if (!verb || !older || place === "path") return Object.fromEntries(fields);
  // The verbs of one route share its parameters, so each keeps those that it had as a route.
  const had = Object.assign({}, ...PLACES.map((each) => placeOf(older, each)));
  return Object.fromEntries(
    fields.filter(([key]) => key in had || wire.added?.includes(key))
      .map(([key, field]) => [key, { ...field, needed: had[key]?.needed }]),
  );
}

function placeOf(operation: Operation, place: Place): Record<string, Parameter> {
  if (place !== "body") return operation[place] ?? {};
  if (!operation.body) return {};
  const { schema, needed } = operation.body;
  if (schema.type === "array") return { [WHOLE_BODY]: { ...schema, needed } };
  return Object.fromEntries(
    Object.entries(schema.properties ?? {}).map(([key, field]) => [
      key,
      { ...field, needed: schema.required?.includes(key) ? needed : undefined },
    ]),
  );
}

/**
 * Arcane refuses a body field that it lacks, so one is sent wherever it might exist. It ignores any
 * other field in silence, so that is sent only where it is known to exist.
 */
function sinceOf(stage: Stage, place: Place, field: Field, first: number): string | undefined {
  if (first <= 0) return;
  const lacking = stage.seen[first - 1];
  const isChecked = place === "body" && lacking.operation.body;
  return isChecked ? nextMinor(lacking.version) : field.since ?? stage.seen[first].version;
}

function beforeOf({ seen }: Stage, last: number): string | undefined {
  return last >= 0 ? seen[last + 1]?.version : undefined;
}
