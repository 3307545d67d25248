/**
 * Arcane's envelopes and error shapes.
 *
 * @module
 */

import type { Call } from "./call.ts";
import type { Data } from "./world.ts";

const TITLES: Record<number, string> = {
  400: "Bad Request",
  401: "Unauthorized",
  404: "Not Found",
  409: "Conflict",
  422: "Unprocessable Entity",
  500: "Internal Server Error",
  502: "Bad Gateway",
};

const DEFAULT_LIMIT = 20;

export class Problem extends Error {
  constructor(readonly status: number, detail: string, readonly errors?: Data[]) {
    super(detail);
  }

  toResponse(): Response {
    const { status, message: detail, errors } = this;
    const headers = { "content-type": "application/problem+json" };
    return Response.json({ title: TITLES[status], status, detail, errors }, { status, headers });
  }
}

/** For the end of a look-up: `find(…) ?? fail(404, …)`. */
export function fail(status: number, detail: string): never {
  throw new Problem(status, detail);
}

/** An error in the shape of the manager's proxy to remote environments. */
export function proxyError(status: number, error: string): Response {
  return Response.json({ data: { error }, success: false }, { status });
}

export function ok(data: unknown, status = 200): Response {
  return Response.json({ success: true, data }, { status });
}

export function download(text: string, name: string): Response {
  const headers = {
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename="${name}"`,
  };
  return new Response(text, { headers });
}

/** A list, searched, sorted and cut as the query asks. */
export function page({ query }: Pick<Call, "query">, all: Data[], counts?: Data): Response {
  const search = query.search?.toLowerCase() ?? "";
  const found = all.filter((item) => searchText(item).includes(search));
  if (query.sort) {
    const key = (item: Data) => item[query.sort!] ?? item[`${query.sort}s`] ?? "";
    const direction = query.order === "desc" ? -1 : 1;
    found.sort((a, b) => direction * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
  }
  const start = Number(query.start ?? 0);
  const limit = query.limit === "-1" ? found.length || 1 : Number(query.limit) || DEFAULT_LIMIT;
  const pagination = {
    totalPages: Math.ceil(found.length / limit),
    totalItems: found.length,
    currentPage: Math.floor(start / limit) + 1,
    itemsPerPage: limit,
    grandTotalItems: all.length,
  };
  const data = found.slice(start, start + limit);
  return Response.json({ success: true, data, counts, pagination });
}

function searchText({ name, names, image, repoTags, title, resourceName, username }: Data): string {
  return [name, names, image, repoTags, title, resourceName, username].join(" ").toLowerCase();
}

/** Keeps the items that a true-or-false filter asks for, or all if it was not given. */
export function filterBy(items: Data[], field: string, wanted: string | undefined): Data[] {
  return wanted ? items.filter((item) => String(item[field]) === wanted) : items;
}

export function jsonLines(lines: Data[]): Response {
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  return new Response(text, { headers: { "content-type": "application/x-json-stream" } });
}
