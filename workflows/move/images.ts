/** Gives the other host the very images that the project runs on, whatever their tags now point to. @module */

import { Failure, type Loss } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { architectureOf } from "../backup/architecture.ts";
import type { Helper } from "../backup/archive/helper.ts";
import type { Leftover } from "../backup/archive/leftovers.ts";
import { imagesOf, type ProjectData } from "../backup/project_data.ts";
import { nextPoll, outcomeOf, read, tryRead } from "../calls.ts";
import { activeServices } from "../compose/model.ts";
import { ENGINE } from "../replies/environment.ts";
import { IMAGE, type Image, IMAGES } from "../replies/image.ts";
import { digestOf, imageNamed, parseReference } from "../upgrade/reference.ts";
import { named } from "../wording.ts";
import type { Obstacle } from "./obstacles.ts";

const TAGGING_SINCE = "2.2.0";

export interface Wanted {
  service: string;
  /** As the Compose file has it. */
  reference: string;
  /** What is pulled: by digest, unless the source never had the image. */
  exact: string;
  digest?: string;
  /** The source's ID of the image. */
  id?: string;
  /** The target's, when it is not the source's. */
  architecture?: string;
}

export interface Arrived extends Wanted {
  /** The target's ID of it. */
  id: string;
  /** There the reference means another image, or none. */
  needsPin: boolean;
}

export async function planImages(
  call: WorkflowCall,
  target: WorkflowCall,
  data: ProjectData,
): Promise<{ images: Wanted[]; obstacles: Obstacle[]; losses: Loss[] }> {
  const [here, there, ...engines] = await Promise.all([
    read(call, IMAGES),
    read(target, IMAGES),
    tryRead(call, ENGINE),
    tryRead(target, ENGINE),
  ]);
  const [from, to] = engines.map(architectureOf);
  const architecture = from && from !== to ? to : undefined;
  const inUse = imagesOf(data);
  const images = activeServices(data.model).filter(({ replicas }) => replicas > 0)
    .map(({ name: service, image: reference = `${data.model.name}-${service}` }): Wanted => {
      const image = here.find(({ id }) => id === inUse[service]) ?? imageNamed(here, reference);
      const digest = image && digestOf(here, image.id, reference);
      const exact = digest ? `${parseReference(reference).repository}@${digest}` : reference;
      return { service, reference, exact, digest, id: image?.id, architecture };
    });
  const obstacles = images
    .filter(({ id, digest, reference }) => id && !digest && imageNamed(there, reference)?.id !== id)
    .map(({ service, reference }): Obstacle => ({
      reason: "would_fail",
      why: `${service} - It runs an image that came from no registry as ${reference}, so the ` +
        "other host can't pull it. Push it and deploy it from the registry, or load it there first.",
    }));
  const losses = architecture
    ? [{
      name: "architecture",
      why:
        `This host is ${from} and the other ${to}, so it runs other builds of the same digests, ` +
        "and some databases can't read their files there.",
      keep: "Move to a host of the same kind, or accept this: the source stays whole.",
    }]
    : [];
  return { images, obstacles, losses };
}

/** Pulls what the helper's host lacks. What it adds is noted in `made`. */
export async function bringImages(
  helper: Helper,
  wanted: Wanted[],
  made: Leftover[],
): Promise<Arrived[]> {
  const { call, leftovers } = helper;
  let images = await read(call, IMAGES);

  async function pull(imageName: string): Promise<Image & { added?: Leftover }> {
    call.progress(`Pulling ${imageName}`);
    const before = images;
    await call.bare("image.pull", { imageName });
    images = await read(call, IMAGES);
    if (!imageNamed(images, imageName)) {
      images = await nextPoll(call).then(() => read(call, IMAGES));
    }
    const image = imageNamed(images, imageName);
    if (!image) {
      throw new Failure("not_found", "Arcane reports the pull as done, but lists no such image.");
    }
    if (before.some(({ id }) => id === image.id)) return image;
    const added = leftovers.note(call, `image ${imageName}`, ["image.delete", {
      imageId: image.id,
      force: true,
    }]);
    made.push(added);
    return { ...image, added };
  }

  async function bring(
    { exact, reference, architecture }: Wanted,
  ): Promise<Pick<Arrived, "id" | "needsPin">> {
    const { id } = imageNamed(images, exact) ?? await pull(exact);
    const built = architecture && (await tryRead(call, IMAGE, { imageId: id }))?.architecture;
    if (built && built !== architecture) {
      throw new Failure("would_fail", `It is built for ${built}, and the host is ${architecture}.`);
    }
    // A tag that the host already has is left alone, since other projects there may use it.
    const tagged = imageNamed(images, reference);
    if (tagged) return { id, needsPin: tagged.id !== id };
    const { repository, tag, digest } = parseReference(reference);
    if (digest) return { id, needsPin: true };
    if (
      call.offers("image.tag") &&
      compareVersions(await call.version() ?? "2.0.0", TAGGING_SINCE) >= 0
    ) {
      await call.bare("image.tag", { name: id, repository, tag });
      images = await read(call, IMAGES);
      return { id, needsPin: false };
    }
    const latest = await outcomeOf(call, pull(reference));
    if (latest instanceof Failure) return { id, needsPin: true };
    if (latest.id !== id && latest.added) await leftovers.remove(call, latest.added);
    return { id, needsPin: latest.id !== id };
  }

  const arrived: Arrived[] = [];
  for (
    const [, sharing] of Map.groupBy(wanted, ({ exact, reference }) => `${exact} ${reference}`)
  ) {
    const outcome = await outcomeOf(call, bring(sharing[0]));
    if (outcome instanceof Failure) {
      const services = named(sharing.map(({ service }) => service));
      throw outcome.with({
        message: `The other host can't use ${
          sharing[0].exact
        }, the image of ${services}: ${outcome.message}`,
        changed: "no",
      });
    }
    arrived.push(...sharing.map((one) => ({ ...one, ...outcome })));
  }
  return arrived;
}
