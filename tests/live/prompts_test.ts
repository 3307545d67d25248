/** The prompts' steps on a real Arcane, as far as they change nothing. @module */

import assert from "node:assert/strict";
import { assertSays, succeeded } from "../support/assertions.ts";
import { connect, type Mcp } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";

/** Makes each call that a step spells out, taking a bare parameter from `values`. */
async function follow(mcp: Mcp, name: string, values: Record<string, string>) {
  const { messages: [{ content }] } = await mcp.client.getPrompt({ name, arguments: values });
  assert.ok(content.type === "text");
  const calls = /\b[Cc]all ([a-z_]+\.[a-z_]+)(?: \{([^}]*)\})?(?:, fields (\[[^\]]*\]))?/g;
  const texts: string[] = [];
  for (const [, action, shown = "", fields] of content.text.matchAll(calls)) {
    const params = Object.fromEntries(
      shown.replace("[its ID]", '["0"]').split(", ").filter(Boolean).map((pair) => pair.split(": "))
        .map(([key, value]) => [key, value ? JSON.parse(value) : values[key]]),
    );
    const answer = await mcp.call(action, params, { fields: fields && JSON.parse(fields) });
    if (answer.structured.error?.reason !== "older_arcane") texts.push(succeeded(answer).text);
  }
  return texts.join("\n");
}

labTest("following a prompt's reads finds what it is after", async () => {
  await using mcp = await connect({ env: { ...lab.env, ARCANE_MCP_READ_ONLY: "true" } });
  const diagnose = (containerId: string) => follow(mcp, "diagnose_container", { containerId });
  assert.match(await diagnose("flaky"), /config\.yaml: no such file/);
  assert.match(await diagnose("sick"), /Connection refused/);
  assert.match(await follow(mcp, "environment_overview", {}), /flaky \| down \| restarting/);
  assert.match(await follow(mcp, "cleanup_disk", {}), /wouldRemove/);
  assert.match(await follow(mcp, "update_project_images", { projectId: lab.shopId }), /shop\/web/);
  assert.match(await follow(mcp, "security_report", { severity: "HIGH" }), /scannedImages: \d/);
});

labTest("a project's name completes to an ID that its prompt's steps can use", async () => {
  await using mcp = await connect({ env: lab.env });
  const ref = { type: "ref/prompt", name: "update_project_images" } as const;
  let values: string[] = [];
  // A slow look-up misses the first answers.
  for (let tries = 0; tries < 10 && values.length === 0; tries++) {
    const argument = { name: "projectId", value: "sho" };
    values = (await mcp.client.complete({ ref, argument })).completion.values;
  }
  assert.deepEqual(values, [lab.shopId]);
  assertSays(succeeded(await mcp.call("project.runtime", { projectId: values[0] })), /shop-web-1/);
});
