/** The MCP messages that the measures send. An SDK client would add its own time to each. */

import type { Args } from "../../catalog/action.ts";

export interface ToolCall {
  name: string;
  arguments: Args;
}

export const INITIALIZE = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "arcane-mcp-bench", version: "1.0.0" },
};

export const INITIALIZED = { jsonrpc: "2.0", method: "notifications/initialized" };

export function read(action: string, params: Args = {}): ToolCall {
  return { name: "arcane_read_action", arguments: { action, params } };
}

export function search(query: string): ToolCall {
  return { name: "arcane_find_action", arguments: { query } };
}

/** One request to Arcane, with an answer of three numbers. */
export const SMALL_CALL: ToolCall = read("container.counts");

/** A failure is quick, and would flatter any figure, so it is thrown. */
export function resultOf<T>(message: string): T {
  const { result } = JSON.parse(message);
  if (!result || result.isError) throw new Error(`A request failed: ${message.slice(0, 500)}`);
  return result;
}
