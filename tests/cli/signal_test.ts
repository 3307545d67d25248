import assert from "node:assert/strict";
import { hang, serveSample } from "../support/arcane.ts";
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
