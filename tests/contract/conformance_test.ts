import assert from "node:assert/strict";
import { serveHttp } from "../support/http.ts";

/** Every other server scenario calls a tool, prompt or resource of the suite's own fixture. */
const SCENARIOS = [
  "server-initialize",
  "logging-set-level",
  "ping",
  "completion-complete",
  "tools-list",
  "resources-list",
  "prompts-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];

Deno.test("the MCP conformance suite", async (t) => {
  await using server = await serveHttp({}, "127.0.0.1:0", "--demo");
  for (const scenario of SCENARIOS) {
    await t.step(scenario, async () => {
      const suite = ["run", "-A", "npm:@modelcontextprotocol/conformance@0.1.16", "server"];
      const args = [...suite, "--url", server.url, "--scenario", scenario];
      const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
      const output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
      assert.equal(code, 0, output);
      assert.match(output, /Passed: ([1-9]\d*)\/\1, 0 failed/);
    });
  }
});
