/**
 * The shape of `api/actions.yaml`. An ordinary operation needs only `route` and `title`; every
 * other key corrects a rule. The keys that an action keeps as they are have their comments in
 * `catalog/action.ts`.
 *
 * @module
 */

import { parse } from "yaml";
import * as z from "zod";
import type { ActionId } from "../../../base/names.ts";
import type { Schema } from "../../../catalog/action.ts";

const names = z.array(z.string());
/** The generator checks that each names an action. */
const actionId = z.string().transform((id) => id as ActionId);
const values = z.record(z.string(), z.json());
const test = z.strictObject({
  argument: z.string(),
  is: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
});

const schema: z.ZodType<Schema> = z.lazy(() =>
  z.strictObject({
    type: z.enum(["string", "integer", "number", "boolean", "array", "object"]),
    description: z.string(),
    enum: names,
    minimum: z.number(),
    maximum: z.number(),
    minLength: z.number(),
    maxLength: z.number(),
    minItems: z.number(),
    items: schema,
    properties: z.record(z.string(), help),
    additionalProperties: z.union([z.boolean(), schema]),
  }).partial()
);

/** A line of help, or schema keywords to lay over what the digest says. */
const help = z.union([z.string().transform((description): Schema => ({ description })), schema]);

/** How a request differs from the rules. On an entry it holds for every route. */
const wire = z.strictObject({
  /** Arcane's name of a field, and the argument that fills it. */
  rename: z.record(z.string(), z.string()),
  /** Fields that are not offered. */
  omit: names,
  /** Values that are always sent, in the query or the path. */
  fixed: values,
  /** What is sent for the fields that Arcane 2 requires but takes empty. */
  blanks: values,
  /** Templates that replace the derived ones. */
  query: values,
  body: z.object({ kind: z.enum(["json", "multipart", "chunked"]) }).catchall(z.json()),
  /** The kind of upload session that takes the file where the route wants an `uploadId`. */
  uploadKind: z.string(),
  reply: z.enum([
    "json",
    "activity",
    "started",
    "progress",
    "file",
    "log_socket",
    "container_stats",
    "system_stats",
    "terminal",
    "feed",
  ]),
  pick: z.string(),
  paging: z.enum(["whole", "database", "unpaged", "none"]),
  folder: z.string().nullable(),
  advice: z.string(),
  untimed: z.literal(true),
  /** Laid over what `facts.ts` derives from the route. See `RouteFacts`. */
  facts: z.strictObject({
    inSteps: z.literal(true),
    partlyGone: z.string(),
    misleads: z.record(z.string(), z.string()),
    joinsLogs: z.literal(true),
  }).partial(),
  timedSince: z.string(),
  /** Fields that Arcane 3 added for this verb, on a route that several verbs share. */
  added: names,
  /** The first version with an argument, where source is more exact than the documents. */
  argumentSince: z.record(z.string(), z.string()),
  /** The route that gives a whole log as a download. */
  wholeLog: z.string(),
}).partial();

/** `from` keeps the route for those versions, where its request changed under the same path. */
const route = z.union([
  z.string().transform((route) => ({ route })),
  wire.extend({ route: z.string(), from: z.string().optional() }),
]);

const entry = wire.extend({
  route: z.union([z.array(route), route.transform((one) => [one])]),
  /** How the request differs on Arcane 3, beyond what the digest says. */
  onArcane3: wire,
  kind: z.enum(["read", "write", "destructive"]),
  note: z.string(),
  /** Help and corrections for its arguments, and arguments that no route gives. */
  arguments: z.record(z.string(), help),
  /** Takes the arguments of another action. */
  argumentsOf: z.string(),
  required: names,
  optional: names,
  defaults: values,
  defaultsWhen: z.array(test.extend({ defaults: values })),
  ignorable: names,
  offMatters: names,
  /** `argument` sends the key in `apiKey` in place of the caller's credential. */
  credential: z.enum(["caller", "argument"]),
  when: z.array(test),
  whenPlanned: z.string(),
  /** Its plan can have losses. It takes `acceptLoss`, which makes the call destructive. */
  mayLose: z.literal(true),
  confirmNote: z.strictObject({ text: z.string(), when: z.array(test).optional() }),
  /** The route gives the arguments, but a workflow does the job another way. */
  neverSent: z.literal(true),
  /** It sends the routes that the catalog lacks. See `closedRoutes`. */
  uncatalogued: z.literal(true),
  replacedBy: actionId,
  reveals: names,
  fetchesUrl: z.literal(true),
  secretArguments: names,
  takesMask: names,
  lock: z.enum(["project", "volume", "environment", "none"]),
  needs: z.array(actionId),
  uses: z.array(actionId),
  show: names,
  base64: names,
  plainWith: z.string(),
  hide: names,
  withhold: names,
  next: z.array(actionId),
  check: actionId,
  preview: actionId,
}).partial().extend({ title: z.string() });

const file = z.strictObject({
  /** Routes with no action, and why. */
  leftOut: z.record(z.string(), z.string()).default({}),
  /** Help for the arguments that recur, by name. */
  parameters: z.record(z.string(), help).default({}),
  /** The text arguments for which `""` is a value. */
  keepEmpty: names.default([]),
  /** The lists of free text, for which any one text is a list of one. */
  phraseLists: names.default([]),
  /** Each `error.reason`, and what it means. */
  reasons: z.record(z.string().regex(/^[a-z_]+$/), z.string()).default({}),
  actions: z.record(z.string().regex(/^[a-z][a-z0-9_]*\.[a-z][a-z0-9_]*$/), entry),
});

export type Wire = z.infer<typeof wire>;
export type Entry = z.infer<typeof entry>;
export type Entries = z.infer<typeof file>;

export function parseEntries(yaml: string): Entries {
  const parsed = file.safeParse(parse(yaml));
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
  return parsed.data;
}

/** Spells out `E`, the environment's prefix on Arcane 2, and `A`, its prefix on Arcane 3. */
export function fullRoute(short: string): string {
  return short.replace(/ E\b/, " /environments/{id}").replace(/ A\b/, " /agents/{id}");
}

export function splitRoute(route: string): { method: string; path: string } {
  const [method, path] = route.split(" ");
  return { method: method === "SOCKET" ? "GET" : method, path };
}
