/** What the pulls brought for each service, and which of those releases are to be deployed. @module */

import type { Image } from "../replies/image.ts";
import { shortId } from "../wording.ts";
import { digestOf, digestsOf, imageNamed, tagOf, versionOf } from "./reference.ts";
import type { Target } from "./targets.ts";

export interface Release extends Target {
  digest?: string;
  /** Such as `web 1.4 → 1.5`. */
  label: string;
}

export interface Releases {
  taken: Release[];
  /** They were rolled back before. */
  bad: Release[];
}

export function releasesOf(targets: Target[], images: Image[]): Releases {
  const fresh = targets.flatMap((target) => {
    const image = imageNamed(images, target.image);
    if (!target.isRetagged && (!image || image.id === target.old.imageId)) return [];
    const isBad = image !== undefined &&
      digestsOf(image, target.image).some((digest) => target.pin?.skips.includes(shortId(digest)));
    const digest = image && digestOf(images, image.id, target.image);
    return [{ ...target, digest, isBad, label: labelOf(target, images, image, digest) }];
  });
  const bad = fresh.filter(({ isBad }) => isBad);
  // What was rolled back only with a bad release waits for that one's fix, as they may be a pair.
  const waits = ({ pin }: Release): boolean => bad.length > 0 && pin?.skips.length === 0;
  return { taken: fresh.filter((one) => !one.isBad && !waits(one)), bad };
}

function labelOf(target: Target, images: Image[], image?: Image, digest?: string): string {
  const { service, old, isRetagged } = target;
  const versions = [versionOf(images.find(({ id }) => id === old.imageId)), versionOf(image)];
  const tags = [old.image, target.image].map((reference) => tagOf(reference).split(":").at(-1));
  const digests = [old.digest ?? old.imageId, digest ?? image?.id ?? ""].map(shortId);
  // A label that is inherited from a base image stays the same from release to release.
  const [from, to] = digests.map((digest, side) =>
    versions[0] !== versions[1] && versions[side] ||
    [isRetagged ? tags[side] : versions[side], digest].filter(Boolean).join("@")
  );
  return `${service} ${from} → ${to}`;
}
