import { domainOf, toolName, verbOf } from "./action.ts";

/** Where a call comes from: an MCP tool surface, or the `call` command. */
export type SurfaceName = "dynamic" | "meta" | "individual" | "cli";

/** An action as that surface calls it. */
export function nameOn(surface: SurfaceName, actionId: string): string {
  if (surface === "individual") return toolName(actionId);
  if (surface === "meta") return `${toolName(domainOf(actionId))} with action ${verbOf(actionId)}`;
  return actionId;
}
