/**
 * Arcane's redeploy drops a failed pull and reports success with the old image. So the images are
 * pulled first, where a failure shows, and before any container is touched.
 *
 * @module
 */

import { Failure, type Step } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, tryRead, wasDenied } from "../calls.ts";
import { type Image, IMAGES } from "../replies/image.ts";
import type { ProjectService } from "../replies/project.ts";

const NOT_IN_REGISTRY = /not found|manifest unknown|does not exist|access denied/i;

/** Throws when a pull fails. Gives a warning when it may not be tried. */
export async function pullFirst(
  call: WorkflowCall,
  pulls: Step[],
  imagesBefore: Image[] | undefined,
): Promise<string[]> {
  const failure = await outcomeOf(call, runInTurn(call, pulls));
  if (!(failure instanceof Failure)) return [];
  if (wasDenied(failure)) {
    return [`Arcane hides a failed pull, and the check for one was skipped: ${failure.message}`];
  }
  const imagesAfter = imagesBefore && await tryRead(call, IMAGES);
  const known = new Set(imagesBefore?.map(({ id }) => id));
  const pulledSome = imagesAfter?.some(({ id }) => !known.has(id));
  throw failure.with({
    message: [
      `The pull failed, so no container was touched: ${failure.message}`,
      pulledSome && "Other images were pulled, and the next deploy will use them.",
      NOT_IN_REGISTRY.test(failure.message) &&
      "If the image exists only on this host, give its service pull_policy: never.",
    ].filter(Boolean).join("\n"),
    changed: imagesAfter ? (pulledSome ? "partly" : "no") : "unknown",
  });
}

async function runInTurn(call: WorkflowCall, steps: Step[]): Promise<void> {
  for (const { action, params } of steps) await call.run(action, params);
}

export function pullsFor({ args }: WorkflowCall, services: ProjectService[]): Step[] {
  if (args.pullPolicy === "never") return [];
  const configs = services.flatMap(({ serviceConfig }) => serviceConfig ? [serviceConfig] : []);
  const unbuilt = configs.filter(({ build, image }) => image && !build);
  const remote = unbuilt.filter(({ pull_policy }) =>
    !["never", "build"].includes(pull_policy ?? "")
  );
  if (remote.length === unbuilt.length) {
    return [{ action: "project.pull", params: { projectId: args.projectId } }];
  }
  // The project's pull ignores pull_policy, and would fail on an image that is only local.
  return [...new Set(remote.map(({ image }) => image))]
    .map((imageName) => ({ action: "image.pull", params: { imageName } }));
}
