/**
 * Finds the actions that a request in plain words is after.
 *
 * @module
 */

import MiniSearch from "minisearch";
import type { Action } from "./action.ts";

const indexes = new WeakMap<Action[], MiniSearch>();

function buildIndex(actions: Action[]): MiniSearch {
  const index = new MiniSearch({ idField: "place", fields: ["id", "title", "words"] });
  index.addAll(actions.map(({ id, title, words }, place) => ({ place, id, title, words })));
  indexes.set(actions, index);
  return index;
}

/** The best matches among `offered`, best first. The index is built on first use. */
export function searchActions(offered: Action[], query: string, limit: number): Action[] {
  const index = indexes.get(offered) ?? buildIndex(offered);
  const hits = index.search(query, { boost: { id: 2, title: 2 }, fuzzy: 0.2, prefix: true });
  return hits.slice(0, limit).map((hit) => offered[hit.id]);
}
