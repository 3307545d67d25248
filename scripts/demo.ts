/**
 * A short MCP exchange with the real server and its sample Arcane, printed.
 *
 * @module
 */

import { join } from "node:path";
import { denoFlags } from "../cli/entry/permissions.ts";
import { ROOT } from "./build.ts";
import { withSession } from "./session.ts";

const CALLS: [why: string, tool: string, input: Record<string, unknown>][] = [
  ["Find an action", "arcane_find_action", { query: "why is my container crashing", limit: 2 }],
  ["Read", "arcane_read_action", { action: "container.list" }],
  ["Follow the trouble", "arcane_read_action", {
    action: "container.logs",
    params: { containerId: "flaky", tail: 3 },
  }],
  ["Nothing is destroyed unasked", "arcane_execute_action", {
    action: "volume.delete",
    params: { volumeName: "unused_data" },
  }],
  ["Edit", "arcane_execute_action", {
    action: "project.set_env",
    params: { projectId: "shop", variables: { TZ: "Europe/Madrid" } },
  }],
  ["Take it back", "arcane_execute_action", {
    action: "project.undo",
    params: { projectId: "shop" },
    confirm: true,
  }],
  ["A release that crashes is rolled back", "arcane_execute_action", {
    action: "project.upgrade",
    params: { projectId: "shop", images: { web: "3" } },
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
