/** Reads a workspace's list of files, which some versions give only as one whole tree. */

import { posix } from "node:path";
import { Failure } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";

const CUT_SHORT = "Arcane stopped listing at its limit, so some files may be missing.";

export function treeWarnings(workspace: unknown): string[] {
  return fieldsOf(workspace).fileTreeTruncated ? [CUT_SHORT] : [];
}

/** The entries directly in `folder`, as a version that takes the folder would list them. */
export function entriesIn(folder: string, tree: unknown[], workspace: unknown): unknown[] {
  const wanted = posix.resolve("/", folder);
  const pathOf = (entry: unknown): string => `/${fieldsOf(entry).relativePath}`;
  const exists = wanted === "/" ||
    tree.some((entry) => fieldsOf(entry).isDirectory && pathOf(entry) === wanted);
  if (!exists) {
    const missing = `Arcane lists no folder ${JSON.stringify(wanted)}. List its parent.`;
    throw new Failure("not_found", [missing, ...treeWarnings(workspace)].join(" "));
  }
  return tree.filter((entry) => posix.dirname(pathOf(entry)) === wanted);
}
