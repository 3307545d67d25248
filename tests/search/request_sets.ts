/**
 * The labelled requests in `requests/`, and how well a search answers them.
 *
 * @module
 */

import type { Matches } from "../../catalog/search/search.ts";

type Search = (query: string) => Matches;

export interface Labelled {
  kind: string;
  asksOnly: boolean;
  accept: string[];
  query: string;
}

export interface Accuracy {
  requests: number;
  /** Shares, from 0 to 1, of requests with a right action first, and among the first five. */
  first: number;
  amongFive: number;
  /** How many requests that only ask got a destructive action first. */
  destructiveFirst: number;
}

function linesOf(file: string): string[] {
  const text = Deno.readTextFileSync(new URL(`requests/${file}`, import.meta.url));
  return text.trim().split(/\r?\n/).filter((line) => !line.startsWith("#"));
}

export function readSet(name: "tuning" | "held_out"): Labelled[] {
  const [_header, ...rows] = linesOf(`${name}.tsv`);
  return rows.map((row) => {
    const [kind, asksOnly, accept, query] = row.split("\t");
    return { kind, asksOnly: asksOnly === "true", accept: accept.split(" "), query };
  });
}

/** Requests that no action serves. */
export function readUnserved(name: "tuning" | "held_out"): string[] {
  return linesOf(`unserved_${name}.txt`);
}

/** The share of requests, from 0 to 1, for which the search says that no action fits. */
export function doubtedShare(queries: string[], search: Search): number {
  return queries.filter((query) => !search(query).fits).length / queries.length;
}

export function accuracyOf(requests: Labelled[], search: Search): Accuracy {
  let [first, amongFive, destructiveFirst] = [0, 0, 0];
  for (const { query, accept, asksOnly } of requests) {
    const found = search(query).actions.slice(0, 5);
    const place = found.findIndex((action) => accept.includes(action.id));
    if (place === 0) first++;
    if (place >= 0) amongFive++;
    if (asksOnly && found[0]?.kind === "destructive") destructiveFirst++;
  }
  const { length } = requests;
  return {
    requests: length,
    first: first / length,
    amongFive: amongFive / length,
    destructiveFirst,
  };
}
