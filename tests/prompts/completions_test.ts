import assert from "node:assert/strict";
import { LookUpCache } from "../../surfaces/look_up_cache.ts";
import { suggest } from "../../prompts/suggestions.ts";

const named = (...values: string[]) => values.map((value) => ({ value }));

Deno.test("suggest() puts an exact name first, then starts, then parts", () => {
  const volumes = named("my_data", "other", "data_old", "Data");
  assert.deepEqual(suggest("volumeName", " dAta", volumes), ["Data", "data_old", "my_data"]);
});

Deno.test("suggest() finds an ID by its start or its name, never by its middle", () => {
  const projects = [{ value: "00db-1", names: ["shop"] }, { value: "77aa-2", names: ["mydb"] }];
  assert.deepEqual(suggest("projectId", "db", projects), ["77aa-2"]);
  assert.deepEqual(suggest("projectId", "00d", projects), ["00db-1"]);
});

Deno.test("suggest() completes a list's last item, and repeats none", () => {
  assert.deepEqual(suggest("services", "web, ", named("web", "db", "db")), ["web,db"]);
});

Deno.test("suggest() offers no value that a prompt would refuse", () => {
  assert.deepEqual(suggest("volumeName", "", named("a b", "(hidden)", "ok")), ["ok"]);
});

Deno.test("LookUpCache shares a look-up however long it takes, then keeps it briefly", async () => {
  let now = 0;
  const recent = new LookUpCache<string>(2, 10, () => now);
  const slow = Promise.withResolvers<string>();
  const get = () => recent.get("key", () => Promise.resolve("again"));
  recent.get("key", () => slow.promise);
  now = 100;
  const shared = get();
  slow.resolve("first");
  assert.equal(await shared, "first");
  now = 109;
  assert.equal(await get(), "first");
  now = 110;
  assert.equal(await get(), "again");
});

Deno.test("LookUpCache forgets the oldest entry when it is full", async () => {
  const recent = new LookUpCache<string>(2, 10, () => 0);
  for (const key of ["a", "b", "c"]) await recent.get(key, () => Promise.resolve("old"));
  assert.equal(await recent.get("b", () => Promise.resolve("new")), "old");
  assert.equal(await recent.get("a", () => Promise.resolve("new")), "new");
});
