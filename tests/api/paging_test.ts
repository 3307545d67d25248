import assert from "node:assert/strict";
import fc from "fast-check";
import { clientOf, fails, mock, ok, test } from "./mock.ts";

/** A database list as Arcane 2.0 serves it, or without totals as Arcane 3 does. */
function databaseList(rows: number[], counts: boolean) {
  return {
    fetch(url: URL) {
      const asked = Number(url.searchParams.get("limit"));
      const limit = asked < 0 ? rows.length || 1 : Math.min(asked, 100);
      const start = Math.floor(Number(url.searchParams.get("start")) / limit) * limit;
      const pagination = counts
        ? { totalItems: rows.length }
        : { totalItems: -1, hasNextPage: start + limit < rows.length };
      return Promise.resolve(ok(rows.slice(start, start + limit), { pagination }));
    },
  };
}

test("any start and limit give exactly those rows", async () => {
  const upTo = (max) => fc.integer({ min: 0, max });
  const limits = fc.oneof(fc.constant(-1), fc.integer({ min: 1, max: 260 }));
  const modes = fc.constantFrom("database", "whole");
  await fc.assert(
    fc.asyncProperty(
      upTo(330),
      upTo(350),
      limits,
      modes,
      fc.boolean(),
      async (size, start, limit, mode, counts) => {
        const rows = Array.from({ length: size }, (_, index) => index);
        const { send } = clientOf("http://arcane.test", { connector: databaseList(rows, counts) });
        const { data, page } = await send({ paging: { start, limit, mode } });
        const end = limit < 0 ? Infinity : start + limit;
        assert.deepEqual(data, rows.slice(start, end));
        assert.equal(page.hasMore, end < size);
        assert.equal(page.total ?? (counts ? NaN : size), size);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("pages of a list that Arcane gives whole hold each row once", async () => {
  const names = Array.from({ length: 32 }, (_, index) => `v${index}`);
  await using arcane = mock(() => ok(names, { pagination: { totalItems: 32 } }));
  const rows: string[] = [];
  for (let start = 0, more = true; more; start += 5) {
    const paging = { start, limit: 5, mode: "whole" };
    const { data, page } = await arcane.send({ query: [["sort", "name"]], paging });
    rows.push(...data);
    assert.equal(page.total, 32);
    more = page.hasMore;
  }
  assert.deepEqual(rows, names);
  assert.equal(String(arcane.seen[6].query), "sort=name&start=0&limit=-1");
});

test("a null list is empty, a picked one is cut, and anything else is an error", async () => {
  const answers = [ok(null), ok({ jobs: [1, 2, 3] }), ok({ jobs: [] })];
  await using arcane = mock(() => answers.shift());
  const paging = { start: 1, limit: 1, mode: "unpaged" };
  assert.deepEqual((await arcane.send({ paging })).data, []);
  assert.deepEqual(await arcane.send({ paging, pick: "jobs" }), {
    data: [2],
    page: { start: 1, total: 3, hasMore: true },
  });
  await fails(arcane.send({ paging }), "unexpected_reply");
  assert.equal(arcane.seen[0].query.size, 0);
});
