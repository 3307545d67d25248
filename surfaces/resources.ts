import {
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
  type TextResourceContents,
} from "@modelcontextprotocol/server";
import { usageNote } from "../catalog/approval.ts";
import { nameOn } from "../catalog/naming.ts";
import { type Guide, GUIDES, renderGuide } from "../prompts/guides.ts";
import type { Setting } from "../prompts/mentions.ts";
import type { Client } from "./client.ts";
import type { ServerOptions } from "./options.ts";
import { PAGE, showsPages } from "./view/tool.ts";

const TOOLS = {
  uri: "arcane://tools",
  name: "tools",
  description: "Every action that this server offers, with its kind",
  mimeType: "application/json",
};

const MARKDOWN = "text/markdown";

export function listResources({ capabilities }: Client): Resource[] {
  const guides = Object.values(GUIDES)
    .map(({ uri, name, description }) => ({ uri, name, description, mimeType: MARKDOWN }));
  return [TOOLS, ...guides, ...showsPages(capabilities) ? [PAGE] : []];
}

export async function readResource(
  uri: string,
  options: ServerOptions,
): Promise<ReadResourceResult> {
  if (uri === PAGE.uri) return { contents: [(await import("./view/contents.ts")).PAGE_CONTENTS] };
  const guide = Object.values(GUIDES).find((known) => known.uri === uri);
  if (!guide && uri !== TOOLS.uri) throw new ResourceNotFoundError(uri);
  const setting = await settingOf(options);
  return { contents: [guide ? guideContents(guide, setting) : toolsContents(setting)] };
}

export async function settingOf(options: ServerOptions): Promise<Setting> {
  const { surface, onlyUserApproves } = options;
  const { policy, safeMode } = await options.dispatcher();
  return { surface, policy, safeMode, onlyUserApproves };
}

export function guideContents(guide: Guide, setting: Setting): TextResourceContents {
  return { uri: guide.uri, mimeType: MARKDOWN, text: renderGuide(guide, setting) };
}

function toolsContents({ surface, policy }: Setting): TextResourceContents {
  const actions = policy.actions.map((action) => ({
    id: action.id,
    title: action.title,
    kind: action.kind,
    tool: surface === "dynamic" ? undefined : nameOn(surface, action.id),
    note: usageNote(action),
  }));
  return { uri: TOOLS.uri, mimeType: TOOLS.mimeType, text: JSON.stringify({ surface, actions }) };
}
