import assert from "node:assert/strict";
import { Locks } from "../../pipeline/run/locks.ts";

const [a, b, c] = [{}, {}, {}];
const on = (owner, resource, work = resource) => ({
  owner,
  work,
  environmentId: "0",
  alone: !resource,
  resource,
});

Deno.test("claims on one resource are granted in order of arrival", () => {
  const locks = new Locks();
  const [first, second, third] = [a, b, c].map((owner, n) =>
    locks.claim(on(owner, "shop", `work ${n}`))
  );
  assert.deepEqual([first, second].map((lock) => lock.blocker()), [undefined, "work 0"]);
  first.release();
  assert.deepEqual([second, third].map((lock) => lock.blocker()), [undefined, "work 1"]);
});

Deno.test("a job never waits for itself, nor for a prune that waits for it", () => {
  const locks = new Locks();
  locks.claim(on(a, "shop"));
  const prune = locks.claim(on(b, undefined, "prune"));
  assert.equal(prune.blocker(), "shop");
  assert.equal(locks.claim(on(a, "shop")).isNested, true);
  assert.equal(locks.claim(on(a, "shop_data")).blocker(), undefined);
  assert.equal(locks.claim(on(c, "blog")).blocker(), "prune");
});
