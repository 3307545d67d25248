/**
 * Reaching Arcane with settings as people type them, and letting go of it when the client leaves.
 *
 * @module
 */

import assert from "node:assert/strict";
import { once } from "node:events";
import { sendFrames, serveSample } from "../support/arcane.ts";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import { runCommand, spawn } from "../support/process.ts";

testCases("an unreachable environment", {
  async "is named with Arcane's reason in each shape of error, and 0 is left alone"(mcp, arcane) {
    const calls = [
      ["container.list", {}],
      ["activity.list", {}],
      ["environment.version", {}],
      ["environment.test", {}],
      ["container.restart", { containerId: "chatty" }],
      ["container.logs", { containerId: "chatty" }],
    ] as const;
    for (const [action, params] of calls) {
      const answer = await mcp.call(action, { ...params, environmentId: arcane.idOf("offline") });
      assertSays(failed(answer), /environment.*unreachable/i, /connection refused/);
      assert.equal(answer.structured.items, undefined);
    }
    assert.deepEqual(arcane.requests.filter(({ path }) => path.startsWith("/environments/0")), []);
  },
  async "is told from a proxy that can't reach Arcane itself"(mcp, arcane) {
    arcane.override("GET /*", () => new Response("Bad Gateway", { status: 502 }));
    const answer = failed(await mcp.call("container.list", { environmentId: arcane.idOf("edge") }));
    assert.doesNotMatch(answer.text, /environment.*unreachable/i);
    assert.equal(answer.structured.error.status, 502);
  },
  async "is told from one that does not exist"(mcp) {
    assertSays(failed(await mcp.call("container.list", { environmentId: "prod" })), /prod/, /edge/);
  },
  async "gives no list when it dies in the middle of one"(mcp, arcane) {
    const headers = { "content-type": "application/json" };
    arcane.override(
      "GET /environments/:id/containers",
      () => new Response('{"success":true,"data":[', { headers }),
    );
    failed(await mcp.call("container.list", { environmentId: arcane.idOf("edge") }));
  },
  async "does not keep another from answering"(mcp, arcane) {
    const [offline, edge] = await Promise.all(
      ["offline", "edge"].map((name) =>
        mcp.call("container.list", { environmentId: arcane.idOf(name) })
      ),
    );
    failed(offline);
    assertSays(succeeded(edge), /edge-web/);
  },
});

const LIST = ["call", "container.list"];

Deno.test("a URL reaches the same routes however it ends", async (t) => {
  await using arcane = serveSample();
  for (const ending of ["/", "/api", "/api/", " \r"]) {
    await t.step(JSON.stringify(ending), async () => {
      const { code, stdout, stderr } = await runCommand(LIST, {
        ...arcane.env,
        ARCANE_URL: arcane.url + ending,
      });
      assert.equal(code, 0, stdout + stderr);
      assert.match(stdout, /chatty/);
    });
  }
});

Deno.test("a key works inside quotes or white space, with a warning that omits it", async (t) => {
  await using arcane = serveSample();
  for (const typed of ['"KEY"', "'KEY'", "KEY ", ' "KEY"\r']) {
    await t.step(JSON.stringify(typed), async () => {
      const ARCANE_API_KEY = typed.replace("KEY", arcane.key);
      const { code, stdout, stderr } = await runCommand(LIST, { ...arcane.env, ARCANE_API_KEY });
      assert.equal(code, 0, stdout + stderr);
      assert.match(stderr, /WARN.*ARCANE_API_KEY/);
      assert.ok(!(stdout + stderr).includes(arcane.key));
    });
  }
});

Deno.test("a wrong key is named as the cause, and not shown", async () => {
  await using arcane = serveSample();
  const { code, stdout, stderr } = await runCommand(LIST, {
    ...arcane.env,
    ARCANE_API_KEY: "arc_wrong",
  });
  assert.equal(code, 1);
  assert.match(stdout + stderr, /ARCANE_API_KEY/);
  assert.doesNotMatch(stdout + stderr, /arc_wrong/);
});

const FOLLOW_LOG = [
  {
    id: 1,
    method: "initialize",
    params: {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    },
  },
  { method: "notifications/initialized" },
  {
    id: 2,
    method: "tools/call",
    params: {
      name: "arcane_execute_action",
      arguments: { action: "container.logs", params: { containerId: "chatty", followSeconds: 45 } },
    },
  },
].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");

for (const dies of [false, true]) {
  Deno.test(`the process ends mid-stream when its client ${dies ? "dies" : "closes stdin"}`, async () => {
    await using arcane = serveSample();
    const opened = Promise.withResolvers<WebSocket>();
    arcane.override("GET /environments/0/ws/containers/:id/logs", (request) => {
      const { socket, response } = sendFrames(request, []);
      socket.addEventListener("open", () => opened.resolve(socket));
      return response;
    });
    await using child = spawn([], arcane.env);
    const input = child.stdin.getWriter();
    await input.write(new TextEncoder().encode(FOLLOW_LOG));
    const socket = await Promise.race([
      opened.promise,
      child.status.then(() => assert.fail("it ended early")),
    ]);
    const closed = Promise.any([once(socket, "close"), once(socket, "error")]);

    // A client that dies takes the other end of all three pipes with it.
    if (dies) await Promise.all([child.stdout.cancel(), child.stderr.cancel()]);
    await input.close();

    assert.equal((await child.status).code, 0);
    await closed;
    if (dies) return;
    assert.doesNotMatch(await child.stdout.text(), /"id":2/, "it waited for the log read to end");
    await child.stderr.cancel();
  });
}
