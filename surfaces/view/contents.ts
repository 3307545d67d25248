import type { TextResourceContents } from "@modelcontextprotocol/server";
import text from "./generated/page.html" with { type: "text" };
import { PAGE } from "./tool.ts";

/** It names no domain, so a host lets the page connect to none. */
export const PAGE_CONTENTS: TextResourceContents = {
  uri: PAGE.uri,
  mimeType: PAGE.mimeType,
  text,
  _meta: { ui: { prefersBorder: true } },
};
