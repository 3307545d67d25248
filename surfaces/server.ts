/**
 * Builds the MCP server for one connection. Only the tool list is ready at once: everything else
 * is loaded by the first request that needs it.
 *
 * @module
 */

import { Server } from "@modelcontextprotocol/server";
import type { SurfaceName } from "../catalog/naming.ts";
import type { Caller } from "../pipeline/call.ts";
import type { Dispatcher } from "../pipeline/dispatcher.ts";
import type { Log } from "../base/log.ts";
import { askingFor, type Era } from "./tools/asking.ts";
import { instructionsFor } from "./instructions.ts";
import { callTool, surfaceOf } from "./tools/tools.ts";

export interface ServerOptions {
  version: string;
  surface: Exclude<SurfaceName, "cli">;
  readOnly: boolean;
  /** `confirm: true` approves nothing, so nothing may suggest it. */
  onlyUserApproves: boolean;
  log: Log;
  dispatcher(): Promise<Dispatcher>;
  caller(): Promise<Caller>;
}

export function createServer(options: ServerOptions, era: Era): Server {
  const server = new Server({ name: "arcane-mcp", title: "Arcane", version: options.version }, {
    // Logs go to stderr alone, but some clients set a log level unasked and stop if that fails.
    capabilities: { tools: {}, resources: {}, prompts: {}, completions: {}, logging: {} },
    instructions: instructionsFor(options),
  });
  server.setRequestHandler("tools/list", async () => ({ tools: (await surfaceOf(options)).tools }));
  server.setRequestHandler(
    "tools/call",
    ({ params }, request) => callTool(params, askingFor(era, server, request), request, options),
  );
  server.setRequestHandler("resources/list", async () => ({
    resources: (await import("./resources.ts")).listResources(),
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
