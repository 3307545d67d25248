/** What a prune can take from one Docker engine, and how a result names those things. @module */

import { readableSize } from "../../base/size.ts";
import type { Args } from "../../catalog/action.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { nameOf } from "../container/status.ts";
import { atMost, shortId, unlessEmpty, withoutDigest } from "../wording.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { type Image, IMAGES } from "../replies/image.ts";
import { type Network, NETWORKS } from "../replies/network.ts";
import { type Volume, VOLUME_SIZES, VOLUMES } from "../replies/volume.ts";
import type { Source } from "../replies/source.ts";

export interface Inventory {
  containers: ListedContainer[];
  images: Image[];
  volumes: Volume[];
  networks: Network[];
}

export type ListedKind = keyof Inventory;

export interface Item {
  kind: ListedKind;
  id: string;
  name: string;
  bytes?: number;
}

export const LISTED_KINDS: ListedKind[] = ["containers", "images", "volumes", "networks"];

const NAMES_A_KIND = 100;

/** Arcane's lists leave out its helper containers and its backups volume, but Docker counts them. */
const LISTS: Record<ListedKind, [Source<unknown>, Args?]> = {
  containers: [CONTAINERS, { includeInternal: true }],
  images: [IMAGES],
  volumes: [VOLUMES, { includeInternal: true }],
  networks: [NETWORKS],
};

/** `reader` decides whether a list that can't be read is a failure, or is left out. */
export async function takeInventory(
  call: WorkflowCall,
  kinds: ListedKind[],
  reader: typeof tryRead,
): Promise<Partial<Inventory>> {
  const lists = kinds.map(async (kind) => [kind, await reader(call, ...LISTS[kind])]);
  return Object.fromEntries((await Promise.all(lists)).filter(([, list]) => list));
}

export async function volumeSizes(call: WorkflowCall): Promise<Map<string, number>> {
  const sizes = await tryRead(call, VOLUME_SIZES) ?? [];
  // Docker gives -1 for a size that it does not know.
  const known = sizes.filter(({ size }) => size >= 0);
  return new Map(known.map(({ name, size }) => [name, size]));
}

export function tagsOf({ repoTags }: Image): string[] {
  return (repoTags ?? []).filter((tag) => tag !== "<none>:<none>");
}

function imageName(image: Image): string {
  const repository = image.repoDigests?.map(withoutDigest).find((name) => name !== "<none>");
  return tagsOf(image).join(" = ") || `${repository ?? "untagged"} ${shortId(image.id)}`;
}

export function itemsOf(inventory: Partial<Inventory>, sizes: Map<string, number>): Item[] {
  const { containers = [], images = [], volumes = [], networks = [] } = inventory;
  return [
    ...containers.map((one): Item => ({ kind: "containers", id: one.id, name: nameOf(one) })),
    ...images.map((one): Item => ({
      kind: "images",
      id: one.id,
      name: imageName(one),
      bytes: one.size,
    })),
    ...volumes.map(({ name }): Item => ({
      kind: "volumes",
      id: name,
      name,
      bytes: sizes.get(name),
    })),
    ...networks.map(({ id, name }): Item => ({ kind: "networks", id, name })),
  ];
}

export function describe({ name, bytes }: Item): string {
  return bytes === undefined ? name : `${name} (${readableSize(bytes)})`;
}

/** Names and sizes by kind, largest first. */
export function namesByKind(items: Item[]): Partial<Record<ListedKind, string[]>> {
  const sorted = items.toSorted((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0));
  return Object.fromEntries(LISTED_KINDS.flatMap((kind) => {
    const names = unlessEmpty(sorted.filter((item) => item.kind === kind).map(describe));
    // A volume is data that nothing brings back, so each one is named.
    return names ? [[kind, kind === "volumes" ? names : atMost(NAMES_A_KIND, names)]] : [];
  }));
}

/** Images share layers, so with any among the items the sum is only a ceiling. */
export function totalSize(items: Item[]): string {
  const size = readableSize(items.reduce((sum, { bytes = 0 }) => sum + bytes, 0));
  return items.some(({ kind }) => kind === "images") ? `up to ${size}` : size;
}
