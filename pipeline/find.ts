/**
 * Answers a search: each action with just enough of its parameters to make the call.
 *
 * @module
 */

import { type Action, domainOf, type Schema } from "../catalog/action.ts";
import { usageNote } from "../catalog/approval.ts";
import { searchActions } from "../catalog/search/search.ts";
import { signature } from "../catalog/signature.ts";
import { availableOn } from "../catalog/request/variant.ts";
import type { Result } from "../results/result.ts";
import { badArguments } from "./prepare/arguments.ts";

const MAX_QUERY_CHARS = 1_000;
const DEFAULT_LIMIT = 5;
const MAX_LIMIT = 25;
/** Room for optional parameters. The best match is the one most likely to be called. */
const ROOM = { first: 260, other: 70 };

const WANTS_SHELL = /\b(exec|docker attach|shell|terminal|bash)\b|\bcommand in(side)?\b/i;
const NO_SHELL = "No action opens a shell or runs a command inside a running container.";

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
    return answer([], `Domains (search one to see its actions): ${domains.join(", ")}`, {
      domains,
    });
  }
  const exact = offered.find(({ id }) => id === query);
  if (exact) {
    const { inputSchema } = exact;
    return answer([{ ...summary(exact, version), note: usageNote(exact), inputSchema }]);
  }
  const found = searchActions(offered, query, readLimit(search.limit)).map((action, rank) => ({
    ...summary(action, version),
    params: signature(action.inputSchema, rank === 0 ? ROOM.first : ROOM.other),
    note: rank === 0 ? usageNote(action) : undefined,
  }));
  if (WANTS_SHELL.test(query)) return answer(found, NO_SHELL, { hint: NO_SHELL });
  if (found.length === 0) {
    const hint = "No action matches. Try other words, or an empty query for the domains.";
    return answer([], hint, { hint });
  }
  const inDomain = offered.map(({ id }) => id).filter((id) => domainOf(id) === query);
  if (inDomain.length === 0) return answer(found);
  return answer(found, `All of ${query}: ${inDomain.join(", ")}`, { inDomain });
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

function summary(action: Action, version: string | undefined): Found {
  const { id, title, kind } = action;
  const isLacking = version !== undefined && !availableOn(action, version);
  return {
    id,
    title,
    kind,
    unavailable: isLacking ? `not in this Arcane (${version})` : undefined,
  };
}

function answer(actions: Found[], footer?: string, extra?: Record<string, unknown>): Result {
  const lines = actions.map(({ id, title, kind, params, note, unavailable, inputSchema }) =>
    [
      `${id}${params === undefined ? "" : `(${params})`} [${kind}] ${title}`,
      unavailable,
      note,
      inputSchema && JSON.stringify(inputSchema),
    ].filter(Boolean).join("\n  ")
  );
  const text = [...lines, footer].filter(Boolean).join("\n");
  return { text: [text], structured: { actions, ...extra }, isError: false };
}
