import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";

export type Era = "legacy" | "modern";

export interface Client {
  era: Era;
  /** Unknown for a client of the 2025 protocols whose HTTP session was lost. */
  capabilities?: ClientCapabilities;
}

/** Before protocol 2026-07-28 a client declares its capabilities once, and since then each time. */
export function clientOf(era: Era, server: Server, { mcpReq }: ServerContext): Client {
  if (era === "legacy") return { era, capabilities: server.getClientCapabilities() };
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  return { era, capabilities: envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? {} };
}
