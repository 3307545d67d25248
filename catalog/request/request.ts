/**
 * Turns an action's arguments into the request that one version of Arcane takes. Only what the
 * caller gave is sent, and the action's own defaults.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { ApiRequest, Body, LiveRead, RouteFacts } from "../../api/request.ts";
import { compareVersions } from "../../base/version.ts";
import type { Action, Args, Variant } from "../action.ts";
import { fillPath } from "./path.ts";
import { takenArguments } from "./taken_arguments.ts";
import { argumentsIn, fill } from "./template.ts";
import { answeringVersion, type Versions } from "./variant.ts";

export { checkPathArguments } from "./path.ts";

const PAGE_SIZE = 50;
const MAX_QUERY_CHARS = 16_000;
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
    body: bodyOf(variant, args),
    reply: wholeLog ? "log_download" : variant.reply,
    facts: factsOf(variant, args, version),
    pick: variant.pick,
    paging: variant.paging && {
      start: Number(args.start ?? 0),
      limit: Number(args.limit || PAGE_SIZE),
      mode: variant.paging,
      ...variant.folder ? { folder: fill(variant.folder, args) as string | undefined } : {},
    },
    live,
    saveAs: variant.saveAs ? fill(variant.saveAs, args) as string : undefined,
    advice: variant.advice,
    mutates: action.kind !== "read",
    untimed: variant.untimed,
    environment: prefix
      ? { id: String(args.environmentId), path: fillPath(prefix, args) }
      : undefined,
  };
}

function factsOf(
  { facts, timedSince }: Variant,
  args: Args,
  version = "2",
): RouteFacts | undefined {
  if (!facts?.subject) return facts;
  const isUntimed = timedSince && compareVersions(version, timedSince) < 0;
  return {
    ...facts,
    subject: fillPath(facts.subject, args),
    ...isUntimed && { doubtfulTimes: true },
  };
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
    if (encodeURIComponent(sent.join().toWellFormed()).length > MAX_QUERY_CHARS) {
      const [argument = name] = argumentsIn(query[name]);
      const limit = `${MAX_QUERY_CHARS} characters, once encoded for a URL`;
      throw new Refusal("invalid_args", `${argument} is over its limit of ${limit}.`);
    }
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

function bodyOf({ body, optionalBody }: Variant, args: Args): Body | undefined {
  const filled = body && fill(body, args) as Body;
  const isEmpty = filled?.kind === "json" && JSON.stringify(filled.value ?? {}) === "{}";
  return isEmpty && optionalBody ? undefined : filled;
}
