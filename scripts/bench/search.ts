/**
 * How often search finds the right action, for each set and kind of request, and how long it takes.
 *
 * @module
 */

import { allActions } from "../../catalog/catalog.ts";
import { type Matches, searchActions } from "../../catalog/search/search.ts";
import { accuracyOf, type Labelled, readSet } from "../../tests/search/request_sets.ts";
import { figure, median, type Row } from "./measure.ts";

function search(query: string): Matches {
  return searchActions(allActions(), query);
}

function timeOfSearch({ query }: Labelled): number {
  const start = performance.now();
  search(query);
  return performance.now() - start;
}

function accuracyRow(name: string, target: string, requests: Labelled[]): Row {
  const { first, amongFive, destructiveFirst } = accuracyOf(requests, search);
  return [
    `${name} (${requests.length})`,
    target,
    `${figure(first * 100, 1)}% / ${figure(amongFive * 100, 1)}% / ${destructiveFirst}`,
  ];
}

function accuracyRows(name: string, requests: Labelled[]): Row[] {
  const measure = `Right action first / among five / destructive first for a question, ${name}`;
  const kinds = [...Map.groupBy(requests, ({ kind }) => kind)];
  return [
    accuracyRow(measure, "≥ 90% / ≥ 98% / 0", requests),
    ...kinds.map(([kind, some]) => accuracyRow(`… ${kind}`, "", some)),
  ];
}

export function measureSearch(): Promise<Row[]> {
  const [heldOut, tuning] = [readSet("held_out"), readSet("tuning")];
  const [first, ...later] = [...heldOut, ...tuning].map(timeOfSearch);
  const slow = later.toSorted((a, b) => a - b)[Math.floor(later.length * 0.95)];
  return Promise.resolve([
    ...accuracyRows("held-out requests", heldOut),
    accuracyRow("… the requests that it was tuned on", "", tuning),
    ["The first search, which builds the index, in process", "", `${figure(first)} ms`],
    [
      "A later search in process, median / 95th percentile",
      "≤ 2 ms",
      `${figure(median(later), 2)} / ${figure(slow, 2)} ms`,
    ],
  ]);
}
