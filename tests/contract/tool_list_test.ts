import assert from "node:assert/strict";
import { SUPPORTED_PROTOCOL_VERSIONS } from "@modelcontextprotocol/server";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { toolName } from "../../catalog/action.ts";
import { allActions } from "../../catalog/catalog.ts";
import { connect, runCommand } from "../support/client.ts";
import { spawn } from "../support/process.ts";

function assertPortable(schema, place) {
  for (const word of ["oneOf", "anyOf", "allOf", "if", "$ref"]) assert.ok(!(word in schema), place);
  assert.equal(typeof schema.type, "string", `${place} has one type`);
  assert.ok(!schema.enum?.includes(""), `${place} offers no empty value`);
  if (schema.type === "array") assertPortable(schema.items, `${place}[]`);
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    assertPortable(field, `${place}.${name}`);
  }
}

Deno.test("the default tool list and the instructions cost at most 700 tokens", async () => {
  await using mcp = await connect();
  const { tools } = await mcp.client.listTools();
  assert.equal(tools.length, 3);
  const tokens = countTokens(JSON.stringify({ tools }) + mcp.client.getInstructions());
  assert.ok(tokens <= 700, `${tokens} tokens`);
});

for (const surface of ["dynamic", "meta", "individual"]) {
  Deno.test(`the ${surface} surface's tools suit strict clients`, async () => {
    await using mcp = await connect({ era: "v1", env: { ARCANE_MCP_SURFACE: surface } });
    const { tools } = await mcp.client.listTools();
    for (const { name, inputSchema, annotations } of tools) {
      assert.match(name, /^arcane_[a-z0-9_]{1,41}$/);
      assert.equal(inputSchema.type, "object");
      assertPortable(inputSchema, name);
      assert.equal("confirm" in inputSchema.properties, annotations.destructiveHint, name);
      assert.notEqual(inputSchema.properties.params?.additionalProperties, false);
    }
    assert.equal(new Set(tools.map(({ name }) => name)).size, tools.length);
    assert.equal(tools.length > 128, surface === "individual");
    assert.equal(/at most 128 tools: trim the list/.test(mcp.stderr), surface === "individual");
    if (surface !== "individual") return;
    for (const { id, kind } of allActions()) {
      const { annotations } = tools.find(({ name }) => name === toolName(id));
      assert.equal(annotations.readOnlyHint, kind === "read", id);
      assert.equal(annotations.destructiveHint, kind === "destructive", id);
    }
  });
}

Deno.test("an allow-list offers only its entries, and an exclusion wins over it", async () => {
  const args = ["--only-tools", "webhook,port.list", "--exclude-tools", "arcane_webhook_delete"];
  await using mcp = await connect({ args, env: { ARCANE_MCP_SURFACE: "individual" } });
  assert.deepEqual((await mcp.client.listTools()).tools.map(({ name }) => name).sort(), [
    "arcane_port_list",
    "arcane_webhook_create",
    "arcane_webhook_list",
    "arcane_webhook_update",
  ]);
});

for (const variable of ["ARCANE_MCP_EXCLUDE_TOOLS", "ARCANE_MCP_ONLY_TOOLS"]) {
  Deno.test(`a misspelt entry of ${variable} stops the start`, async () => {
    const { code, stderr } = await runCommand([], { [variable]: "user,volume.delte" });
    assert.notEqual(code, 0);
    assert.match(stderr, new RegExp(`${variable}.*volume.delte.*Did you mean volume.delete`));
  });
}

/** Sends the lines, and gives as many answers. */
async function exchange(lines) {
  const child = spawn(["--demo"]);
  const input = child.stdin.getWriter();
  const written = input.write(new TextEncoder().encode(`${lines.join("\r\n\n")}\n`));
  let output = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    output += text;
    if (output.split("\n").length > lines.length) break;
  }
  await written;
  await input.close();
  await child.stderr.cancel();
  assert.equal((await child.status).code, 0);
  return output.trim().split("\n").map((line) => JSON.parse(line));
}

const request = (id, method, params) => JSON.stringify({ method, params, jsonrpc: "2.0", id });
const clientInfo = { name: "test", version: "1" };
const hello = (protocolVersion) =>
  request(0, "initialize", { protocolVersion, capabilities: {}, clientInfo });

for (const version of SUPPORTED_PROTOCOL_VERSIONS) {
  Deno.test(`protocol ${version} is served`, async () => {
    const call = { name: "arcane_read_action", arguments: { action: "volume.list" } };
    const [greeting, answer] = await exchange([hello(version), request(1, "tools/call", call)]);
    assert.equal(greeting.result.protocolVersion, version);
    assert.match(answer.result.content[0].text, /shop_data/);
  });
}

Deno.test("a message that is too large, too deep or not JSON is refused, and the next is served", async () => {
  const deep = JSON.parse(`${'{"a":'.repeat(40)}1${"}".repeat(40)}`);
  const call = (params) => ({
    name: "arcane_read_action",
    arguments: { action: "volume.list", params },
  });
  const answers = await exchange([
    hello("2025-11-25"),
    request(1, "tools/call", call({ search: "é".repeat(2_200_000) })),
    request(2, "tools/call", call(deep)),
    request("three", "prompts/list", deep),
    "{ not JSON",
    request(5, "ping"),
  ]);
  const answerTo = (id) => answers.find((answer) => answer.id === id);
  assert.match(answerTo(1).error.message, /limit of 4 MiB/);
  assert.match(answerTo(2).result.structuredContent.error.message, /nesting limit of 32/);
  assert.match(answerTo("three").error.message, /nesting limit of 32/);
  assert.equal(answerTo(null).error.code, -32700);
  assert.deepEqual(answerTo(5).result, {});
});

for (const surface of ["dynamic", "meta", "individual"]) {
  Deno.test(`where only the user approves, the ${surface} surface never suggests confirm`, async () => {
    const env = { ARCANE_MCP_SURFACE: surface, ARCANE_MCP_ELICITATION: "require" };
    await using mcp = await connect({ env });
    const { client } = mcp;
    const { tools } = await client.listTools();
    const prompt = await client.getPrompt({
      name: "backup_volume",
      arguments: { volumeName: "a" },
    });
    assert.ok(tools.every(({ inputSchema }) => !("confirm" in inputSchema.properties)));
    assert.doesNotMatch(JSON.stringify([client.getInstructions(), prompt]), /confirm: true/);
  });
}
