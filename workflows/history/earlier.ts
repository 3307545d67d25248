/** The files of a project as they were before a change, worked out from the changes since. @module */

import { Failure } from "../../base/failure.ts";
import { maskText } from "../../results/mask.ts";
import type { Change, FileChange, Text } from "./format.ts";
import { secretsOfChange, withPresentSecrets } from "./travel.ts";

export interface Earlier {
  /** Only those that differ from the present ones. */
  files: Record<string, Text>;
  /** Those of them that were also edited by some other means. */
  editedElsewhere: string[];
  /** Those whose secrets the history does not have, and which keep the present ones. */
  masked: string[];
}

export function pathsOf(changes: Change[]): string[] {
  return [...new Set(changes.flatMap(({ files }) => Object.keys(files)))];
}

/** `since` runs from the change to undo to the newest. `present` has each of their paths. */
export function earlierFiles(since: Change[], present: Map<string, Text>): Earlier {
  const now = [...present].map(([path, text]) => [path, { before: text, after: text }]);
  const known = secretsOfChange({ files: Object.fromEntries(now) });
  const earlier: Earlier = { files: {}, editedElsewhere: [], masked: [] };
  for (const path of pathsOf(since)) {
    const steps = since.flatMap(({ files, ended }) =>
      Object.hasOwn(files, path) ? { ...files[path], ended } : []
    );
    const text = present.get(path) ?? null;
    const [{ before, masked }] = steps;
    const wanted = masked && before ? withPresentSecrets(path, before, text ?? "", known) : before;
    if (wanted instanceof Failure) throw wanted;
    // Before the workspace, Arcane can only empty a file.
    if (wanted === text || (wanted === null && text === "")) continue;
    earlier.files[path] = wanted;
    if (masked) earlier.masked.push(path);

    const next: Pick<FileChange, "before" | "masked">[] = [...steps.slice(1), { before: text }];
    const hasGap = steps.some((step, index) => {
      const isMasked = step.masked || next[index].masked;
      const plain = (text: Text): string =>
        isMasked ? maskText(text ?? "", known, path) : text ?? "";
      const left = step.ended ? [step.after] : [step.after, step.before];
      return !left.map(plain).includes(plain(next[index].before));
    });
    if (hasGap) earlier.editedElsewhere.push(path);
  }
  return earlier;
}
