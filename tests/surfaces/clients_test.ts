import assert from "node:assert/strict";
import { allActions } from "../../catalog/catalog.ts";
import { withoutBookkeeping } from "../../surfaces/tools/bookkeeping.ts";
import { failed, succeeded } from "../support/assertions.ts";
import { connect, runCommand } from "../support/client.ts";

Deno.test("only keys that can't be an argument count as a client's bookkeeping", () => {
  const added = { _meta: {}, $schema: "x", toolCallId: "1", task_progress: "x", sessionId: "s" };
  assert.deepEqual(withoutBookkeeping({ action: "a", ...added }), { action: "a" });
  const misplaced = { _dryRun: true, dry_run: true, _confirm: true, containerId: "a", typo: 1 };
  assert.deepEqual(withoutBookkeeping(misplaced), misplaced);
  const names = allActions().flatMap(({ inputSchema }) => Object.keys(inputSchema.properties));
  const all = Object.fromEntries(names.map((name) => [name, 1]));
  assert.deepEqual(withoutBookkeeping(all), all);
});

for (const [era, code] of [["legacy", -32002], ["modern", -32602]]) {
  Deno.test(`a ${era} client's extra keys are ignored, and an unknown resource is ${code}`, async () => {
    await using mcp = await connect({ era: era === "legacy" ? "v1" : era, args: ["--demo"] });
    const call = { action: "volume.list", toolCallId: "call_1", wait_for_previous: true };
    succeeded(await mcp.tool("arcane_read_action", call));
    assert.match(failed(await mcp.tool("arcane_read_action", { ...call, limit: 1 })).text, /limit/);
    await assert.rejects(mcp.client.readResource({ uri: "arcane://none" }), { code });
  });
}

Deno.test("the instructions' first line fits what clients show, and holds an admin's words", async () => {
  await using mcp = await connect();
  const [first] = mcp.client.getInstructions().split("\n");
  assert.ok(first.length <= 250, `${first.length} characters`);
  for (const word of "Docker stack deploy restart logs disk update backup".split(" ")) {
    assert.match(first, new RegExp(word, "i"));
  }
});

Deno.test("doctor passes on the sample", async () => {
  const { code, stdout } = await runCommand(["doctor", "--demo"]);
  assert.equal(code, 0, stdout);
});
