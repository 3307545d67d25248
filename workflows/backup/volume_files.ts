/** Changes to a volume's files. Arcane would create a mistyped volume, and call nothing a success. @module */

import { posix } from "node:path";
import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import { VOLUME_FILES } from "../replies/volume.ts";
import { checkVolume } from "./volumes.ts";

export async function onExistingVolume(call: WorkflowCall): Promise<Plan> {
  await checkVolume(call);
  return { apply: () => call.send() };
}

/** Before 2.8 Arcane runs `rm -rf`, which succeeds for a path that is not there. */
export async function deleteFile(call: WorkflowCall): Promise<Plan> {
  const plan = await onExistingVolume(call);
  const { volumeName, environmentId } = call.args;
  const { dir, base } = posix.parse(posix.resolve("/", String(call.args.path).trim()));
  if (!base) {
    throw new Refusal("invalid_args", "path is the volume's root. Name a file or folder in it.");
  }
  const listed = await outcomeOf(call, call.run("volume_file.list", { volumeName, path: dir }));
  const isUnknown = listed instanceof Failure
    ? listed.reason !== "not_found" || listed.message.includes("stopped listing")
    : Boolean(listed.warnings?.length);
  if (isUnknown) return plan;
  const entries = listed instanceof Failure ? [] : VOLUME_FILES.shape.catch([]).parse(listed.data);
  const entry = entries.find(({ name }) => name === base);
  const path = JSON.stringify(posix.join(dir, base));
  if (entry) {
    return { ...plan, note: entry.isDirectory ? [`${path} is a folder. All in it goes too.`] : [] };
  }
  throw new Refusal("not_found", `Volume "${volumeName}" has no ${path}.`, {
    next: [{ action: "volume_file.list", params: { volumeName, path: dir, environmentId } }],
  });
}
