/** Which images a deploy replaced, and how to name each of them to get it back. @module */

import type { Failure } from "../../base/failure.ts";
import { change, shortId } from "../wording.ts";
import { localImage } from "./changes.ts";
import type { DeployForecast } from "./forecast.ts";
import type { Watch } from "./watch.ts";

interface OldImage {
  id: string;
  /** What a Compose file can name to get it back once its tag has moved on. */
  reference: string;
}

export type OldImages = Map<string, OldImage>;

/** Without a pull, only those of the services that are known to get another image. */
export function oldImagesOf({ services, images = [] }: DeployForecast, pulls: boolean): OldImages {
  return new Map(services.flatMap(({ service, wanted, atRisk: [container] }) => {
    if (!wanted || !container) return [];
    const id = container.imageId;
    if (!pulls && localImage(wanted.image ?? "", images)?.id === id) return [];
    const digests = images.find((image) => image.id === id)?.repoDigests;
    const digest = digests?.find((reference) => reference.includes("@sha256:"));
    return [[service, { id, reference: digest ?? shortId(id) }]];
  }));
}

/** Each service's image, as `old → new` where it was replaced. */
export function imageChanges({ containers }: Watch, old: OldImages): (string | undefined)[] {
  return containers.map(({ name, container }) => {
    const id = old.get(name)?.id;
    return container && change(id && shortId(id), shortId(container.imageId));
  });
}

export function wayBack({ containers }: Watch, old: OldImages): Record<string, unknown> {
  const replaced = [...old].filter(([service, { id }]) =>
    containers.some(({ name, container }) =>
      name === service && container && container.imageId !== id
    )
  );
  if (!replaced.length) return {};
  const note = "To go back, give the service that image and deploy. An image prune removes it.";
  return { goBackTo: replaced.map(named), note };
}

export function withOldImages(failure: Failure, old: OldImages): Failure {
  if (failure.changed === "no" || !old.size) return failure;
  // Ahead of the rest, since a long message loses its end.
  const [verdict, ...rest] = failure.message.split("\n");
  const lines = [verdict, `Images to go back to: ${[...old].map(named).join("; ")}`, ...rest];
  return failure.with({ message: lines.join("\n") });
}

/** Not a table's cell, which would cut the digest, nor `name: value`, which could be masked. */
function named([service, { reference }]: [string, OldImage]): string {
  return `${reference} for ${service}`;
}
