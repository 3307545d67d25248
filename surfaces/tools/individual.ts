/**
 * One tool an action, each with its own schema, for clients that drop undeclared parameters.
 *
 * @module
 */

import type { Tool } from "@modelcontextprotocol/server";
import { type Action, toolName } from "../../catalog/action.ts";
import { usageNote } from "../../catalog/approval.ts";
import { annotationsFor, CONFIRM, FIELDS, type Surface } from "./surface.ts";

export function individualSurface(offered: Action[]): Surface {
  const ids = new Map(offered.map(({ id }) => [toolName(id), id]));
  return {
    tools: offered.map(toolFor),
    route(tool, { fields, confirm, ...params }) {
      const action = ids.get(tool);
      return action ? { call: { tool, action, params, fields, confirm } } : undefined;
    },
  };
}

function toolFor(action: Action): Tool {
  const { id, title, kind, inputSchema } = action;
  const isDestructive = kind === "destructive";
  const warning = isDestructive && "Destructive: needs the user's approval.";
  const properties = {
    ...inputSchema.properties,
    fields: FIELDS,
    ...isDestructive && { confirm: CONFIRM },
  };
  return {
    name: toolName(id),
    title,
    description: [`${title}.`, !action.destructiveWhen && warning, usageNote(action)]
      .filter(Boolean).join(" "),
    inputSchema: { ...inputSchema, properties } as Tool["inputSchema"],
    annotations: annotationsFor([action]),
  };
}
