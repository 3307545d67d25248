import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { hang, serveSample } from "../support/arcane.ts";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { httpClient, post, serveHttp } from "../support/http.ts";
import { runCommand } from "../support/process.ts";

const TOKEN = { authorization: "Bearer shared-token" };
const unused = { volumeName: "unused_data" };
const accept = () => ({ action: "accept", content: {} });
const withToken = (arcane) => ({ ...arcane.env, ARCANE_MCP_HTTP_TOKEN: "shared-token" });

Deno.test("over HTTP", async (t) => {
  await using arcane = serveSample();
  await using server = await serveHttp(withToken(arcane));

  for (const era of ["legacy", "modern"]) {
    await t.step(`a ${era} client is asked, hears progress and can cancel`, async () => {
      arcane.reset();
      await using mcp = await httpClient(server.url, TOKEN, { era, elicit: accept });
      succeeded(await mcp.call("volume.delete", unused));
      assert.equal(arcane.writes.length, 1);

      const progress = [];
      const onprogress = (note) => progress.push(note);
      succeeded(await mcp.call("project.pull", { projectId: "shop" }, { onprogress }));
      assert.ok(progress.length > 0);

      const cancel = new AbortController();
      const action = era === "modern" ? "volume.list" : "network.list";
      arcane.override("GET /environments/0/*", () => (cancel.abort(), hang()));
      await assert.rejects(mcp.call(action, {}, { signal: cancel.signal }));
      await server.log(new RegExp(`action=${action} outcome=error reason=cancelled`));
    });
  }

  await t.step(
    "a caller's own key is the one sent, and only its fingerprint is logged",
    async () => {
      arcane.reset();
      await using mcp = await httpClient(server.url, { ...TOKEN, "x-arcane-api-key": "arc_mine" });
      failed(await mcp.call("image.list"));
      assert.equal(arcane.requests.at(-1).headers["x-api-key"], "arc_mine");
      const fingerprint = createHash("sha256").update("arc_mine").digest("hex").slice(0, 12);
      await server.log(
        new RegExp(`action=image.list outcome=error .*status=401 key=${fingerprint}\n`),
      );
      assert.doesNotMatch(server.stderr, /arc_|shared-token/);
    },
  );

  await t.step("a cancel is heard when the body came after the headers", async () => {
    arcane.reset();
    const inTwoParts = (url, { body, ...init }) =>
      fetch(url, {
        ...init,
        body: ReadableStream.from(async function* () {
          await (await fetch(new URL("/healthz", url))).text();
          yield new TextEncoder().encode(body);
        }()),
      });
    await using mcp = await httpClient(server.url, TOKEN, { era: "modern" }, inTwoParts);
    const cancel = new AbortController();
    arcane.override("GET /environments/0/*", () => (cancel.abort(), hang()));
    await assert.rejects(mcp.call("port.list", {}, { signal: cancel.signal }));
    await server.log(/action=port.list outcome=error reason=cancelled/);
  });

  await t.step("a client that accepts any type is served", async () => {
    const response = await fetch(post(server.url, { ...TOKEN, accept: "*/*" }));
    assert.match(await response.text(), /"result":\{\}/);
  });

  await t.step("a session can't be used or ended with another key", async () => {
    await using mcp = await httpClient(server.url, TOKEN, { elicit: accept });
    const headers = {
      ...TOKEN,
      "x-arcane-api-key": "arc_mine",
      "mcp-session-id": mcp.transport.sessionId,
    };
    for (
      const request of [
        post(server.url, headers),
        new Request(server.url, { method: "DELETE", headers }),
      ]
    ) {
      const response = await fetch(request);
      assert.equal(response.status, 404, await response.text());
    }
    succeeded(await mcp.call("volume.delete", unused));
  });
});

for (const elicitation of ["on", "require"]) {
  Deno.test(`after a restart an old session still works, with elicitation ${elicitation}`, async () => {
    await using arcane = serveSample();
    const env = { ...withToken(arcane), ARCANE_MCP_ELICITATION: elicitation };
    let url;
    const toNewest = (_url, init) => fetch(url, init);
    await using before = await serveHttp(env);
    url = before.url;
    await using mcp = await httpClient(url, TOKEN, { elicit: accept }, toNewest);
    await using after = await serveHttp(env);
    url = after.url;

    assertSays(succeeded(await mcp.call("volume.list")), /unused_data/);
    const refusal = failed(await mcp.call("volume.delete", unused));
    assert.equal(/confirm: true/.test(refusal.text), elicitation === "on");
    await mcp.call("volume.delete", unused, { confirm: true });
    assert.equal(arcane.writes.length, elicitation === "on" ? 1 : 0);
  });
}

Deno.test("on SIGTERM a call in flight is answered before the process ends", async () => {
  await using arcane = serveSample();
  const server = await serveHttp(withToken(arcane));
  await using mcp = await httpClient(server.url, TOKEN);
  arcane.override("POST /*", async (_, sample) => {
    server.child.kill("SIGTERM");
    await server.log(/stopping/);
    return sample();
  });
  succeeded(await mcp.call("container.stop", { containerId: "sick" }));
  assert.equal((await server.child.status).code, 0);
  await Promise.all([server.child.stdin.close(), server.child.stdout.cancel()]);
});

Deno.test("on SIGTERM work that answered running is taken to its end", async () => {
  await using arcane = serveSample();
  const server = await serveHttp({ ...withToken(arcane), ARCANE_MCP_WAIT: "700ms" });
  await using mcp = await httpClient(server.url, TOKEN);
  arcane.world.engines[0].activities = [{ id: "a", resourceId: "sick", status: "running" }];
  arcane.override("POST /*", (_, sample) => server.log(/stopping/).then(() => sample()));
  assert.ok((await mcp.call("container.stop", { containerId: "sick" })).structured.running);
  server.child.kill("SIGTERM");
  await server.log(/action=container.stop outcome=ok/);
  await Promise.all([
    server.child.status,
    server.child.stdin.close(),
    server.child.stdout.cancel(),
  ]);
});

for (
  const [what, address, env, words] of [
    ["a public address with a credential and no token", "0.0.0.0:0", {}, /ARCANE_MCP_HTTP_TOKEN/],
    [
      "a proxy that is no address",
      "127.0.0.1:0",
      { ARCANE_MCP_HTTP_TRUSTED_PROXIES: "nginx" },
      /TRUSTED_PROXIES: "nginx"/,
    ],
    ["a wildcard host", "127.0.0.1:0", { ARCANE_MCP_HTTP_ALLOWED_HOSTS: "*" }, /ALLOWED_HOSTS/],
  ]
) {
  Deno.test(`--http does not start with ${what}`, async () => {
    await using arcane = serveSample();
    const { code, stderr } = await runCommand(["--http", address], { ...arcane.env, ...env });
    assert.equal(code, 1);
    assert.match(stderr, words);
  });
}
