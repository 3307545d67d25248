import assert from "node:assert/strict";
import { createArcane } from "../../api/arcane.ts";
import { Slots } from "../../api/http/slots.ts";
import { UNCANCELLED } from "../../base/waiting.ts";
import { after, fakeClock } from "../support/clock.ts";

const remote = (name, key = "a") => ({ name, key, width: 1, isRemote: true });

/** Gives the time at which it was admitted. Without `ms`, it is never answered. */
async function request(slots, lane, ms?) {
  const free = await slots.take(lane, UNCANCELLED);
  const admittedAt = performance.now() - 1;
  if (ms !== undefined) await after(ms).then(free);
  return admittedAt;
}

Deno.test("behind 150 reads of one key, another key goes next", async () => {
  using clock = fakeClock();
  const order = [];
  const connector = {
    fetch(_url, { headers }) {
      order.push(headers.get("x-api-key"));
      return after(200, Response.json({ success: true, data: {} }));
    },
  };
  const url = new URL("http://arcane.test");
  const arcane = createArcane({ url, connector, headers: {}, timeoutMs: 5000, maxRequests: 2 });
  const get = {
    method: "GET",
    path: "/x",
    query: [],
    headers: {},
    credential: "caller",
    reply: "json",
  };
  const send = (apiKey) => arcane.client({ apiKey }).send(get, { signal: UNCANCELLED });
  const crowd = Array.from({ length: 150 }, () => send("busy"));
  await clock.advance(1100);
  const sentBefore = order.length;
  await clock.until(Promise.all([...crowd, send("other")]));
  assert.equal(order.indexOf("other"), sentBefore);
});

Deno.test("a key gets no more turns by asking many hosts", async () => {
  using clock = fakeClock();
  const slots = new Slots(1);
  const wide = Array.from({ length: 20 }, (_, at) => request(slots, remote(`host${at}`), 100));
  const narrow = [1, 2, 3].map(() => request(slots, remote("nas", "b"), 100));
  await clock.until(Promise.all(wide));
  assert.deepEqual(await Promise.all(narrow), [100, 300, 500]);
});

Deno.test("keys that keep coming back don't starve one with a long queue", async () => {
  using clock = fakeClock();
  const slots = new Slots(1);
  const others = ["b", "c"].map(async (key) => {
    for (let turn = 0; turn < 20; turn++) await request(slots, remote("nas", key), 100);
  });
  const queued = [1, 2, 3].map(() => request(slots, remote("nas"), 100));
  await clock.until(Promise.all(others));
  assert.ok((await queued[2]) <= 800);
});

Deno.test("a silent agent holds a slot for a second, and then goes last", async () => {
  using clock = fakeClock();
  const slots = new Slots(1);
  await clock.until(request(slots, remote("nas"), 200));
  const hung = [1, 2].map(() => request(slots, remote("hung")));
  const healthy = [1, 2].map(() => request(slots, remote("nas"), 200));
  assert.deepEqual(await clock.until(Promise.all([...hung, ...healthy])), [200, 1600, 1200, 1400]);
});

Deno.test("a slow Arcane keeps the whole hold, so the cap still guards its memory", async () => {
  using clock = fakeClock();
  const slots = new Slots(1);
  await clock.until(request(slots, remote("nas"), 2000));
  const both = [request(slots, remote("pi"), 2500), request(slots, remote("nas"), 2000)];
  assert.deepEqual(await clock.until(Promise.all(both)), [2000, 4500]);
});
