import assert from "node:assert/strict";
import { hang, serveSample } from "../support/arcane.ts";
import { connect } from "../support/client.ts";
import { tempFolder } from "../support/folder.ts";
import { spawn } from "../support/process.ts";

Deno.test("an interrupted call says that its outcome is unknown, and exits 1", async () => {
  await using arcane = serveSample();
  const arrived = Promise.withResolvers<void>();
  arcane.override("POST /*", () => {
    arrived.resolve();
    return hang();
  });
  const child = spawn(
    ["call", "container.restart", '{"containerId":"chatty"}', "--json"],
    arcane.env,
  );
  await child.stdin.close();
  await Promise.race([arrived.promise, child.status]);
  child.kill("SIGINT");

  const { code, stdout } = await child.output();
  assert.equal(code, 1);
  assert.equal(JSON.parse(new TextDecoder().decode(stdout)).changed, "unknown");
  assert.equal(arcane.writes.length, 1);
});

Deno.test("a server that is told to stop leaves no partial download", async () => {
  await using arcane = serveSample();
  using folder = tempFolder();
  using changes = Deno.watchFs(folder.path);
  const body = new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(10)) });
  arcane.override("GET /*/download", () => new Response(body));
  await using mcp = await connect({ env: { ...arcane.env, ARCANE_MCP_FILES_DIR: folder.path } });
  const download = mcp.call("volume_backup.download", { backupId: "b", file: "b.tgz" });
  await changes[Symbol.asyncIterator]().next();
  Deno.kill((mcp.client.transport as { pid: number }).pid, "SIGTERM");
  await assert.rejects(download);
  assert.deepEqual([...Deno.readDirSync(folder.path)], []);
});
