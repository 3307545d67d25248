import type { Action } from "./action.ts";
import catalogText from "./generated/actions.json" with { type: "text" };

let actions: Action[] | undefined;
let byId: Map<string, Action> | undefined;

/** Parsed on first use, so that a client that only lists the default tools does not pay for it. */
export function allActions(): Action[] {
  return actions ??= JSON.parse(catalogText) as Action[];
}

export function actionById(id: string): Action | undefined {
  byId ??= new Map(allActions().map((action) => [action.id, action]));
  return byId.get(id);
}
