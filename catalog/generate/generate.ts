import type { Digest } from "../../api/digest.ts";
import { generateActions } from "./actions.ts";
import { parseEntries } from "./entries.ts";

/** The text of every generated file, by its path from the project's root. */
export function generateFiles(root: URL): Record<string, string> {
  const read = (path: string): string => Deno.readTextFileSync(new URL(path, root));
  const digest: Digest = JSON.parse(read("api/operations.json"));
  const entries = parseEntries(read("api/actions.yaml"));
  const actions = generateActions(digest, entries);
  const lines = actions.map((action) => JSON.stringify(action));
  return {
    "catalog/generated/actions.json": `[\n${lines.join(",\n")}\n]\n`,
  };
}
