/**
 * Checks that a command is this version of the server, that its lazily loaded parts are there, and
 * that its sandbox holds.
 *
 * Usage: deno task smoke COMMAND [ARGUMENT…]
 *
 * @module
 */

import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { VERSION } from "../cli/version.ts";
import { withSession } from "./session.ts";

export async function smokeTest(command: string, args: string[]): Promise<void> {
  await withSession({ command, args: [...args, "--demo"] }, async (client) => {
    const { name, version } = client.getServerVersion() ?? {};
    assert.deepEqual({ name, version }, { name: "arcane-mcp", version: VERSION });
    assert.equal((await client.listTools()).tools.length, 3);

    const call = async (name: string, input: Record<string, unknown>) => {
      const result = await client.callTool({ name, arguments: input });
      assert(!result.isError, JSON.stringify(result.content));
      return JSON.stringify(result.structuredContent);
    };
    assert.match(await call("arcane_find_action", { query: "restart" }), /container\.restart/);
    assert.match(await call("arcane_read_action", { action: "container.list" }), /"items":\[\{/);
  });

  const doctor = new Deno.Command(command, { args: [...args, "doctor", "--demo", "--json"] });
  const { checks } = JSON.parse(new TextDecoder().decode((await doctor.output()).stdout));
  assert.equal(checks.find(({ name }: { name: string }) => name === "sandbox").status, "ok");
}

/** Starts an executable of this machine with `--http`, and makes a call. */
export async function smokeTestHttp(executable: string): Promise<void> {
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const address = `127.0.0.1:${probe.addr.port}`;
  probe.close();
  const args = ["--demo", "--http", address];
  const options = {
    args,
    stdin: "null",
    stderr: "piped",
    signal: AbortSignal.timeout(60_000),
  } as const;
  await using server = new Deno.Command(executable, options).spawn();
  let log = "";
  for await (
    const text of server.stderr.pipeThrough(new TextDecoderStream()).values({ preventCancel: true })
  ) {
    if ((log += text).includes("listening")) break;
  }
  assert.match(log, /listening/);
  const client = new Client({ name: "arcane-mcp-scripts", version: VERSION });
  await client.connect(new StreamableHTTPClientTransport(new URL(`http://${address}/mcp`)));
  const result = await client.callTool({
    name: "arcane_read_action",
    arguments: { action: "container.list" },
  });
  await client.close();
  assert(!result.isError, JSON.stringify(result.content));
}

if (import.meta.main) {
  const [command, ...args] = Deno.args;
  await smokeTest(command, args);
  console.log(`${command} serves MCP from inside its sandbox.`);
}
