/** Which services of a project an upgrade is about, and which it leaves. It reads nothing. @module */

import type { LoadedProject } from "../compose/load.ts";
import { activeServices, type Service } from "../compose/model.ts";
import { membersOf } from "../deploy/containers.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Image } from "../replies/image.ts";
import type { IsOptedOut } from "./opt_out.ts";
import { type Pin, pinOf, writtenImage } from "./pin.ts";
import { digestOf, imageNamed, parseReference, tagOf } from "./reference.ts";
import { sourcesOf } from "./sources.ts";

export interface Target {
  service: string;
  containers: ListedContainer[];
  /** What is pulled: its reference in the upgraded files. */
  image: string;
  old: { image: string; imageId: string; digest?: string };
  /** Ours, from an earlier rollback. */
  pin?: Pin;
  isRetagged: boolean;
  /** Its old image can be named again once the tag has moved. */
  canGoBack: boolean;
  /** It is opted out, yet a deploy would give it any new image that the host gets. */
  mustNotMove: boolean;
  /** Nobody asked for it, but a deploy gives it a new image all the same. */
  isDragged: boolean;
}

export interface Choice {
  targets: Target[];
  left: { service: string; why: string }[];
}

export interface Wish {
  /** Every service if absent. */
  named?: string[];
  isOptedOut: IsOptedOut;
}

/** `wanted` is the project with the tags that were asked for. */
export function chooseTargets(
  saved: LoadedProject,
  wanted: LoadedProject,
  { containers, images }: { containers: ListedContainer[]; images: Image[] },
  { named, isOptedOut }: Wish,
): Choice {
  const members = membersOf(saved, containers).filter(({ isOneOff }) => !isOneOff);
  const [before, after] = [saved, wanted].map(sourcesOf);
  const left: Choice["left"] = [];
  const all: (Target & { pullsAlways: boolean })[] = [];
  for (const service of activeServices(wanted.model)) {
    const { name, image = "" } = service;
    const own = members.filter((member) => member.service === name).map((one) => one.container);
    const oldImage = saved.model.services.find((one) => one.name === name)?.image ?? image;
    const pin = pinOf(after, name);
    const isRetagged = oldImage !== image;
    // Of replicas that differ, the one that is behind counts.
    const newest = imageNamed(images, tagOf(image))?.id;
    const imageId = (own.find((one) => one.imageId !== newest) ?? own[0])?.imageId;
    const digest = imageId && digestOf(images, imageId, oldImage);
    const why = whyLeft(service, { isRetagged, pin, imageId, digest });
    if (why) {
      if (!named || named.includes(name)) left.push({ service: name, why });
      continue;
    }
    const movesTag = tagOf(image) === tagOf(oldImage) && !parseReference(oldImage).digest;
    all.push({
      service: name,
      containers: own,
      image: pin ? image.split("@")[0] : image,
      old: { image: oldImage, imageId, digest },
      pin,
      isRetagged,
      canGoBack: !movesTag || (Boolean(digest) && writtenImage(before, name) !== undefined),
      mustNotMove: own.some(isOptedOut) && !named?.includes(name),
      isDragged: false,
      pullsAlways: /^(always|daily|weekly|every)/.test(service.pullPolicy ?? ""),
    });
  }

  // Naming a project whose services are all opted out is asking for them.
  if (!named && all.every((one) => one.mustNotMove)) all.forEach((one) => one.mustNotMove = false);
  const asked = all.filter((one) =>
    one.isRetagged || (!one.mustNotMove && (named?.includes(one.service) ?? true))
  );
  const targets = all.filter((one) => {
    if (asked.includes(one)) return true;
    if (one.pin) return !one.mustNotMove && asked.some(({ pin }) => pin);
    const local = imageNamed(images, one.image);
    one.isDragged = one.pullsAlways || (local !== undefined && local.id !== one.old.imageId) ||
      asked.some(({ image }) => tagOf(image) === tagOf(one.image));
    return one.isDragged && asked.length > 0;
  });
  const optedOut = all.filter(({ mustNotMove }) => mustNotMove && !named);
  return {
    targets,
    left: [...left, ...optedOut.map(({ service }) => ({ service, why: "opted out" }))],
  };
}

function whyLeft(
  { image, buildContext, pullPolicy }: Service,
  facts: { isRetagged: boolean; pin?: Pin; imageId?: string; digest?: string },
): string | undefined {
  if (!image || buildContext) return "built here";
  if (!facts.imageId) return "not deployed";
  if (facts.isRetagged || facts.pin) return;
  if (parseReference(image).digest) return "pinned to a digest";
  if (pullPolicy === "never" || !facts.digest) return "a local image";
}
