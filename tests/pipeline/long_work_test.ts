/** Work that outlasts `ARCANE_MCP_WAIT`, on the sample and a fake clock. @module */

import assert from "node:assert/strict";
import { createSample } from "../../sample/arcane.ts";
import { heldStream } from "../support/arcane.ts";
import { scriptedSample } from "../support/scripted.ts";

const shop = { projectId: "shop" };
const DONE = { done: true };
const APPROVED = { confirm: true };

/** A server whose first change to a path that ends so is answered by `held`. */
function holding(ending, held) {
  const sample = createSample({ version: "2.8" });
  let wasHeld = false;
  async function fetch(url, init) {
    const isHeld = !wasHeld && init.method === "POST" && url.pathname.endsWith(ending);
    wasHeld ||= isHeld;
    if (isHeld && held instanceof Response) return held;
    if (isHeld) await held;
    return await sample.fetch(new Request(url, init));
  }
  const connect = () => Promise.reject(new Error("no socket"));
  return { ...scriptedSample({ fetch, connect }, { waitMs: 45_000 }), world: sample.world };
}

Deno.test("long work answers running, and activity.wait gives our verdict", async () => {
  const pull = heldStream("a-1");
  await using server = holding("/pull", pull.response);
  const { structured, text } = await server.call("project.pull", shop);
  assert.equal(structured.running, true);
  assert.match(text.join(), new RegExp(`activity\\.wait.*${structured.activityId}`, "s"));

  const again = await server.call("activity.wait", { activityId: "a-1" });
  assert.equal(again.structured.running, true);
  assert.doesNotMatch(again.text.join(), /do not/i);
  pull.end(DONE);
  const end = await server.call("activity.wait", { activityId: "a-1" });
  assert.deepEqual([end.isError, end.structured.running], [false, undefined]);
  assert.doesNotMatch(end.text.join(), /unchecked/);
  assert.equal(server.writes().length, 1);
});

Deno.test("long work that then fails is an error of activity.wait", async () => {
  const pull = heldStream("a-2");
  await using server = holding("/pull", pull.response);
  await server.call("project.pull", shop);
  pull.end({ error: "manifest unknown" });
  const { isError, text } = await server.call("activity.wait", { activityId: "a-2" });
  assert.equal(isError, true);
  assert.match(text.join(), /manifest unknown/);
});

Deno.test("long work keeps its project's lock, and holds a prune back, but nothing else", async () => {
  const pull = heldStream("a-3");
  await using server = holding("/pull", pull.response);
  await server.call("project.pull", shop);
  for (const [action, params] of [["project.down", shop], ["network.prune", {}]]) {
    const { structured } = await server.call(action, params, APPROVED);
    assert.deepEqual([structured.error.reason, structured.changed], ["busy", "no"]);
  }
  assert.equal(server.writes().length, 1);
  const stop = await server.call("container.stop", { containerId: "chatty" }, APPROVED);
  assert.equal(stop.isError, false, stop.text[0]);
  pull.end(DONE);
  assert.equal((await server.call("project.down", shop, APPROVED)).isError, false);
});

Deno.test("a long deploy is checked afterwards", async () => {
  const up = heldStream("a-4");
  await using server = holding("/up", up.response);
  assert.equal((await server.call("project.up", shop)).structured.running, true);
  const { summary } = server.world.engines[0].containers
    .find(({ details }) => details.name === "shop-db-1");
  Object.assign(summary, { state: "exited", status: "Exited (1) 1 second ago" });
  up.end(DONE);
  const { isError, text } = await server.call("activity.wait", { activityId: "a-4" });
  assert.equal(isError, true);
  assert.match(text.join(), /db - exited/);
});

Deno.test("long work answers running though Arcane names no activity", async () => {
  const released = Promise.withResolvers();
  await using server = holding("/networks/prune", released.promise);
  const { running, activityId } = (await server.call("network.prune", {}, APPROVED)).structured;
  assert.equal(running, true);
  const { text } = await server.call("container.restart", { containerId: "sick" });
  assert.match(text.join(), new RegExp(`behind network\\.prune.*${activityId}`, "s"));
  released.resolve();
  const { structured } = await server.call("activity.wait", { activityId });
  assert.equal(structured.action, "network.prune");
});
