import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { VERSION } from "../cli/version.ts";

/** Starts a server and talks to it as any MCP client would. */
export async function withSession(
  server: { command: string; args: string[]; env?: Record<string, string> },
  talk: (client: Client) => Promise<void>,
): Promise<void> {
  const client = new Client({ name: "arcane-mcp-scripts", version: VERSION });
  // The transport passes on few variables, and Deno needs its own to find its modules.
  const kept = Object.entries(Deno.env.toObject())
    .filter(([name]) => /^(DENO_|XDG_CACHE_HOME$|NPM_CONFIG_REGISTRY$)/.test(name));
  const env = { ...Object.fromEntries(kept), ARCANE_MCP_LOG_LEVEL: "warn", ...server.env };
  try {
    await client.connect(new StdioClientTransport({ ...server, env }));
    await talk(client);
  } finally {
    await client.close();
  }
}
