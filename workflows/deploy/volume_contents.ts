/**
 * Tells whether a volume holds anything, since an empty one is no loss. Arcane keeps its sizes for
 * 30 s, so they can prove that there is data, but only a listing proves that there is none.
 *
 * Callers need `volume.sizes` and `volume_file.list` in their `uses`.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, wasDenied } from "../calls.ts";
import { VOLUME_FILES, VOLUME_SIZES } from "../replies/volume.ts";

/** Docker measures every volume of the host to answer. */
const SIZES = { timeoutMs: 10_000 };
/** A tree of more folders than this is taken for data. */
const MAX_FOLDERS = 6;

/** `denied` is for a key or a policy that lets nothing be seen, `unknown` for any other failure. */
export type Contents = "data" | "empty" | "unknown" | "denied";

export async function contentsOf(call: WorkflowCall, volumeName: string): Promise<Contents> {
  const sizes = await outcomeOf(call, read(call, VOLUME_SIZES, {}, SIZES));
  const size = sizes instanceof Failure ? 0 : sizes.find(({ name }) => name === volumeName)?.size;
  if (size && size > 0) return "data";
  const folders = ["/"];
  for (const path of folders) {
    const entries = await outcomeOf(call, read(call, VOLUME_FILES, { volumeName, path }));
    if (entries instanceof Failure) return wasDenied(entries) ? "denied" : "unknown";
    folders.push(...entries.map(({ name }) => `${path.replace(/\/$/, "")}/${name}`));
    if (folders.length > MAX_FOLDERS || entries.some((one) => !one.isDirectory)) return "data";
  }
  return "empty";
}
