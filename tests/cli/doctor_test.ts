import assert from "node:assert/strict";
import { hang, serveSample } from "../support/arcane.ts";
import { type Env, runCommand } from "../support/process.ts";
import { NEEDS_OPENSSL } from "../support/certificates.ts";
import { tlsFront } from "./support.ts";

/** The details of the checks that failed, by name. */
async function faults(env: Env): Promise<Record<string, string>> {
  const { code, stdout, stderr } = await runCommand(["doctor", "--json"], env);
  const { ok, checks } = JSON.parse(stdout);
  const failed = checks.filter(({ status }) => status === "fail");
  assert.deepEqual([ok, code], failed.length ? [false, 1] : [true, 0]);
  assert(!(stdout + stderr).includes(env.ARCANE_API_KEY));
  return Object.fromEntries(failed.map(({ name, detail }) => [name, detail]));
}

async function assertFault(env: Env, name: string, cause: RegExp): Promise<void> {
  const found = await faults(env);
  assert.deepEqual(Object.keys(found), [name]);
  assert.match(found[name], cause);
}

function problem(status: number, detail: string): Response {
  return Response.json({ title: "Refused", status, detail }, { status });
}

Deno.test("doctor", async (t) => {
  await using arcane = serveSample();
  const { env } = arcane;

  await t.step("names a dead agent", async () => {
    await assertFault(env, "environment offline", /unreachable.*agent is running/);
  });
  arcane.world.environments.find(({ name }) => name === "offline")!.enabled = false;

  await t.step("passes a sound set-up with a line a check, and writes nothing", async () => {
    const { code, stdout } = await runCommand(["doctor"], env);
    assert.equal(code, 0, stdout);
    assert.deepEqual(stdout.trim().split("\n").map((line) => line.split(/ {2,}/, 2).join(" ")), [
      "ok settings",
      "ok url",
      "ok tls",
      "ok proxy",
      "ok credential",
      "ok version",
      "ok permissions",
      "ok sockets",
      "ok catalog",
      "ok environment Local Docker",
      "ok environment edge",
      "skip environment offline",
      "warn remote rights",
      "ok sandbox",
    ]);
    assert.match(stdout, /It covers (\d+) of this Arcane's \1 operations\.\n/);
    assert.match(stdout, /2\.0\.0 does not check .* a viewer key can change them/);
    assert.deepEqual(arcane.writes, []);
  });

  await t.step("names a bad setting, and a missing one", async () => {
    await assertFault({ ...env, ARCANE_MCP_WAIT: "soon" }, "settings", /ARCANE_MCP_WAIT/);
    await assertFault({ ...env, ARCANE_URL: "" }, "url", /Set ARCANE_URL/);
  });

  await t.step("names a bad setting of --http", async () => {
    const bad = { ...env, ARCANE_MCP_HTTP_TRUSTED_PROXIES: "nginx" };
    await assertFault(bad, "settings", /TRUSTED_PROXIES: "nginx" must be an IP address/);
  });

  await t.step("names a proxy that passes no WebSocket", async () => {
    for (const status of [200, 400, 426, 502]) {
      using _ = arcane.override("GET /*/ws/*", () => new Response("no upgrade", { status }));
      await assertFault(env, "sockets", /WebSocket/);
    }
  });

  await t.step("keeps to the time-out that it names", async () => {
    using _ = arcane.override("GET /*/volumes", () => hang());
    const impatient = { ...env, ARCANE_MCP_TIMEOUT: "3s", ARCANE_MCP_WAIT: "1s" };
    await assertFault(impatient, "permissions", /within 3s \(ARCANE_MCP_TIMEOUT\)/);
  });

  await t.step("names what the catalog and the instance's document each lack", async () => {
    using _ = arcane.override("GET /openapi.json", async (_, sample) => {
      const document = await (await sample()).json();
      const { paths } = document;
      paths["/widgets"] = paths["/environments/{id}/volumes/sizes"];
      delete paths["/environments/{id}/volumes/sizes"];
      const { content } = paths["/environments/{id}/volumes"].post.requestBody;
      delete content["application/json"].schema.properties.labels;
      return Response.json(document);
    });
    assert.match(
      (await runCommand(["doctor"], env)).stdout,
      /warn +catalog .*api\.operations lists the rest.* volume\.sizes\. .* volume\.create: labels\./,
    );
  });

  await t.step("only warns of a missing document", async () => {
    using _ = arcane.override("GET /openapi.json", () => problem(404, "no"));
    const { code, stdout } = await runCommand(["doctor"], env);
    assert.equal(code, 0);
    assert.match(stdout, /warn +catalog +Not compared/);
  });

  await t.step("names a wrong port", async () => {
    // This end of a connection has a port that is the test's own, and on which nothing listens.
    const { hostname, port } = new URL(arcane.url);
    using held = await Deno.connect({ hostname, port: Number(port) });
    const ARCANE_URL = `http://${hostname}:${held.localAddr.port}`;
    await assertFault({ ...env, ARCANE_URL }, "url", /refused.*ARCANE_URL/i);
  });

  await t.step({
    name: "names a self-signed certificate, and passes once it is trusted",
    ...NEEDS_OPENSSL,
    async fn() {
      using front = tlsFront(arcane.url);
      await assertFault({ ...env, ARCANE_URL: front.url }, "tls", /self-signed.*ARCANE_CA_FILE/);
      assert.deepEqual(
        await faults({ ...env, ARCANE_URL: front.url, ARCANE_CA_FILE: front.certFile }),
        {},
      );
    },
  });

  await t.step("names a sign-in page or a gate in front", async () => {
    const answers = [
      () => Response.redirect(`${arcane.url}/sign-in`),
      () => new Response("<form>", { headers: { "content-type": "text/html" } }),
      () => Response.json({ error: "no session" }, { status: 401 }),
    ];
    for (const answer of answers) {
      using _ = arcane.override("GET /*", answer);
      await assertFault(env, "proxy", /access proxy.*ARCANE_HEADERS/);
    }
  });

  await t.step("names a wrong key, even one that Arcane echoes", async () => {
    using _ = arcane.override("GET /auth/me", () => problem(401, "no such key: wrong-key-1234"));
    await assertFault({ ...env, ARCANE_API_KEY: "wrong-key-1234" }, "credential", /ARCANE_API_KEY/);
  });

  await t.step("names a right that the key lacks, unless the action is excluded", async () => {
    using _ = arcane.override("GET /*/volumes", () => problem(403, "missing volumes:list"));
    await assertFault(env, "permissions", /Denied: volume.list\..*volumes:list.*role assignments/);
    assert.deepEqual(await faults({ ...env, ARCANE_MCP_EXCLUDE_TOOLS: "volume,account" }), {});
  });
});

Deno.test("doctor passes the demo", async () => {
  const { code, stdout } = await runCommand(["doctor", "--demo"]);
  assert.equal(code, 0, stdout);
});
