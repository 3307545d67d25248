/**
 * Builds the MCP server for one connection. Only the tool list is ready at once: everything else
 * is loaded by the first request that needs it.
 *
 * @module
 */

import { Server } from "@modelcontextprotocol/server";
import { clientOf, type Era } from "./client.ts";
import { instructionsFor } from "./instructions.ts";
import { LegacyServer } from "./legacy_server.ts";
import type { ServerOptions } from "./options.ts";
import { callTool, listTools } from "./tools/tools.ts";

export function createServer(options: ServerOptions, era: Era): Server {
  const Kind = era === "legacy" ? LegacyServer : Server;
  const server = new Kind({ name: "arcane-mcp", title: "Arcane", version: options.version }, {
    // Logs go to stderr alone, but some clients set a log level unasked and stop if that fails.
    capabilities: { tools: {}, resources: {}, prompts: {}, completions: {}, logging: {} },
    instructions: instructionsFor(options),
  });
  server.setRequestHandler("tools/list", async (_, request) => ({
    tools: await listTools(clientOf(era, server, request), options),
  }));
  server.setRequestHandler(
    "tools/call",
    ({ params }, request) => callTool(params, clientOf(era, server, request), request, options),
  );
  server.setRequestHandler("resources/list", async (_, request) => ({
    resources: (await import("./resources.ts")).listResources(clientOf(era, server, request)),
  }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler(
    "resources/read",
    async ({ params }) => (await import("./resources.ts")).readResource(params.uri, options),
  );
  server.setRequestHandler(
    "prompts/list",
    async () => (await import("./prompts.ts")).listPrompts(options),
  );
  server.setRequestHandler(
    "prompts/get",
    async ({ params }) => (await import("./prompts.ts")).getPrompt(params, options),
  );
  server.setRequestHandler(
    "completion/complete",
    async ({ params }) => (await import("./completions.ts")).complete(params, options),
  );
  return server;
}
