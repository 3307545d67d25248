/** The fourth tool, for a client that can show a page (MCP Apps). @module */

import type { ClientCapabilities, Resource, Tool } from "@modelcontextprotocol/server";
import { fieldsOf, listOf } from "../../base/json.ts";

const APPS = "io.modelcontextprotocol/ui";

export const PAGE = {
  uri: "ui://arcane/view.html",
  name: "view",
  description: "The page that arcane_show opens",
  mimeType: "text/html;profile=mcp-app",
} satisfies Resource;

export const SHOW: Tool = {
  name: "arcane_show",
  title: "Show the fleet or a project",
  description: "Show the user a page. fleet: every host with its projects, problems, updates and " +
    "load. project: its services, findings, pending changes, history and log. Changes nothing. " +
    "The user sees the page, so don't repeat it.",
  inputSchema: {
    type: "object",
    properties: {
      view: { type: "string", enum: ["fleet", "project"] },
      projectId: { type: "string", description: "For the project view: its ID or name" },
      environmentId: { type: "string", description: "A host's ID or name" },
    },
    required: ["view"],
  },
  annotations: { readOnlyHint: true, destructiveHint: false },
  _meta: { ui: { resourceUri: PAGE.uri } },
};

export function showsPages(capabilities: ClientCapabilities | undefined): boolean {
  return listOf(fieldsOf(capabilities?.extensions?.[APPS]).mimeTypes).includes(PAGE.mimeType);
}
