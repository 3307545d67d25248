/** What a write to a file takes for good, where the history can't keep all that was there. @module */

import type { Loss } from "../../base/failure.ts";
import { secretSpans } from "../../results/mask.ts";
import { envValues, parseEnv } from "../project/dotenv.ts";
import type { FileChange } from "./format.ts";

export const ENV_FILE = ".env";

/** How the caller came by the new text. */
export interface Writing {
  /** The caller gave the whole text, so every secret in the old one counts as overwritten. */
  isWhole?: boolean;
  /** Variables that count as overwritten whatever their value, so that no guess can be tested. */
  overwrites?: string[];
  /** Variables that the caller named for removal, which is no loss. */
  removes?: string[];
}

/** The variables of the `.env`, or else the file itself, whose hidden values the write replaces. */
export function overwrittenSecrets(
  path: string,
  { before, after }: FileChange,
  { isWhole, overwrites = [], removes = [] }: Writing,
): string[] {
  if (!before) return [];
  const spans = secretSpans(before, [], path);
  const isGone = ({ start, end }: { start: number; end: number }): boolean =>
    isWhole || !after?.includes(before.slice(start, end));
  if (path !== ENV_FILE) return spans.some(isGone) ? [path] : [];

  const [old, fresh] = [envValues(before), envValues(after ?? "")];
  const names = parseEnv(before).variables.filter(({ name, valueStart, valueEnd }) => {
    const isSecret = spans.some(({ start, end }) => end > valueStart && start < valueEnd);
    if (!isSecret || removes.includes(name)) return false;
    return isWhole || overwrites.includes(name) || !fresh.has(name) ||
      fresh.get(name) !== old.get(name);
  });
  return [...new Set(names.map(({ name }) => name))];
}

/** `kept` is how much of the file the history holds, and `cause` why it holds no more. */
export function lossesOf(
  path: string,
  file: FileChange,
  writing: Writing,
  { kept, cause }: { kept: "all but secrets" | "nothing"; cause: string },
): Loss[] {
  const secrets = overwrittenSecrets(path, file, writing);
  if (kept === "nothing" && writing.isWhole && (secrets.length > 0 || dropsLines(file))) {
    return [lossOfFile(path, cause)];
  }
  return secrets.map((name) => ({
    name,
    why: `${name === path ? "A hidden value in it" : "Its hidden value"} would be overwritten, ` +
      `and can't be undone. ${cause}`,
    keep: "Have the user copy the value from Arcane first.",
  }));
}

export function lossOfFile(path: string, cause: string): Loss {
  return {
    name: path,
    why: `What it holds would be gone, and can't be undone. ${cause}`,
    keep: "Have the user copy it from Arcane first, or edit only a piece of it.",
  };
}

function dropsLines({ before, after }: FileChange): boolean {
  const left = new Set(after?.split("\n").map((line) => line.trimEnd()));
  return before?.split("\n").some((line) => line.trim() && !left.has(line.trimEnd())) ?? false;
}
