/**
 * Answers a search: each action with just enough of its parameters to make the call.
 *
 * @module
 */

import type { ActionId } from "../base/names.ts";
import { type Action, domainOf, type Schema } from "../catalog/action.ts";
import { usageNote } from "../catalog/approval.ts";
import { harmlessFirst, searchActions } from "../catalog/search/search.ts";
import { signature } from "../catalog/signature.ts";
import { availableOn } from "../catalog/request/variant.ts";
import type { Result } from "../results/result.ts";
import { badArguments } from "./prepare/arguments.ts";

const MAX_QUERY_CHARS = 1_000;
const DEFAULT_LIMIT = 5;
const MAX_LIMIT = 25;
/** Room for optional parameters. The best match is the one most likely to be called. */
const ROOM = { first: 260, other: 70 };

/** Each is said only if its action is offered. */
const BEYOND_CATALOG: [id: ActionId, advice: string][] = [
  [
    "api.operations",
    "If this Arcane is newer than the catalog, api.operations lists what it adds.",
  ],
  ["api.call", "api.call runs one of those."],
];

export interface Search {
  tool: string;
  query?: unknown;
  limit?: unknown;
}

interface Found {
  id: string;
  title: string;
  kind: string;
  params?: string;
  note?: string;
  unavailable?: string;
  inputSchema?: Schema;
}

export function find(search: Search, offered: Action[], version: string | undefined): Result {
  const query = readQuery(search.query);
  if (!query) {
    const domains = [...new Set(offered.map(({ id }) => domainOf(id)))];
    return answer([`Domains (search one to see its actions): ${domains.join(", ")}`], {
      actions: [],
      domains,
    });
  }
  const isLacking = (action: Action): boolean =>
    version !== undefined && !availableOn(action, version);
  const exact = offered.find(({ id }) => id === query);
  if (exact) {
    const { id, title, kind, inputSchema } = exact;
    const unavailable = isLacking(exact) ? `not in this Arcane (${version})` : undefined;
    const found = { id, title, kind, unavailable, note: usageNote(exact), inputSchema };
    return answer([linesOf(found)], { actions: [found] });
  }

  const limit = readLimit(search.limit);
  const { actions: ranked, fits } = searchActions(offered, query);
  const domain = offered.filter(({ id }) => domainOf(id) === query);
  const lacking = (domain.length > 0 ? domain : ranked.slice(0, limit)).filter(isLacking);
  const usable = ranked.filter((action) => !isLacking(action));
  const lacksBest = usable[0] !== ranked[0];
  // Only the best match was judged safe to lead.
  const actions = (lacksBest ? harmlessFirst(usable) : usable).slice(0, limit).map(toFound);

  const hint = !fits
    ? noFitHint(actions, offered)
    : lacksBest
    ? `This Arcane lacks the best match, ${ranked[0].id}. The others may not do the job.`
    : undefined;
  const inDomain = idsOf(domain.filter((action) => !isLacking(action)));
  const notInThisArcane = idsOf(lacking);
  return answer([
    hint,
    ...actions.map(linesOf),
    inDomain && `All of ${query}: ${inDomain.join(", ")}`,
    notInThisArcane && `These are not in this Arcane (${version}): ${notInThisArcane.join(", ")}`,
  ], { hint, actions, inDomain, notInThisArcane });
}

function noFitHint(nearest: Found[], offered: Action[]): string {
  return [
    nearest.length > 0
      ? "No action clearly fits: those listed are only the nearest."
      : "No action matches.",
    "Try other words, or an empty query for the domains.",
    ...BEYOND_CATALOG.filter(([needed]) => offered.some(({ id }) => id === needed))
      .map(([, advice]) => advice),
  ].join(" ");
}

function readQuery(given: unknown): string {
  const query = given ?? "";
  if (typeof query !== "string") throw badArguments("query must be text: say what you want to do.");
  if (query.length > MAX_QUERY_CHARS) {
    throw badArguments(`query passes the limit of 1,000 characters. Shorten it.`);
  }
  return query.trim();
}

function readLimit(given: unknown): number {
  const limit = Number(given || DEFAULT_LIMIT);
  if (!Number.isInteger(limit) || limit < 1) {
    throw badArguments(`limit must be a whole number from 1 to ${MAX_LIMIT}.`);
  }
  return Math.min(limit, MAX_LIMIT);
}

function idsOf(actions: Action[]): string[] | undefined {
  return actions.length > 0 ? actions.map(({ id }) => id) : undefined;
}

function toFound(action: Action, rank: number): Found {
  const { id, title, kind, inputSchema } = action;
  const params = signature(inputSchema, rank === 0 ? ROOM.first : ROOM.other);
  return { id, title, kind, params, note: rank === 0 ? usageNote(action) : undefined };
}

function linesOf({ id, title, kind, params, note, unavailable, inputSchema }: Found): string {
  return [
    `${id}${params === undefined ? "" : `(${params})`} [${kind}] ${title}`,
    unavailable,
    note,
    inputSchema && JSON.stringify(inputSchema),
  ].filter(Boolean).join("\n  ");
}

function answer(lines: (string | undefined)[], structured: Record<string, unknown>): Result {
  return { text: [lines.filter(Boolean).join("\n")], structured, isError: false };
}
