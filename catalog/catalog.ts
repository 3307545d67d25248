import type { ActionId } from "../base/names.ts";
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

const callable = new Map<Action, Set<ActionId>>();

/** What an action's workflow may call: its `needs` and `uses`, and theirs in turn. */
export function callableBy(action: Action): ReadonlySet<ActionId> {
  return callable.getOrInsertComputed(action, () => {
    const partsOf = ({ workflow }: Action): ActionId[] =>
      workflow ? [...workflow.needs, ...workflow.uses] : [];
    const ids = new Set(partsOf(action));
    for (const id of ids) partsOf(actionById(id)!).forEach((part) => ids.add(part));
    return ids;
  });
}
