/**
 * Applies the rules to each entry of `api/actions.yaml`, and checks the entries against the digest.
 *
 * @module
 */

import { type Digest, majorOf } from "../../../api/digest.ts";
import type { ActionId } from "../../../base/names.ts";
import {
  type Action,
  domainOf,
  type InputSchema,
  type Kind,
  verbOf,
} from "../../../catalog/action.ts";
import { argumentsInPath } from "../../../catalog/request/path.ts";
import { catalogFaults, coverageFaults } from "./checks.ts";
import { type Entries, type Entry, fullRoute, splitRoute } from "./entries.ts";
import { inputSchemaOf } from "./schema.ts";
import { stagesOf } from "./stages.ts";
import { unlessEmpty, variantOf } from "./variants.ts";

const DESTRUCTIVE_VERBS = "delete remove prune kill destroy restore purge reset wipe".split(" ");

const KEPT_AS_THEY_ARE = [
  ...["ignorable", "confirmNote", "reveals", "fetchesUrl", "secretArguments"] as const,
  ...["lock", "takesMask", "show", "base64", "plainWith", "hide", "withhold"] as const,
  ...["next", "check", "preview"] as const,
] satisfies (keyof Action & keyof Entry)[];

/** Throws one error that lists every fault. */
export function generateActions(digest: Digest, entries: Entries): Action[] {
  const faults: string[] = [];
  const actions: Action[] = [];
  for (const id of Object.keys(entries.actions)) {
    try {
      actions.push(actionOf(digest, entries, id));
    } catch (error) {
      faults.push(`${id}: ${(error as Error).message}`);
    }
  }
  if (faults.length === 0) {
    faults.push(...coverageFaults(digest, entries), ...catalogFaults(actions));
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return actions.map((action) => withGuidance(action, actions));
}

function actionOf(digest: Digest, entries: Entries, id: string): Action {
  const { mayLose, whenPlanned, ...given } = entries.actions[id];
  const entry = mayLose ? { ...given, arguments: { ...given.arguments, acceptLoss: {} } } : given;
  const stages = stagesOf(digest, entry);
  if (stages.length === 0 && !entry.needs && !entry.uncatalogued) {
    throw new Error("it has neither a route nor needs");
  }
  const newest = stages.findLast(({ from }) => majorOf(from) === 2) ?? stages.at(-1);
  const route = newest && splitRoute(newest.route);
  const plainKind = entry.kind ?? kindOf(id, route?.method);
  const kind = mayLose || whenPlanned ? "destructive" : plainKind;
  const when = entry.when ?? (kind === plainKind ? undefined : []);
  const variants = stages.map((stage) => variantOf(digest, stage, entry, kind));
  const inputSchema = entry.argumentsOf
    ? withoutAcceptLoss(actionOf(digest, entries, entry.argumentsOf).inputSchema)
    : inputSchemaOf(entry, stages, variants, entries.parameters);
  const names = Object.keys(inputSchema.properties);
  const inPath = variants.flatMap(({ path }) => argumentsInPath(path));
  const { title, note, needs, uses, replacedBy, defaults, defaultsWhen } = entry;
  return {
    id: id as ActionId,
    title,
    kind,
    note,
    inputSchema,
    pathArguments: unlessEmpty(names.filter((name) => inPath.includes(name))),
    keepEmpty: unlessEmpty(names.filter((name) => entries.keepEmpty.includes(name))),
    phraseLists: unlessEmpty(names.filter((name) => entries.phraseLists.includes(name))),
    variants: entry.neverSent ? [] : variants,
    since: stages[0]?.since ?? "2.0.0",
    route,
    replacedBy,
    defaults,
    defaultsWhen,
    offMatters: entry.offMatters,
    destructiveWhen: when && mayLose ? [...when, { argument: "acceptLoss" }] : when,
    whenPlanned,
    closedRoutes: entry.uncatalogued && closedRoutesOf(digest, entries),
    workflow: needs || uses ? { needs: needs ?? [], uses: uses ?? [] } : undefined,
    ...Object.fromEntries(KEPT_AS_THEY_ARE.map((key) => [key, entry[key]])),
  };
}

function closedRoutesOf(digest: Digest, { actions, leftOut }: Entries): string[] {
  const unsent = Object.values(actions).filter(({ neverSent }) => neverSent)
    .flatMap((entry) => stagesOf(digest, entry)).map(({ route }) => route);
  const excused = Object.keys(leftOut).map(fullRoute)
    .flatMap((route) => [route, digest.moves[route]?.route ?? route]);
  return [...new Set([...unsent, ...excused])].sort();
}

function withoutAcceptLoss(schema: InputSchema): InputSchema {
  const { acceptLoss: _, ...properties } = schema.properties;
  return { ...schema, properties };
}

function kindOf(id: string, method?: string): Kind {
  if (method === "GET" || method === "HEAD") return "read";
  const destroys = verbOf(id).split("_").some((word) => DESTRUCTIVE_VERBS.includes(word));
  return destroys || method === "DELETE" ? "destructive" : "write";
}

/**
 * A change is checked with its domain's `get`, or else `list`, or else any read that the same
 * arguments can call. That check is also its next step, as `get` is for a list.
 */
function withGuidance(action: Action, actions: Action[]): Action {
  const domain = domainOf(action.id);
  const reads = actions.filter(({ id, kind, reveals }) =>
    domainOf(id) === domain && kind === "read" && !reveals
  );
  const verb = verbOf(action.id);
  if (action.kind === "read") {
    const get = reads.filter(({ id }) => verb === "list" && verbOf(id) === "get");
    return { ...action, next: action.next ?? unlessEmpty(get.map(({ id }) => id)) };
  }
  const callable = reads.filter(({ inputSchema: { required = [] } }) =>
    required.every((name) => action.pathArguments?.includes(name))
  );
  const removes = verb === "delete" || verb === "destroy";
  const preferred = (removes ? ["list"] : ["get", "list"]).map((each) => `${domain}.${each}`);
  const check = action.check ??
    [...preferred.flatMap((id) => callable.filter((read) => read.id === id)), ...callable][0]?.id;
  return { ...action, check, next: action.next ?? (check ? [check] : undefined) };
}
