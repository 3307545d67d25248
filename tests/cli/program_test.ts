/**
 * The program as it ships: the bundle alone in an empty folder, under the flags that get compiled.
 * With TEST_EXECUTABLE, the same tests run on a compiled executable.
 *
 * @module
 */

import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { denoFlags, PROXY_VARIABLES } from "../../cli/entry/permissions.ts";
import { VERSION } from "../../cli/version.ts";
import { build } from "../../scripts/build.ts";
import { withSession } from "../../scripts/session.ts";
import { smokeTest } from "../../scripts/smoke.ts";
import { serveSample } from "../support/arcane.ts";
import { NEEDS_OPENSSL } from "../support/certificates.ts";
import { tempFolder } from "../support/folder.ts";
import { bystander, run, tlsFront } from "./support.ts";

Deno.test("the shipped program", async (t) => {
  await using arcane = serveSample();
  await using other = bystander();
  using dist = tempFolder();
  const executable = Deno.env.get("TEST_EXECUTABLE");
  const bundle = ["run", "--no-config", "--no-npm", ...denoFlags(), join(dist.path, "main.js")];
  const program = executable ? [resolve(executable)] : [Deno.execPath(), ...bundle];
  if (!executable) await build(dist.path);
  const cli = (args: string[], env = {}) => run([...program, ...args], { ...arcane.env, ...env });

  await t.step("serves MCP from inside its sandbox", () => smokeTest(program[0], program.slice(1)));

  await t.step("prints its version and its help", async () => {
    assert.equal((await cli(["--version"])).stdout, `arcane-mcp ${VERSION}\n`);
    assert.match((await cli(["--help"], { ARCANE_URL: "ftp://" })).stdout, /^Usage: arcane-mcp/m);
  });

  await t.step("lists the actions that the policy offers, as JSON", async () => {
    const { stdout } = await cli(["tools", "--json", "--read-only", "--only-tools=container"]);
    const actions = JSON.parse(stdout);
    assert(actions.every(({ id, kind }) => id.startsWith("container.") && kind === "read"));
    const { inputSchema, ...list } = actions.find(({ id }) => id === "container.list");
    assert.deepEqual(Object.keys(list), ["id", "title", "kind", "method", "path", "since"]);
    assert.deepEqual([list.path, inputSchema.type], ["/environments/{id}/containers", "object"]);
    assert.equal(actions.find(({ id }) => id === "container.diagnose").path, undefined);
  });

  await t.step("does not start with a bad value, exclusion or variable name", async () => {
    const cases = [
      [{ ARCANE_MCP_SAFE_MODE: "ture" }, /ARCANE_MCP_SAFE_MODE must be/],
      [{ ARCANE_MCP_EXCLUDE_TOOLS: "volume.delet" }, /Did you mean volume.delete/],
      [{ ARCANE_MCP_READONLY: "true" }, /Did you mean ARCANE_MCP_READ_ONLY/],
    ] as const;
    for (const [env, message] of cases) {
      const { code, stdout, stderr } = await cli([], env);
      assert.deepEqual([code, stdout], [1, ""]);
      assert.match(stderr, message);
    }
  });

  await t.step(
    "call destroys nothing without --confirm, and exits 1 unless it succeeded",
    async () => {
      const call = ["call", "volume.delete", '{"volumeName":"unused_data"}', "--json"];
      const refused = await cli(call);
      assert.equal(refused.code, 1);
      assert.equal(JSON.parse(refused.stdout).error.reason, "needs_confirmation");
      assert.equal((await cli([...call, "--confirm", "--safe-mode"])).code, 0);
      assert.deepEqual(arcane.writes, []);
      assert.equal((await cli([...call, "--confirm"])).code, 0);
      assert.deepEqual(arcane.writes.map(({ method }) => method), ["DELETE"]);
    },
  );

  await t.step({
    name: "reads a log over a socket, also under a self-signed certificate",
    ...NEEDS_OPENSSL,
    async fn() {
      using front = tlsFront(arcane.url);
      const logs = ["call", "container.logs", '{"containerId":"flaky"}'];
      for (const env of [{}, { ARCANE_URL: front.url, ARCANE_CA_FILE: front.certFile }]) {
        const { stdout, stderr } = await cli(logs, env);
        assert.match(stdout, /FATAL cannot open/, stdout + stderr);
      }
    },
  });

  await t.step("downloads into the files folder, and not through a link out of it", async () => {
    using files = tempFolder();
    using outside = tempFolder();
    Deno.symlinkSync(outside.path, join(files.path, "link"), { type: "junction" });
    const download = (file: string) => {
      const params = JSON.stringify({ volumeName: "shop_data", path: "orders.csv", file });
      return cli(["call", "volume_file.download", params, "--files-dir", files.path]);
    };
    assert.equal((await download("orders.csv")).code, 0);
    assert.notEqual(Deno.readTextFileSync(join(files.path, "orders.csv")), "");
    assert.equal((await download("link/orders.csv")).code, 1);
    assert.deepEqual([...Deno.readDirSync(outside.path)], []);
  });

  await t.step("sends nothing to a proxy that the environment names", async () => {
    const env = Object.fromEntries(PROXY_VARIABLES.map((name) => [name, other.url]));
    assert.match((await cli(["call", "container.list"], env)).stdout, /chatty/);
    assert.deepEqual(other.heard, []);
  });

  await t.step("does not follow a redirect, so the key goes nowhere else", async () => {
    using _ = arcane.override("GET /environments/*", () => Response.redirect(other.url));
    const { code, stdout } = await cli(["call", "container.list"]);
    assert.equal(code, 1);
    assert.match(stdout, /redirect/);
    assert.deepEqual(other.heard, []);
  });

  await t.step("setup prints a configuration that starts it", async () => {
    using folder = tempFolder();
    const env = { ARCANE_API_KEY: "", ARCANE_API_KEY_FILE: folder.write("my key", arcane.key) };
    const { stdout } = await cli(["setup", "cursor"], env);
    await withSession(JSON.parse(stdout).mcpServers.arcane, async (client) => {
      const list = { name: "arcane_read_action", arguments: { action: "container.list" } };
      assert.match(JSON.stringify((await client.callTool(list)).content), /chatty/);
    });
  });
});
