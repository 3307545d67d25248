/**
 * Turns an action's arguments into the request that one version of Arcane takes. Only what the
 * caller gave is sent, and the action's own defaults.
 *
 * @module
 */

import { Refusal } from "../api/failure.ts";
import type { ApiRequest, Body, LiveRead } from "../api/request.ts";
import { compareVersions } from "../api/version.ts";
import type { Action, Args } from "./action.ts";
import { fillPath } from "./path.ts";
import { fill } from "./template.ts";
import {
  answeringVersion,
  placedArguments,
  type Variant,
  variantAt,
  type Versions,
} from "./variant.ts";

export { checkPathArguments } from "./path.ts";

const PAGE_SIZE = 50;
const ENVIRONMENT_PREFIX = /^\/\w+\/\{environmentId\}/;

/** Throws a `Refusal` for an argument that could leave its route, or that Arcane would ignore. */
export function buildRequest(
  action: Action,
  variant: Variant,
  given: Args,
  versions: Versions,
): ApiRequest {
  const version = answeringVersion(action, versions);
  const args = takenArguments(action, variant, given, version);
  const live = variant.live && fill(variant.live, args) as LiveRead;
  const wholeLog = wholeLogPath(variant, live, version);
  const prefix = ENVIRONMENT_PREFIX.exec(variant.path)?.[0];
  return {
    method: variant.method,
    path: fillPath(wholeLog ?? variant.path, args, variant.reserved),
    query: queryOf(variant, args),
    headers: headersOf(variant, args),
    credential: variant.anonymous ? "none" : "caller",
    body: variant.body && fill(variant.body, args) as Body,
    reply: wholeLog ? "log_download" : variant.reply,
    pick: variant.pick,
    paging: variant.paging && {
      start: Number(args.start ?? 0),
      limit: Number(args.limit || PAGE_SIZE),
      mode: variant.paging,
    },
    live,
    saveAs: variant.saveAs ? fill(variant.saveAs, args) as string : undefined,
    mutates: action.kind !== "read",
    untimed: variant.untimed,
    environment: prefix
      ? { id: String(args.environmentId), path: fillPath(prefix, args) }
      : undefined,
  };
}

/** The caller's arguments and the defaults, less those that this version has no place for. */
function takenArguments(action: Action, variant: Variant, given: Args, version?: string): Args {
  const implied = action.defaultsWhen?.find(({ argument, is }) =>
    is?.some((value) => value === given[argument])
  );
  const args: Args = { ...action.defaults, ...implied?.defaults };
  for (const [name, value] of Object.entries(given)) if (value !== undefined) args[name] = value;

  const answering = (version && variantAt(action, version)) || variant;
  const [routed, answered] = [variant, answering].map(placedArguments);
  const placedSomewhere = action.variants.flatMap(placedArguments);
  for (const name of Object.keys(args).filter((name) => placedSomewhere.includes(name))) {
    const since = answering.argumentSince?.[name];
    const isTooNew = version && since && compareVersions(version, since) < 0;
    const isTaken = routed.includes(name) && answered.includes(name) && !isTooNew;
    if (isTaken || name === "environmentId") continue;
    if (asksForSomething(given[name]) && !action.ignorable?.includes(name)) {
      throw ignoredArgument(action, name, version ?? variant.from);
    }
    delete args[name];
  }
  return args;
}

/** A switch that is off and an empty list ask for what an Arcane without them does anyway. */
function asksForSomething(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
}

function ignoredArgument(action: Action, name: string, version: string): Refusal {
  const since = action.variants
    .filter((variant) => placedArguments(variant).includes(name))
    .map((variant) => variant.argumentSince?.[name] ?? variant.from)
    .find((first) => compareVersions(first, version) > 0);
  const advice = `Repeat the call without ${name} only if that is what the user wants.`;
  return since
    ? new Refusal(
      "older_arcane",
      `${name} of ${action.id} needs Arcane ${since}; this one runs ${version}.\n${advice}`,
    )
    : new Refusal(
      "gone_from_arcane",
      `${action.id} no longer takes ${name} on this Arcane.\n${advice}`,
    );
}

function wholeLogPath(
  { wholeLog }: Variant,
  live?: LiveRead,
  version?: string,
): string | undefined {
  const searchesAll = live?.grep && !live.since && !live.followSeconds;
  const isOffered = wholeLog && version && compareVersions(version, wholeLog.since) >= 0;
  return searchesAll && isOffered ? wholeLog.path : undefined;
}

function queryOf({ query = {}, repeats }: Variant, args: Args): ApiRequest["query"] {
  return Object.entries(fill(query, args) as Args).flatMap(([name, value]) => {
    const values = [value].flat().map(String);
    const sent = repeats || values.length === 0 ? values : [values.join(",")];
    return sent.map((text): [string, string] => [name, text]);
  });
}

function headersOf(variant: Variant, args: Args): Record<string, string> {
  const headers = fill(variant.headers ?? {}, args) as Record<string, string>;
  for (const [name, value] of Object.entries(headers)) {
    if (!/[^\x20-\x7e]/.test(value)) continue;
    const argument = String(variant.headers![name]).slice(1);
    throw new Refusal("invalid_args", `${argument} must be one line of ASCII text.`);
  }
  return headers;
}
