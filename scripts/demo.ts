/**
 * A short MCP exchange with the real server and its sample Arcane, printed.
 *
 * @module
 */

import { join } from "node:path";
import { denoFlags } from "../cli/entry/permissions.ts";
import { ROOT } from "./build.ts";
import { withSession } from "./session.ts";

const SHOP = { projectId: "shop" };

const CALLS: [why: string, tool: string, input: Record<string, unknown>][] = [
  ["Find an action", "arcane_find_action", { query: "why is my stack broken", limit: 2 }],
  ["An edit with a typo", "arcane_execute_action", {
    action: "project.edit_compose",
    params: { ...SHOP, oldText: "${UPSTREAM}", newText: "${UPSTRAEM}" },
  }],
  ["Deploy it", "arcane_execute_action", { action: "project.up", params: SHOP }],
  ["The cause is named", "arcane_read_action", { action: "project.diagnose", params: SHOP }],
  ["Nothing is taken back unasked", "arcane_execute_action", {
    action: "project.undo",
    params: SHOP,
  }],
  ["The edit is undone", "arcane_execute_action", {
    action: "project.undo",
    params: SHOP,
    confirm: true,
  }],
  ["An upgrade that crashes is rolled back", "arcane_execute_action", {
    action: "project.upgrade",
    params: { ...SHOP, images: { web: "3" } },
    confirm: true,
  }],
];

const args = ["run", ...denoFlags(), join(ROOT, "main.ts"), "--demo"];

await withSession({ command: Deno.execPath(), args }, async (client) => {
  const { tools } = await client.listTools();
  console.log(`> tools/list\n${tools.map(({ name }) => name).join(", ")}`);
  for (const [why, name, input] of CALLS) {
    const { content } = await client.callTool({ name, arguments: input });
    console.log(`\n# ${why}\n> ${name} ${JSON.stringify(input)}`);
    for (const block of content) if (block.type === "text") console.log(block.text);
  }
});
