import assert from "node:assert/strict";
import { actionById, allActions } from "../../catalog/catalog.ts";
import { searchActions } from "../../catalog/search/search.ts";
import { accuracyOf, doubtedShare, readSet, readUnserved } from "./request_sets.ts";

const search = (query: string) => searchActions(allActions(), query);
const floor = { first: 0.9, amongFive: 0.98 };

for (const set of ["tuning", "held_out"] as const) {
  Deno.test(`the ${set} requests find their actions, and no question a destructive one`, () => {
    const accuracy = accuracyOf(readSet(set), search);
    assert.ok(accuracy.first >= floor.first, `first: ${accuracy.first}`);
    assert.ok(accuracy.amongFive >= floor.amongFive, `among five: ${accuracy.amongFive}`);
    assert.equal(accuracy.destructiveFirst, 0);
  });

  Deno.test(`the ${set} requests accept only actions that exist`, () => {
    const ids = readSet(set).flatMap((request) => request.accept);
    assert.deepEqual(ids.filter((id) => !actionById(id)), []);
  });
}

Deno.test("no held-out request is among the tuning requests", () => {
  const tuned = new Set(readSet("tuning").map(({ query }) => query.toLowerCase()));
  assert.deepEqual(readSet("held_out").filter(({ query }) => tuned.has(query.toLowerCase())), []);
});

Deno.test("the search doubts most requests that nothing serves, and few others", () => {
  assert.ok(doubtedShare(readUnserved("tuning"), search) >= 0.7);
  assert.ok(doubtedShare(readSet("held_out").map(({ query }) => query), search) <= 0.05);
});
