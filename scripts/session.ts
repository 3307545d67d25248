import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { VERSION } from "../cli/version.ts";

/** Starts the server on its sample Arcane, and talks to it as any MCP client would. */
export async function withDemoSession(
  command: string,
  args: string[],
  talk: (client: Client) => Promise<void>,
): Promise<void> {
  const client = new Client({ name: "arcane-mcp-demo", version: VERSION });
  // The transport passes on few variables, and Deno needs this one to find its modules.
  const { DENO_DIR } = Deno.env.toObject();
  const env = { ARCANE_MCP_LOG_LEVEL: "warn", ...DENO_DIR && { DENO_DIR } };
  try {
    await client.connect(new StdioClientTransport({ command, args: [...args, "--demo"], env }));
    await talk(client);
  } finally {
    await client.close();
  }
}
