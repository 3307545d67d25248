import {
  type CallToolRequest,
  type CallToolResult,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import type { Context, Dispatched } from "../../pipeline/call.ts";
import type { Client } from "../client.ts";
import type { Shown } from "../view/show.ts";
import { SHOW, showsPages } from "../view/tool.ts";
import { askingFor, questionAsResult } from "./asking.ts";
import { dynamicSurface } from "./dynamic.ts";
import type { ServerOptions } from "../options.ts";
import type { Surface } from "./surface.ts";

const surfaces = new WeakMap<ServerOptions["dispatcher"], Promise<Surface>>();

/** Built once, however many MCP servers share the dispatcher. */
function surfaceOf(options: ServerOptions): Promise<Surface> {
  return surfaces.getOrInsertComputed(options.dispatcher, async () => {
    const surface = await build(options);
    return options.onlyUserApproves
      ? { ...surface, tools: surface.tools.map(withoutConfirm) }
      : surface;
  });
}

async function build({ surface, readOnly, dispatcher }: ServerOptions): Promise<Surface> {
  if (surface === "dynamic") return dynamicSurface(readOnly);
  const { actions } = (await dispatcher()).policy;
  if (surface === "meta") return (await import("./meta.ts")).metaSurface(actions);
  return (await import("./individual.ts")).individualSurface(actions);
}

function withoutConfirm(tool: Tool): Tool {
  const { confirm: _, ...properties } = tool.inputSchema.properties ?? {};
  return { ...tool, inputSchema: { ...tool.inputSchema, properties } };
}

/** Some clients refuse a server with more tools than this. */
const MAX_TOOLS = 128;

export async function warnOfLongToolList(options: ServerOptions): Promise<void> {
  const { tools } = await surfaceOf(options);
  if (tools.length <= MAX_TOOLS) return;
  options.log.warn(
    `some clients take at most ${MAX_TOOLS} tools: trim the list with ARCANE_MCP_ONLY_TOOLS or ` +
      "ARCANE_MCP_EXCLUDE_TOOLS, or set ARCANE_MCP_SURFACE to dynamic or meta",
    { tools: tools.length },
  );
}

export async function listTools({ capabilities }: Client, options: ServerOptions): Promise<Tool[]> {
  const { tools } = await surfaceOf(options);
  return showsPages(capabilities) ? [...tools, SHOW] : tools;
}

export async function callTool(
  { name, arguments: given = {} }: CallToolRequest["params"],
  client: Client,
  request: ServerContext,
  options: ServerOptions,
): Promise<CallToolResult | InputRequiredResult> {
  const args = (await import("./bookkeeping.ts")).withoutBookkeeping(given);
  const route = (await surfaceOf(options)).route(name, args);
  const isShow = name === SHOW.name && (!client.capabilities || showsPages(client.capabilities));
  if (!route && !isShow) {
    const message = `Unknown tool: ${JSON.stringify(name.slice(0, 80))}`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const dispatcher = await options.dispatcher();
  const context: Context = {
    surface: options.surface,
    caller: await options.caller(),
    signal: request.mcpReq.signal,
    progress: progressOf(request),
    asking: askingFor(client, request),
  };
  const { text, structured, isError, pending, meta }: Dispatched & Shown = !route
    ? await (await import("../view/show.ts")).show(args, dispatcher, context)
    : "search" in route
    ? await dispatcher.search(route.search, context)
    : await dispatcher.dispatch(route.call, context);
  if (pending) return questionAsResult(pending.question, pending.ticket);
  return {
    content: text.map((block) => ({ type: "text", text: block })),
    structuredContent: structured,
    ...isError && { isError },
    ...meta && { _meta: meta },
  };
}

function progressOf({ mcpReq }: ServerContext): Context["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return;
  let progress = 0;
  return (message) => {
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone away is noticed through the call's signal.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
