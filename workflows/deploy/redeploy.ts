/**
 * Arcane's redeploy drops a failed pull and reports success with the old image. So the images are
 * pulled first, where a failure shows, and before any container is touched.
 *
 * @module
 */

import { Failure, type Step } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryRead, wasDenied } from "../calls.ts";
import { checkStart, readRuntime } from "./service_check.ts";
import type { ServiceState } from "./service_watch.ts";
import { change, shortId } from "../wording.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { type Image, IMAGES } from "../replies/image.ts";
import type { ProjectService } from "../replies/project.ts";

const NOT_IN_REGISTRY = /not found|manifest unknown|does not exist|access denied/i;

interface OldImage {
  id: string;
  /** What a Compose file can name to get it back once its tag has moved on. */
  reference: string;
}

export async function redeployProject(call: WorkflowCall): Promise<Plan> {
  const [project, containers, images] = await Promise.all([
    readRuntime(call),
    tryRead(call, CONTAINERS),
    tryRead(call, IMAGES),
  ]);
  const before = project?.runtimeServices ?? [];
  const oldImages = oldImagesOf(before, containers ?? [], images ?? []);
  const pulls = pullsFor(call, before);
  return {
    requests: [...pulls, { action: "project.redeploy", params: call.args }],
    apply: async () => await redeploy(call, oldImages, await pullFirst(call, pulls, images)),
  };
}

async function redeploy(
  call: WorkflowCall,
  oldImages: Map<string, OldImage>,
  pullWarnings: string[],
): Promise<Output> {
  const checked = await outcomeOf(call, checkStart(call, call.send()));
  if (checked instanceof Failure) {
    if (checked.changed === "no" || !oldImages.size) throw checked;
    const old = [...oldImages].map(([service, image]) => wayBack(service, image));
    // Ahead of any log, since a long message loses its end.
    const [verdict, ...rest] = checked.message.split("\n");
    const lines = [verdict, `Images to go back to: ${old.join("; ")}`, ...rest];
    throw checked.with({ message: lines.join("\n") });
  }

  return {
    data: report(checked.services, oldImages),
    warnings: [...pullWarnings, ...checked.warnings],
    next: [],
  };
}

function report(states: ServiceState[], oldImages: Map<string, OldImage>): Record<string, unknown> {
  const goBackTo: string[] = [];
  const services = states.map(({ service, state, container }) => {
    const old = oldImages.get(service);
    if (old && container && old.id !== container.imageId) goBackTo.push(wayBack(service, old));
    const image = container && change(old && shortId(old.id), shortId(container.imageId));
    return { service, state, image };
  });
  if (!goBackTo.length) return { services };
  const note = "To go back, give the service that image and deploy. An image prune removes it.";
  return { services, goBackTo, note };
}

/** Not a table's cell, which would cut the digest, nor `name: value`, which could be masked. */
function wayBack(service: string, { reference }: OldImage): string {
  return `${reference} for ${service}`;
}

function oldImagesOf(
  services: ProjectService[],
  containers: ListedContainer[],
  images: Image[],
): Map<string, OldImage> {
  const oldImages = new Map<string, OldImage>();
  for (const { name, containerId } of services) {
    const id = containers.find((container) => container.id === containerId)?.imageId;
    if (!id) continue;
    const digests = images.find((image) => image.id === id)?.repoDigests;
    const digest = digests?.find((reference) => reference.includes("@sha256:"));
    oldImages.set(name, { id, reference: digest ?? shortId(id) });
  }
  return oldImages;
}

/** Throws when a pull fails. Gives a warning when it may not be tried. */
async function pullFirst(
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

function pullsFor({ args }: WorkflowCall, services: ProjectService[]): Step[] {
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
