/**
 * Writes a stage as the variant that the server runs.
 *
 * @module
 */

import { type Digest, majorOf, type Operation, spansOf } from "../../../api/digest.ts";
import type { ReplyKind } from "../../../api/request.ts";
import type { Kind, Template, Variant } from "../../../catalog/action.ts";
import { type Entry, fullRoute, splitRoute } from "./entries.ts";
import { factsOf } from "./facts.ts";
import { reservedValues } from "./reserved.ts";
import { argumentFor, namedPath, type Slot, slotsOf, WHOLE_BODY } from "./slots.ts";
import type { Stage } from "./stages.ts";

const LIVE: Partial<Record<ReplyKind, Variant["live"]>> = {
  log_socket: { tail: "$tail", since: "$since", grep: "$grep", followSeconds: "$followSeconds" },
  terminal: { command: "$command", timeoutSeconds: "$timeoutSeconds" },
  feed: { followSeconds: "$followSeconds" },
};

/** What the manager answers itself, for any environment. */
const MANAGED = new RegExp(
  "^/(test|heartbeat|sync|agent/pair|version|settings|job-schedules|jobs|jobs/schedules)?$|" +
    "^/tunnel/|" +
    "^/(activities|notifications|webhooks|deployment)\\b|" +
    "^/swarm/(join.(candidates|environments|agents)|nodes/agents/|nodes/[^/]+/agent/)",
);

const PAGING_KEYS = ["start", "limit", "includeTotal"];

export function variantOf(digest: Digest, stage: Stage, entry: Entry, kind: Kind): Variant {
  const { wire, from, before, route } = stage;
  const { method } = splitRoute(route);
  const operation = stage.seen.at(-1)?.operation;
  const slots = slotsOf(stage);
  const path = pathOf(stage, route);
  const reply = wire.reply ?? replyOf(method, operation);
  const paging = pagingOf(stage, kind, operation);
  const below = /^\/(?:environments|agents)\/\{environmentId\}(.*)/.exec(path)?.[1];
  return {
    from,
    before,
    method,
    path,
    query: unlessEmpty(queryOf(stage, slots, paging !== undefined)),
    repeats: slots.some(({ forms }) => forms[0].repeats) || undefined,
    headers: unlessEmpty(templateOf(slots, "headers")),
    body: wire.body ?? bodyOf(stage, slots, operation),
    optionalBody: isBodyOptional(stage) || undefined,
    blanks: wire.blanks,
    reply,
    facts: unlessEmpty({ ...factsOf(stage, path, kind), ...wire.facts }),
    timedSince: majorOf(from) === 2 ? wire.timedSince : undefined,
    pick: wire.pick,
    paging,
    folder: wire.folder ?? undefined,
    advice: wire.advice,
    live: LIVE[reply],
    saveAs: reply === "file" ? "$file" : undefined,
    untimed: wire.untimed,
    anonymous: (entry.credential ? entry.credential === "argument" : operation?.public) ||
      undefined,
    proxied: (below !== undefined && !MANAGED.test(below)) || undefined,
    argumentSince: unlessEmpty({ ...datesOf(slots, "since"), ...wire.argumentSince }),
    argumentBefore: unlessEmpty(datesOf(slots, "before")),
    reserved: unlessEmpty(reservedValues(digest, stage, path)),
    wholeLog: wire.wholeLog ? wholeLogOf(digest, stage, fullRoute(wire.wholeLog)) : undefined,
    unverified: (operation?.unverified && !wire.body) || undefined,
  };
}

export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

function datesOf(slots: Slot[], bound: "since" | "before"): Record<string, string> {
  return Object.fromEntries(
    slots.flatMap(({ argument, [bound]: version }) => version ? [[argument, version]] : []),
  );
}

function pathOf(stage: Stage, route: string): string {
  const { fixed = {} } = stage.wire;
  return namedPath(route).replace(
    /\{(\w+)\}/g,
    (_, key) => key in fixed ? String(fixed[key]) : `{${argumentFor(stage, "path", key)}}`,
  );
}

function replyOf(method: string, operation?: Operation): ReplyKind {
  if (operation?.reply !== "raw" || method === "HEAD") return "json";
  return method === "GET" ? "file" : "progress";
}

function pagingOf({ wire }: Stage, kind: Kind, operation?: Operation): Variant["paging"] {
  if (wire.paging === "none") return;
  if (operation?.reply === "page") return wire.paging ?? "whole";
  return wire.paging ?? (operation?.reply === "list" && kind === "read" ? "unpaged" : undefined);
}

function templateOf(slots: Slot[], place: Slot["place"]): Record<string, Template> {
  const placed = slots.filter((slot) => slot.place === place);
  return Object.fromEntries(placed.map(({ key, argument }) => [key, `$${argument}`]));
}

function queryOf(stage: Stage, slots: Slot[], isPaged: boolean): Record<string, Template> {
  const { wire, verb, route } = stage;
  const counts = isPaged && slots.some(({ key }) => key === "includeTotal");
  const offered = slots.filter(({ key }) => !(isPaged && PAGING_KEYS.includes(key)));
  const fixed = Object.entries(wire.fixed ?? {})
    .filter(([key]) => !namedPath(route).includes(`{${key}}`));
  const verbs = Object.entries(verb ?? {})
    .map(([key, value]) => [key, value.replace(/^\{(\w+)\}$/, "$$$1")]);
  return {
    ...wire.query ?? templateOf(offered, "query"),
    ...counts ? { includeTotal: true } : {},
    ...Object.fromEntries([...fixed, ...verbs]),
  };
}

function bodyOf(
  { wire, verb, older }: Stage,
  slots: Slot[],
  operation?: Operation,
): Variant["body"] {
  if (!operation?.body || (verb && !older?.body)) return;
  const { uploadId, ...value } = templateOf(slots, "body");
  const { format, schema } = operation.body;
  if (format === "json" && !uploadId) {
    return { kind: "json", value: schema.type === "array" ? value[WHOLE_BODY] : value };
  }
  if (uploadId && wire.uploadKind) {
    return { kind: "chunked", uploadKind: wire.uploadKind, file: "$file", value };
  }
  if (format === "multipart" && Object.keys(value).join() === "file") {
    return { kind: "multipart", parts: {}, file: { part: "file", name: "$file" } };
  }
  throw new Error(`its ${format} request needs ${uploadId ? "an uploadKind" : "a body"}`);
}

function isBodyOptional({ seen }: Stage): boolean {
  const bodies = seen.map(({ operation }) => operation.body);
  return bodies.some(Boolean) && !bodies.some((body) => body?.needed);
}

function wholeLogOf(digest: Digest, stage: Stage, older: string): Variant["wholeLog"] {
  const route = majorOf(stage.from) === 2 ? older : digest.moves[older]?.route;
  const span = spansOf(digest, route).find(({ before }) => before === stage.before);
  return span && { since: span.since, path: pathOf(stage, route) };
}
