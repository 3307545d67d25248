import type { Digest } from "../../../api/digest.ts";
import { generateActions } from "./actions.ts";
import { compatibilityPage } from "./compatibility_page.ts";
import { parseEntries } from "./entries.ts";
import { toolsPage } from "./tools_page.ts";

/** The IDs that the live tests have run against a real Arcane. */
const PROVEN = "tests/live/proven.json";

/** The text of every generated file, by its path from the project's root. */
export function generateFiles(root: URL): Record<string, string> {
  const read = (path: string): string => Deno.readTextFileSync(new URL(path, root));
  const digest: Digest = JSON.parse(read("api/operations.json"));
  const entries = parseEntries(read("api/actions.yaml"));
  const actions = generateActions(digest, entries);
  const lines = actions.map((action) => JSON.stringify(action));
  const proven: string[] = JSON.parse(read(PROVEN));
  return {
    "docs/tools.md": toolsPage(actions, entries, proven),
    "docs/compatibility.md": compatibilityPage(actions, digest, proven),
    "base/names.ts": [
      "// Written by `deno task generate` from api/actions.yaml.\n",
      union("ActionId", Object.keys(entries.actions)),
      union("Reason", Object.keys(entries.reasons)),
    ].join("\n"),
    "catalog/generated/actions.json": `[\n${lines.join(",\n")}\n]\n`,
  };
}

function union(name: string, members: string[]): string {
  return `export type ${name} =${members.sort().map((one) => `\n  | "${one}"`).join("")};\n`;
}
