/**
 * The least that an MCP server on this SDK can do for a small call: make the request, and pass the
 * answer on. It checks, masks and records nothing.
 *
 * @module
 */

import {
  createMcpHandler,
  Server,
  WebStandardStreamableHTTPServerTransport as Transport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const url = `${Deno.env.get("ARCANE_BASE_URL")}/api/environments/0/containers/counts`;
const headers = { "x-api-key": Deno.env.get("ARCANE_API_KEY")! };

function createServer(): Server {
  const server = new Server({ name: "bare", version: "1.0.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools: [] }));
  server.setRequestHandler("tools/call", async () => {
    const text = await (await fetch(url, { headers })).text();
    return { content: [{ type: "text", text }] };
  });
  return server;
}

function serveHttp(): void {
  const sessions = new Map<string, Transport>();
  const sessionless = createMcpHandler(createServer);
  const onListen = ({ port }: Deno.NetAddr) =>
    console.error(`msg=listening url=http://127.0.0.1:${port}/mcp`);
  Deno.serve({ hostname: "127.0.0.1", port: 0, onListen }, async (request) => {
    if (request.headers.has("mcp-method")) return sessionless.fetch(request);
    const session = sessions.get(request.headers.get("mcp-session-id") ?? "");
    if (session) return session.handleRequest(request);
    const transport: Transport = new Transport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => void sessions.set(id, transport),
    });
    await createServer().connect(transport);
    return transport.handleRequest(request);
  });
}

if (Deno.args.includes("--http")) serveHttp();
else serveStdio(createServer);
