import assert from "node:assert/strict";
import { SAMPLE_KEY } from "../../sample/sample.ts";
import { hang, serveSample } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import { connect } from "../support/client.ts";

/** Makes a route stream an activity's first lines, and hold its last until `end` is called. */
function slowStream(arcane, route, activityId) {
  const [started, last] = [Promise.withResolvers(), Promise.withResolvers()];
  async function* lines() {
    yield JSON.stringify({ type: "activity", activityId }) + "\n";
    yield JSON.stringify({ status: `Pulling with TOKEN=planted-1234 and ${SAMPLE_KEY}` }) + "\n";
    started.resolve();
    yield JSON.stringify(await last.promise) + "\n";
  }
  const override = arcane.override(route, () => {
    override[Symbol.dispose]();
    const body = ReadableStream.from(lines()).pipeThrough(new TextEncoderStream());
    return new Response(body, { headers: { "content-type": "application/x-json-stream" } });
  });
  return { started: started.promise, end: last.resolve };
}

const PULL = "POST /environments/0/projects/:id/pull";
const shop = { projectId: "shop" };
const DONE = { done: true };

testCases("work that outlasts the wait", {
  async "answers running, and activity.wait gives our verdict"(mcp, arcane) {
    const pull = slowStream(arcane, PULL, "a-1");
    const progress = [];
    const onProgress = ({ message }) => progress.push(message);
    const answer = succeeded(await mcp.call("project.pull", shop, { onProgress }));
    assert.equal(answer.structured.running, true);
    assertSays(answer, /activity\.wait/, new RegExp(answer.structured.activityId));
    assertHides({ text: progress.join(), structured: {} }, ["planted-1234", SAMPLE_KEY]);
    assert.match(progress.join(), /Pulling with/);
    await mcp.nextAudit({ action: "project.pull", outcome: "running" });

    const again = await mcp.call("activity.wait", { activityId: "a-1" });
    assert.equal(again.structured.running, true);
    assert.doesNotMatch(again.text, /do not/i);
    pull.end(DONE);
    await mcp.nextAudit({ action: "project.pull", outcome: "ok" });
    const end = succeeded(await mcp.call("activity.wait", { activityId: "a-1" }));
    assert.equal(end.structured.running, undefined);
    assert.doesNotMatch(end.text, /unchecked/);
    assert.equal(arcane.writes.length, 1);
  },

  async "that then fails is an error of activity.wait"(mcp, arcane) {
    const pull = slowStream(arcane, PULL, "a-2");
    await mcp.call("project.pull", shop);
    pull.end({ error: "manifest unknown" });
    await mcp.nextAudit({ action: "project.pull", outcome: "error" });
    assertSays(failed(await mcp.call("activity.wait", { activityId: "a-2" })), /manifest unknown/);
  },

  async "keeps its project's lock, and holds a prune back, but nothing else"(mcp, arcane) {
    const pull = slowStream(arcane, PULL, "a-3");
    await mcp.call("project.pull", shop);
    for (const [action, params] of [["project.down", shop], ["network.prune", {}]]) {
      const { structured } = failed(await mcp.call(action, params, { confirm: true }));
      assert.deepEqual([structured.error.reason, structured.changed], ["busy", "no"]);
    }
    assert.equal(arcane.writes.length, 1);
    succeeded(await mcp.call("container.restart", { containerId: "sick" }));
    succeeded(await mcp.call("project.down", { projectId: "broken" }, { confirm: true }));
    pull.end(DONE);
    await mcp.nextAudit({ action: "project.pull", outcome: "ok" });
    succeeded(await mcp.call("project.down", shop, { confirm: true }));
  },

  async "goes on, with its lock, when the client cancels"(mcp, arcane) {
    const pull = slowStream(arcane, PULL, "a-4");
    const cancel = new AbortController();
    const onProgress = () => cancel.abort();
    await assert.rejects(mcp.call("project.pull", shop, { signal: cancel.signal, onProgress }));
    await mcp.nextAudit({ action: "project.pull", reason: "cancelled" });
    const down = await mcp.call("project.down", shop, { confirm: true });
    assert.equal(down.structured.error.reason, "busy");
    pull.end(DONE);
    succeeded(await mcp.call("activity.wait", { activityId: "a-4" }));
  },

  async "is checked afterwards when it is a deploy"(mcp, arcane) {
    const up = slowStream(arcane, "POST /environments/0/projects/:id/up", "a-5");
    assert.equal((await mcp.call("project.up", shop)).structured.running, true);
    const { summary } = arcane.world.engines[0].containers
      .find(({ details }) => details.name === "shop-db-1");
    Object.assign(summary, { state: "exited", status: "Exited (1) 1 second ago" });
    up.end(DONE);
    await mcp.nextAudit({ action: "project.up", outcome: "error" });
    assertSays(failed(await mcp.call("activity.wait", { activityId: "a-5" })), /db - exited/);
  },

  async "answers running though Arcane names no activity"(mcp, arcane) {
    const released = new AbortController();
    arcane.override("POST /environments/0/networks/prune", async (_, sample) => {
      await hang(released.signal);
      return sample();
    });
    const { running, activityId } =
      (await mcp.call("network.prune", {}, { confirm: true })).structured;
    assert.equal(running, true);
    const restart = failed(await mcp.call("container.restart", { containerId: "sick" }));
    assertSays(restart, /behind network\.prune/, new RegExp(activityId));
    released.abort();
    assert.equal(
      succeeded(await mcp.call("activity.wait", { activityId })).structured.action,
      "network.prune",
    );
  },
}, { version: "2.8", env: { ARCANE_MCP_WAIT: "700ms" } });

Deno.test("work that is still running when the client leaves gets its closing record", async () => {
  await using arcane = serveSample({ version: "2.8" });
  const mcp = await connect({ env: { ...arcane.env, ARCANE_MCP_WAIT: "700ms" } });
  const pull = slowStream(arcane, PULL, "a-6");
  await mcp.call("project.pull", shop);
  await mcp.client.close();
  await mcp.nextAudit({ action: "project.pull", outcome: "error", reason: "cancelled" });
  pull.end(DONE);
});

testCases("changes to one project", {
  async "never overlap"(mcp, arcane) {
    let [active, most] = [0, 0];
    arcane.override("PUT /environments/0/projects/:id", async (_, sample) => {
      most = Math.max(most, ++active);
      const response = await sample();
      active--;
      return response;
    });
    const names = ["A", "B", "C", "D", "E"];
    const set = (name) => mcp.call("project.set_env", { ...shop, variables: { [name]: "1" } });
    (await Promise.all(names.map(set))).forEach(succeeded);
    const { text } = await mcp.call("project.compose", shop);
    for (const name of names) assert.match(text, new RegExp(`\\b${name}=1`));
    assert.equal(most, 1);
  },

  async "take a name, and list the candidates for one that fits none or two"(mcp, arcane) {
    assertSays(failed(await mcp.call("project.get", { projectId: "Shop" })), /exact name/, /shop/);
    assertSays(failed(await mcp.call("container.list", { environmentId: "nas" })), /edge/);
    assertSays(succeeded(await mcp.call("container.list", { environmentId: "edge" })), /edge-web/);
    const { projects } = arcane.world.engines[0];
    projects.push({ ...projects[0], id: crypto.randomUUID(), name: "2048" });
    assertSays(succeeded(await mcp.call("project.get", { projectId: 2048 })), /2048/);
    projects.pop();
    projects.find(({ name }) => name === "broken").name = "shop";
    const answer = failed(await mcp.call("project.down", shop, { confirm: true }));
    assertSays(answer, /more than one project/, ...projects.map(({ id }) => new RegExp(id)));
    assert.deepEqual(arcane.writes, []);
  },
}, { env: { ARCANE_MCP_MAX_REQUESTS: "10" } });
