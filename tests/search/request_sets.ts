/**
 * The labelled requests in `requests/`, and how well a search answers them.
 *
 * @module
 */

import type { Action } from "../../catalog/action.ts";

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

export function readSet(name: "tuning" | "held_out"): Labelled[] {
  const text = Deno.readTextFileSync(new URL(`requests/${name}.tsv`, import.meta.url));
  const [_header, ...rows] = text.trim().split(/\r?\n/).filter((line) => !line.startsWith("#"));
  return rows.map((row) => {
    const [kind, asksOnly, accept, query] = row.split("\t");
    return { kind, asksOnly: asksOnly === "true", accept: accept.split(" "), query };
  });
}

export function accuracyOf(requests: Labelled[], search: (query: string) => Action[]): Accuracy {
  let [first, amongFive, destructiveFirst] = [0, 0, 0];
  for (const { query, accept, asksOnly } of requests) {
    const found = search(query).slice(0, 5);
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
