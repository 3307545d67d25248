import assert from "node:assert/strict";
import { SAMPLE_KEY } from "../../sample/sample.ts";
import { heldStream, serveSample } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import { connect } from "../support/client.ts";

/** Makes the next pull hold its last line until `end` is called. */
function slowPull(arcane, activityId) {
  const status = `Pulling with TOKEN=planted-1234 and ${SAMPLE_KEY}`;
  const { response, end } = heldStream(activityId, { status });
  const sent = Promise.withResolvers();
  arcane.override("POST /environments/0/projects/:id/pull", () => (sent.resolve(), response));
  return { sent: sent.promise, end };
}

const shop = { projectId: "shop" };
const DONE = { done: true };

testCases("work that the client cancels", {
  async "goes on, with its lock, and its progress shows no secret"(mcp, arcane) {
    const pull = slowPull(arcane, "a-4");
    const cancel = new AbortController();
    const progress = [];
    function onProgress({ message }) {
      progress.push(message);
      if (/Pulling with/.test(message)) cancel.abort();
    }
    await assert.rejects(mcp.call("project.pull", shop, { signal: cancel.signal, onProgress }));
    assertHides({ text: progress.join(), structured: {} }, ["planted-1234", SAMPLE_KEY]);
    await mcp.nextAudit({ action: "project.pull", reason: "cancelled" });
    const down = await mcp.call("project.down", shop, { confirm: true });
    assert.equal(down.structured.error.reason, "busy");
    pull.end(DONE);
    succeeded(await mcp.call("activity.wait", { activityId: "a-4" }));
  },
}, { version: "2.8", env: { ARCANE_MCP_WAIT: "3s" } });

Deno.test("work that is still running when the client leaves gets its closing record", async () => {
  await using arcane = serveSample({ version: "2.8" });
  const mcp = await connect({ env: arcane.env });
  const pull = slowPull(arcane, "a-6");
  const unanswered = assert.rejects(mcp.call("project.pull", shop));
  await pull.sent;
  await mcp.client.close();
  await unanswered;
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
