import type { Action } from "../../catalog/action.ts";
import type { Invocation } from "../command.ts";
import type { Wiring } from "./wiring.ts";

/** Prints the catalog under the current policy. */
export async function listTools({ json }: Invocation, wiring: Wiring): Promise<void> {
  const { actions } = await wiring.policy();
  console.log(json ? JSON.stringify(actions.map(describe), null, 2) : table(actions));
}

function describe(action: Action): Record<string, unknown> {
  const { id, title, kind, route, since, inputSchema } = action;
  return { id, title, kind, ...route, since, inputSchema };
}

function table(actions: Action[]): string {
  const idWidth = Math.max(...actions.map(({ id }) => id.length));
  return actions
    .map(({ id, kind, title }) => `${id.padEnd(idWidth)}  ${kind.padEnd(11)}  ${title}`)
    .join("\n");
}
