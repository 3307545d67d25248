/**
 * Decides which actions this server offers. Surfaces list only these, and the dispatcher runs no
 * other, not even as part of a workflow.
 *
 * @module
 */

import { Failure, Refusal } from "../base/failure.ts";
import { type Action, domainOf, toolName } from "./action.ts";
import { actionById, allActions } from "./catalog.ts";
import { didYouMean } from "./nearest.ts";

export interface PolicyOptions {
  readOnly: boolean;
  exclude: string[];
  /** An allow-list, or empty for none. */
  only: string[];
}

export interface Policy {
  readOnly: boolean;
  actions: Action[];
  offers(id: string): boolean;
  /** The action if it is offered. Otherwise throws the refusal that says why it is not. */
  require(id: string): Action;
}

interface Withheld {
  reason: "read_only" | "excluded";
  why: string;
}

export function createPolicy({ readOnly, exclude, only }: PolicyOptions): Policy {
  const excluded = matching(exclude, "ARCANE_MCP_EXCLUDE_TOOLS");
  const allowed = matching(only, "ARCANE_MCP_ONLY_TOOLS");

  function withheld(action: Action): Withheld | undefined {
    if (readOnly && action.kind !== "read") {
      const why = "the server runs in read-only mode (ARCANE_MCP_READ_ONLY)";
      return { reason: "read_only", why };
    }
    if (excluded.has(action)) return excludedBy("ARCANE_MCP_EXCLUDE_TOOLS");
    if (only.length > 0 && !allowed.has(action)) return excludedBy("ARCANE_MCP_ONLY_TOOLS");
    // A route that the catalog lacks may do just what an exclusion is meant to prevent.
    if (action.closedRoutes && exclude.length > 0 && !allowed.has(action)) {
      const why = "withheld while anything is excluded, unless ARCANE_MCP_ONLY_TOOLS names it";
      return { reason: "excluded", why };
    }
    for (const id of action.workflow?.needs ?? []) {
      const part = withheld(actionById(id)!);
      if (part) return { ...part, why: `it needs ${id}, which is ${part.why}` };
    }
  }

  const actions = allActions().filter((action) => !withheld(action));
  const offered = new Set<string>(actions.map((action) => action.id));
  return {
    readOnly,
    actions,
    offers: (id) => offered.has(id),
    require(id) {
      const action = actionById(id);
      if (action && offered.has(id)) return action;
      if (!action) {
        const message = `unknown action ${JSON.stringify(id.slice(0, 80))}.`;
        throw new Refusal("unknown_action", message + didYouMean(id, offered));
      }
      const { reason, why } = withheld(action)!;
      throw new Refusal(reason, `action "${id}" is not available: ${why}`);
    },
  };
}

function excludedBy(variable: string): Withheld {
  return { reason: "excluded", why: `excluded by the server configuration (${variable})` };
}

function spellings({ id }: Action): string[] {
  return [id, toolName(id), domainOf(id), toolName(domainOf(id))];
}

/** A typo would leave the action exposed, so an entry that matches nothing stops the start. */
function matching(entries: string[], variable: string): Set<Action> {
  return new Set(entries.flatMap((entry) => {
    const matches = allActions().filter((action) =>
      spellings(action).includes(entry.toLowerCase())
    );
    if (matches.length > 0) return matches;
    throw new Failure(
      "bad_setting",
      `${variable}: ${JSON.stringify(entry)} matches no action, tool or domain.` +
        didYouMean(entry, new Set(allActions().flatMap(spellings))) +
        " `arcane-mcp tools` lists the actions.",
    );
  }));
}
