/**
 * One tool a domain, with the verb as an enum. Each action's own rules are checked at call time,
 * since clients refuse a union at a schema's root.
 *
 * @module
 */

import type { Tool } from "@modelcontextprotocol/server";
import { type Action, domainOf, toolName, verbOf } from "../../catalog/action.ts";
import { usageNote } from "../../catalog/approval.ts";
import { allActions } from "../../catalog/catalog.ts";
import { signature } from "../../catalog/signature.ts";
import { annotationsFor, CONFIRM, FIELDS, nestedCall, PARAMS, type Surface } from "./surface.ts";

const ROOM_FOR_OPTIONAL_PARAMETERS = 200;

export function metaSurface(offered: Action[]): Surface {
  // A withheld domain has no tool, but a call that names it is still told why.
  const domains = new Map(allActions().map(({ id }) => [toolName(domainOf(id)), domainOf(id)]));
  return {
    tools: [...Map.groupBy(offered, ({ id }) => domainOf(id))].map(toolFor),
    route(tool, args) {
      const domain = domains.get(tool);
      if (!domain) return;
      const verb = typeof args.action === "string" && args.action.trim();
      const action = verb && (verb.startsWith(`${domain}.`) ? verb : `${domain}.${verb}`);
      return { call: { ...nestedCall(tool, args), action } };
    },
  };
}

function toolFor([domain, actions]: [string, Action[]]): Tool {
  const annotations = annotationsFor(actions);
  return {
    name: toolName(domain),
    description: [`Arcane's ${domain} actions (? marks an optional parameter):`]
      .concat(actions.map(describe)).join("\n"),
    inputSchema: {
      type: "object",
      properties: {
        action: { type: "string", enum: actions.map(({ id }) => verbOf(id)) },
        params: PARAMS,
        fields: FIELDS,
        ...annotations.destructiveHint && { confirm: CONFIRM },
      },
      required: ["action"],
    },
    annotations,
  };
}

function describe(action: Action): string {
  const { id, inputSchema, kind, title } = action;
  const parameters = signature(inputSchema, ROOM_FOR_OPTIONAL_PARAMETERS);
  return [`${verbOf(id)}(${parameters}) [${kind}] ${title}.`, usageNote(action)].join(" ").trim();
}
