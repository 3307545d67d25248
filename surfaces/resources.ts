import {
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
} from "@modelcontextprotocol/server";
import { usageNote } from "../catalog/approval.ts";
import { nameOn } from "../catalog/naming.ts";
import type { ServerOptions } from "./server.ts";

const TOOLS = {
  uri: "arcane://tools",
  name: "tools",
  description: "Every action that this server offers, with its kind",
  mimeType: "application/json",
};

export function listResources(): Resource[] {
  return [TOOLS];
}

export async function readResource(
  uri: string,
  { surface, dispatcher }: ServerOptions,
): Promise<ReadResourceResult> {
  if (uri !== TOOLS.uri) throw new ResourceNotFoundError(uri);
  const actions = (await dispatcher()).policy.actions.map((action) => ({
    id: action.id,
    title: action.title,
    kind: action.kind,
    tool: surface === "dynamic" ? undefined : nameOn(surface, action.id),
    note: usageNote(action),
  }));
  const text = JSON.stringify({ surface, actions });
  return { contents: [{ uri, mimeType: TOOLS.mimeType, text }] };
}
