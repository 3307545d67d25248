/** Image references, as Compose files write them and Docker lists them. @module */

import { clip, oneLine } from "../../base/text.ts";
import type { Image } from "../replies/image.ts";
import { shortId } from "../wording.ts";

const VERSION_LABELS = ["org.opencontainers.image.version", "org.label-schema.version", "version"];
const MAX_VERSION_CHARS = 40;

export interface Reference {
  /** As Docker lists it: without `docker.io/` and `library/`. */
  repository: string;
  /** Absent only when a digest stands alone. */
  tag?: string;
  digest?: string;
}

export function parseReference(text: string): Reference {
  const [name, digest] = text.trim().split("@");
  const [, repository, tag] = /^(.*?)(?::([^:/]*))?$/s.exec(name)!;
  return {
    repository: repository.replace(/^((index\.)?docker\.io\/)?(library\/(?=[^/]+$))?/, ""),
    tag: tag ?? (digest ? undefined : "latest"),
    digest,
  };
}

/** `repository:tag` as Docker lists it, whatever digest the reference has. */
export function tagOf(text: string): string {
  const { repository, tag = "latest" } = parseReference(text);
  return `${repository}:${tag}`;
}

/** Every digest under which the reference's repository has served this image. */
export function digestsOf({ repoDigests }: Pick<Image, "repoDigests">, text: string): string[] {
  const { repository } = parseReference(text);
  return repoDigests.map(parseReference)
    .flatMap((own) => own.repository === repository ? own.digest ?? [] : []);
}

/** The digest by which the host's image with this ID can be named again. */
export function digestOf(images: Image[], imageId: string, text: string): string | undefined {
  const own = images.find(({ id }) => id === imageId);
  const all = own ? digestsOf(own, text) : [];
  // In containerd's store an ID is the digest, and an image forgets its name with its tag.
  const successor = imageNamed(images, tagOf(text));
  const isById = successor && digestsOf(successor, text).includes(successor.id);
  return all.find((digest) => digest === parseReference(text).digest) ?? all[0] ??
    (isById ? imageId : undefined);
}

/** Docker lists a container by its image's ID once the tag has moved on. */
export function isImageId(text: string): boolean {
  return /^(sha256:)?[\da-f]{12,64}$/.test(text);
}

/** The version that the image's labels give, if they give one. */
export function versionOf(image?: Image): string | undefined {
  const version = VERSION_LABELS.map((label) => image?.labels?.[label]).find(Boolean);
  return version && clip(oneLine(version), MAX_VERSION_CHARS);
}

/** Such as `1.4 (3f2a9c1b7d04)`, or the digest alone where no label gives a version. */
export function releaseName(images: Image[], text: string, digest: string): string {
  const version = versionOf(imageNamed(images, `${tagOf(text)}@${digest}`));
  return version ? `${version} (${shortId(digest)})` : shortId(digest);
}

/** The host's image that a deploy would use for the reference. */
export function imageNamed(images: Image[], text: string): Image | undefined {
  const { digest } = parseReference(text);
  return images.find((image) =>
    digest
      ? image.id === digest || digestsOf(image, text).includes(digest)
      : image.repoTags.some((tag) => tagOf(tag) === tagOf(text))
  );
}
