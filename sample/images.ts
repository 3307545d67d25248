import { progress } from "./activities.ts";
import { fail, filterBy, ok, page } from "./answers.ts";
import type { Call, Handlers } from "./call.ts";
import { type Data, type Engine, type Image, type Resource } from "./world.ts";

const UNTAGGED = "<none>:<none>";

export function findImage({ images }: Engine, reference: string): Image | undefined {
  const prefix = reference.startsWith("sha256:") ? reference : `sha256:${reference}`;
  const byDigest = reference.replace(/:[^:/]*@/, "@");
  return images.find(({ summary }) =>
    summary.repoTags.includes(reference) || summary.repoDigests?.includes(byDigest) ||
    summary.id.startsWith(prefix)
  );
}

export function isDangling({ summary }: Resource): boolean {
  return summary.repoTags.includes(UNTAGGED);
}

function usersOf({ containers }: Engine, { summary }: Resource): Data[] {
  return containers
    .filter(({ details }) => details.imageId === summary.id)
    .map(({ details: { id, name, composeInfo } }) =>
      composeInfo
        ? { type: "project", name: composeInfo.projectName }
        : { type: "container", name, id }
    );
}

export function isImageInUse(engine: Engine, image: Resource): boolean {
  return usersOf(engine, image).length > 0;
}

export function pullImage(engine: Engine, tag: string, say: (line: Data) => void): void {
  const cause = `Error response from daemon: manifest for ${tag} not found: manifest unknown`;
  const old = findImage(engine, tag);
  const latest = engine.registry[tag] ?? old ?? fail(500, `failed to pull image ${tag}: ${cause}`);
  say({ status: `Pulling from ${latest.summary.repo}`, id: latest.summary.tag });
  if (latest.summary.id === old?.summary.id) {
    return say({ status: `Status: Image is up to date for ${tag}` });
  }
  if (old) {
    Object.assign(old.summary, { repoTags: [UNTAGGED], repo: "<none>", tag: "<none>" });
    old.details.repoTags = [];
  }
  // Docker lists a container by its image's ID once the tag has moved on.
  for (const { summary } of engine.containers) {
    if (summary.image === tag) summary.image = summary.imageId;
  }
  engine.images.unshift(structuredClone(latest));
  say({ status: `Status: Downloaded newer image for ${tag}` });
}

function named({ engine, params: { imageId } }: Call, status: number, failure: string): Resource {
  return findImage(engine, imageId) ??
    fail(status, `${failure}: Error response from daemon: No such image: ${imageId}`);
}

function summaries(engine: Engine): Data[] {
  return engine.images.map((image) => {
    const users = usersOf(engine, image);
    const inUse = users.length > 0;
    return { ...image.summary, inUse, usedBy: inUse ? users : undefined };
  });
}

export const images: Handlers = {
  "GET E/images": (call) => page(call, filterBy(summaries(call.engine), "inUse", call.query.inUse)),
  "GET E/images/counts": ({ engine }) => {
    const all = summaries(engine);
    const imagesInuse = all.filter(({ inUse }) => inUse).length;
    return ok({
      imagesInuse,
      imagesUnused: all.length - imagesInuse,
      totalImages: all.length,
      totalImageSize: all.reduce((sum, { size }) => sum + size, 0),
    });
  },
  "GET E/images/{imageId}": (call) => ok(named(call, 404, "Image not found").details),
  "POST E/images/pull": (call) => {
    const { imageName, tag } = call.body;
    const name = tag ? `${imageName}:${tag}` : imageName;
    return progress(call, { type: "image_pull", name }, (say) => pullImage(call.engine, name, say));
  },
  "DELETE E/images/{imageId}": (call) => {
    const failure = "Failed to remove image";
    const image = named(call, 500, failure);
    if (isImageInUse(call.engine, image)) {
      fail(
        500,
        `${failure}: Error response from daemon: conflict: image is being used by a container`,
      );
    }
    call.engine.images = call.engine.images.filter((other) => other !== image);
    return ok({ message: "Image removed successfully" });
  },
};
