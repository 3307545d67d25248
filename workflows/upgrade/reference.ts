/** Image references, as Compose files write them and Docker lists them. @module */

import type { Image } from "../replies/image.ts";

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

export function digestOf(image: Pick<Image, "repoDigests">, text: string): string | undefined {
  const all = digestsOf(image, text);
  return all.find((digest) => digest === parseReference(text).digest) ?? all[0];
}

/** The host's image that a deploy would use for the reference. */
export function imageNamed(images: Image[], text: string): Image | undefined {
  const { digest } = parseReference(text);
  return images.find((image) =>
    digest
      ? digestsOf(image, text).includes(digest)
      : image.repoTags.some((tag) => tagOf(tag) === tagOf(text))
  );
}
