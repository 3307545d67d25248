import type { Tool, ToolAnnotations } from "@modelcontextprotocol/server";
import type { Action, Args } from "../../catalog/action.ts";
import type { Call } from "../../pipeline/call.ts";
import type { Search } from "../../pipeline/find.ts";

/** A way to present the catalog as tools. It only translates: the dispatcher decides. */
export interface Surface {
  tools: Tool[];
  /** Undefined for a tool that this surface does not have. */
  route(tool: string, args: Args): { call: Call } | { search: Search } | undefined;
}

export const PARAMS = {
  type: "object",
  description: "The action's arguments",
  additionalProperties: true,
};

export const FIELDS = {
  type: "array",
  items: { type: "string" },
  description: 'Dotted paths to return; ["*"] for all',
};

export const CONFIRM = {
  type: "boolean",
  description: "true only after the user has approved this destructive call",
};

/** A hint must not promise less than any of these actions can do. */
export function annotationsFor(actions: Action[]): ToolAnnotations {
  const readOnlyHint = actions.every(({ kind }) => kind === "read");
  return {
    readOnlyHint,
    destructiveHint: actions.some(({ kind }) => kind === "destructive"),
    idempotentHint: readOnlyHint,
  };
}

/** A call to a tool that takes `action` and `params`. */
export function nestedCall(tool: string, args: Args): Call {
  const { action, params, fields, confirm, ...rest } = args;
  const unexpected = Object.keys(rest).filter((name) => rest[name] !== null);
  return { tool, action, params, fields, confirm, unexpected };
}
