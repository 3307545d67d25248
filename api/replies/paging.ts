/** Gives exactly the rows asked for, whatever Arcane makes of `start` and `limit`. */

import { type Envelope, fetchEnvelope } from "./envelope.ts";
import type { Exchange, Outgoing } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { entriesIn, treeWarnings } from "../files/file_tree.ts";
import { numberOf, valueAt } from "../../base/json.ts";
import type { ApiRequest, Paging, Reply } from "../request.ts";

/** A database list silently gives no more than this, and rounds `start` down to a whole page. */
const LARGEST_PAGE = 100;
const MAX_PAGES = 200;

export async function readPage(
  exchange: Exchange,
  request: ApiRequest & Outgoing,
  { start, limit, mode, folder }: Paging,
): Promise<Reply> {
  const end = limit < 0 ? Infinity : start + limit;
  const size = mode === "database" && limit > 0 ? pageSize(start, limit) : -1;
  const first = size > 0 ? start - start % size : 0;
  const rows: unknown[] = [];
  let envelope: Envelope;
  let more: boolean;
  let previous: unknown[] = [];
  let pages = 0;
  do {
    if (++pages > MAX_PAGES) {
      const message = `The list had not ended after ${MAX_PAGES} pages (${rows.length} items).`;
      throw new Failure("too_large", `${message} Ask for less, with a filter or with limit.`);
    }
    const offset = first + rows.length;
    const paging = mode === "unpaged" ? {} : { start: String(offset), limit: String(size) };
    const query = [...request.query, ...Object.entries(paging)];
    envelope = await fetchEnvelope(exchange, { ...request, query });
    // Past the end, some lists answer with their last page.
    const items = offset >= (totalIn(envelope) ?? Infinity)
      ? []
      : itemsIn(envelope, request.pick, folder);
    if (previous.length > 0 && JSON.stringify(items) === JSON.stringify(previous)) {
      const message = "Arcane, or a cache in front of it, gives the same page again and again.";
      throw new Failure("unexpected_reply", `${message} Ask for fewer items with limit.`);
    }
    previous = items;
    for (const item of items) rows.push(item);
    more = mode !== "unpaged" && items.length > 0 && hasMore(envelope, first + rows.length);
  } while (more && first + rows.length < end);

  const read = first + rows.length;
  const total = totalIn(envelope) ?? (more || (first > 0 && read === first) ? undefined : read);
  return {
    data: rows.slice(start - first, end - first),
    page: { start, total, hasMore: more || read > end },
    warnings: [...envelope.warnings, ...treeWarnings(envelope.data)],
  };
}

function pageSize(start: number, limit: number): number {
  return limit <= LARGEST_PAGE && start % limit === 0 ? limit : LARGEST_PAGE;
}

function itemsIn({ data }: Envelope, pick?: string, folder?: string): unknown[] {
  const items = (pick ? valueAt(data, pick) : data) ?? [];
  if (Array.isArray(items)) return folder === undefined ? items : entriesIn(folder, items, data);
  throw new Failure(
    "unexpected_reply",
    "Arcane answered with something other than a list. This version of it may not be supported.",
  );
}

/** Arcane 3 gives -1 where it does not count. */
function totalIn({ pagination: { totalItems } }: Envelope): number | undefined {
  return typeof totalItems === "number" && totalItems >= 0 ? totalItems : undefined;
}

function hasMore({ pagination }: Envelope, read: number): boolean {
  return pagination.hasNextPage === true || read < numberOf(pagination.totalItems);
}
