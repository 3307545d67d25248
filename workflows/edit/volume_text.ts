/**
 * Reads and saves a text file in a volume. Arcane's upload replaces a file with one of root's, so
 * an existing file is rewritten in place by a helper container.
 *
 * @module
 */

import { posix } from "node:path";
import * as z from "zod";
import { Failure, Refusal, type Step } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { Helper } from "../backup/archive/helper.ts";
import { Leftovers } from "../backup/archive/leftovers.ts";
import { outcomeOf } from "../calls.ts";
import { maybeText, text } from "../replies/source.ts";
import { MAX_FILE_BYTES, requireSize, requireText } from "./text_file.ts";

/** The workspace names the file and gives its text. Before it, the text came in base64. */
const reply = z.looseObject({ content: text, relativePath: maybeText, readOnlyReason: maybeText });
const SCRATCH = "(scratch volume)";
const HELPER = "(helper container)";

/** The file's text, or undefined if there is no such file. What can't be edited is refused. */
export async function readVolumeText(
  call: WorkflowCall,
  path: string,
): Promise<string | undefined> {
  const args = { volumeName: call.args.volumeName, path, maxBytes: MAX_FILE_BYTES + 1 };
  const outcome = await outcomeOf(call, call.bare("volume_file.get", args));
  if (outcome instanceof Failure) {
    if (outcome.reason === "not_found") return undefined;
    if (!/is a directory/i.test(outcome.message)) throw outcome;
    throw new Refusal("invalid_args", `${JSON.stringify(path)} is a folder. Name a file in it.`);
  }
  const { content, relativePath, readOnlyReason: reason } = reply.parse(outcome.data);
  if (reason === "too_large") requireSize(path, Infinity);
  if (reason) {
    throw new Refusal(
      "unreadable_file",
      `Arcane gives no text of ${JSON.stringify(path)} (${reason}).`,
    );
  }
  const found = relativePath
    ? content
    : new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.fromBase64(content));
  requireText(path, found);
  return found;
}

/** The half of a plan that saves `after`, and answers with `output` once it reads back so. */
export function planVolumeSave(
  call: WorkflowCall,
  path: string,
  { before, after }: { before?: string; after: string },
  output: Output,
): Pick<Plan, "requests" | "harmless" | "apply"> {
  const { volumeName } = call.args;
  return {
    requests: before === undefined ? [uploadStep(volumeName, path)] : rewritingSteps(call, path),
    harmless: ["volume_file.upload", "volume.delete", "container.delete"],
    apply() {
      const leftovers = new Leftovers();
      return leftovers.around(call, async () => {
        if (before === undefined) await upload(call, volumeName, path, after);
        else await rewrite(new Helper(call, leftovers), path, before, after);
        await verify(call, path, after);
        return output;
      });
    },
  };
}

function uploadStep(volumeName: unknown, path: string): Step {
  const { dir, base } = posix.parse(path);
  return { action: "volume_file.upload", params: { volumeName, path: dir, file: base } };
}

function rewritingSteps({ args }: WorkflowCall, path: string): Step[] {
  const volumes = [`${SCRATCH}:/store:ro`, `${args.volumeName}:/volume`];
  return [
    { action: "volume.create", params: { name: SCRATCH } },
    uploadStep(SCRATCH, "/before"),
    uploadStep(SCRATCH, "/after"),
    { action: "container.create", params: { name: HELPER, cmd: ["rewrite", path], volumes } },
    { action: "container.delete", params: { containerId: HELPER, force: true } },
    { action: "volume.delete", params: { volumeName: SCRATCH } },
  ];
}

async function upload(
  call: WorkflowCall,
  volumeName: unknown,
  path: string,
  content: string,
): Promise<void> {
  const { action, params } = uploadStep(volumeName, path);
  await call.bare(action, params, { bytes: { content: new TextEncoder().encode(content) } });
}

/** The texts go by a volume of their own: a container's arguments are there for all to read. */
async function rewrite(helper: Helper, path: string, before: string, after: string): Promise<void> {
  const { call } = helper;
  const { name: store } = await helper.makeVolume();
  await upload(call, store, "/before", before);
  await upload(call, store, "/after", after);
  // Arcane reads the volume at this place too, so a link leads to the same file.
  const mounts = [`${store}:/store:ro`, `${call.args.volumeName}:/volume`];
  if (await helper.run("rewrite", mounts, [`/volume${path}`, String(MAX_FILE_BYTES + 1)])) return;
  throw new Failure(
    "plan_changed",
    `${JSON.stringify(path)} changed after it was read, so it was left as it is. Read it again.`,
    { changed: "no", next: [readingStep(call, path)] },
  );
}

async function verify(call: WorkflowCall, path: string, wanted: string): Promise<void> {
  const saved = await outcomeOf(call, readVolumeText(call, path));
  if (saved === wanted) return;
  const how = saved instanceof Failure
    ? `could not be read back: ${saved.message}`
    : "now reads otherwise. A service may have written it again.";
  throw new Failure("not_saved", `${JSON.stringify(path)} was written, but ${how}`, {
    changed: "unknown",
    next: [readingStep(call, path)],
  });
}

function readingStep({ args: { volumeName, environmentId } }: WorkflowCall, path: string): Step {
  return { action: "volume_file.get", params: { volumeName, path, environmentId } };
}
