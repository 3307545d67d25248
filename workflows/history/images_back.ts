/** Makes a project's files name the images that its services ran before. @module */

import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { type LoadedProject, withEdit } from "../compose/load.ts";
import type { Image } from "../replies/image.ts";
import { pinOf, withPin, writtenImage } from "../upgrade/pin.ts";
import { imageNamed, parseReference, tagOf } from "../upgrade/reference.ts";
import { differing, sourcesOf } from "../upgrade/sources.ts";
import type { Text } from "./format.ts";
import { asEdit } from "./state.ts";

export interface OldImage {
  service: string;
  /** The reference that it was deployed by. */
  image: string;
  imageId: string;
  digest?: string;
  /** The digest of the release that later upgrades are to skip. */
  bad?: string;
}

export interface WayBack {
  /** The texts to write: those given, with the pins. */
  files: Record<string, Text>;
  /** The project as it then reads. */
  loaded: LoadedProject;
  pinned: OldImage[];
  /** Their tag has moved on, and there is no digest or no place to write it. */
  unpinnable: OldImage[];
}

/** `files` are the texts that are being put back. A tag that still names the old image needs no pin. */
export async function withOldImages(
  call: WorkflowCall,
  present: LoadedProject,
  files: Record<string, Text>,
  old: OldImage[],
  images: Image[],
): Promise<WayBack> {
  const edited = (texts: Record<string, Text>): Promise<LoadedProject> =>
    withEdit(call, present, asEdit(present.project, texts));
  const restored = await edited(files);
  const unpinned = sourcesOf(restored);
  let sources = unpinned;
  const [pinned, unpinnable]: OldImage[][] = [[], []];
  for (const one of old) {
    const { service, digest, bad } = one;
    const wanted = restored.model.services.find(({ name }) => name === service);
    // The files were ahead of the container, so that image never went with them.
    if (!wanted?.image || tagOf(wanted.image) !== tagOf(one.image)) continue;
    const named = imageNamed(images, wanted.image);
    const isOurs = pinOf(unpinned, service) !== undefined;
    const isRight = !named || named.id === one.imageId;
    if (isOurs ? isRight && !bad : isRight || parseReference(wanted.image).digest) continue;
    if (digest && !wanted.buildContext && writtenImage(sources, service) !== undefined) {
      sources = withPin(sources, service, { digest, skips: bad ? [bad] : [] });
      pinned.push(one);
    } else unpinnable.push(one);
  }
  const all = { ...files, ...differing(unpinned, sources) };
  return { files: all, loaded: pinned.length ? await edited(all) : restored, pinned, unpinnable };
}
