/**
 * The default surface: three tools that reach the whole catalog. Its list is fixed text, so serving
 * it loads no catalog.
 *
 * @module
 */

import type { Tool } from "@modelcontextprotocol/server";
import { CONFIRM, FIELDS, nestedCall, PARAMS, type Surface } from "./surface.ts";

const FIND = "arcane_find_action";
const READ = "arcane_read_action";
const EXECUTE = "arcane_execute_action";

const action = { type: "string", description: "An action ID, such as container.list" };

export function dynamicSurface(readOnly: boolean): Surface {
  const tools: Tool[] = [
    {
      name: FIND,
      title: "Find an Arcane action",
      description: "Find the Arcane action for a task, with its parameters (? marks an optional " +
        "one). An exact action ID gives its full schema; an empty query lists the domains.",
      inputSchema: {
        type: "object",
        properties: {
          query: { type: "string", description: "The task in plain words, or a docker command" },
          limit: { type: "integer", description: "Default 5" },
        },
        required: ["query"],
      },
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    {
      name: READ,
      title: "Read from Arcane",
      description: "Run an Arcane action of kind read. Changes nothing.",
      inputSchema: {
        type: "object",
        properties: { action, params: PARAMS, fields: FIELDS },
        required: ["action"],
      },
      annotations: { readOnlyHint: true, destructiveHint: false },
    },
    {
      name: EXECUTE,
      title: "Run an Arcane action",
      description: readOnly
        ? "Run any offered Arcane action. This server is read-only."
        : "Run any Arcane action. A destructive one does nothing until the user approves it.",
      inputSchema: {
        type: "object",
        properties: { action, params: PARAMS, fields: FIELDS, confirm: CONFIRM },
        required: ["action"],
      },
      annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly },
    },
  ];
  return {
    tools,
    route(tool, args) {
      if (tool === FIND) return { search: { tool, query: args.query, limit: args.limit } };
      if (tool !== READ && tool !== EXECUTE) return;
      return { call: { ...nestedCall(tool, args), readsOnly: tool === READ } };
    },
  };
}
