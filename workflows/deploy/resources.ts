/** The volumes and networks that a deploy would make, or make again. @module */

import { isDeepStrictEqual } from "node:util";
import { activeServices, type ComposeModel, type Resource } from "../compose/model.ts";
import { PROJECT_LABEL } from "../container/status.ts";
import type { Network } from "../replies/network.ts";
import type { Volume } from "../replies/volume.ts";
import { HASH_LABEL, networkHash, volumeHash } from "./hashes.ts";

const VOLUME_LABEL = "com.docker.compose.volume";

export interface Diverged<T> {
  key: string;
  existing: T;
}

/** Compose leaves alone what no active service uses. */
export function usedVolumes(model: ComposeModel): [string, Resource][] {
  const keys = activeServices(model).flatMap(({ mounts }) => mounts.map(({ source }) => source));
  return Object.entries(model.volumes).filter(([key]) => keys.includes(key));
}

export function usedNetworks(model: ComposeModel): [string, Resource][] {
  const keys = activeServices(model).flatMap(({ networks }) => Object.keys(networks));
  return Object.entries(model.networks).filter(([key]) => keys.includes(key));
}

export function divergedVolumes(model: ComposeModel, volumes: Volume[]): Diverged<Volume>[] {
  return usedVolumes(model).flatMap(([key, wanted]) => {
    const unsure = unsurePaths(model, "volumes", key);
    const existing = volumes.find(({ name, labels }) =>
      unsure.some(([field]) => field === "name")
        ? labels?.[PROJECT_LABEL] === model.name && labels[VOLUME_LABEL] === key
        : name === wanted.name
    );
    const hash = existing?.labels?.[HASH_LABEL];
    if (wanted.external || !hash || hash === volumeHash(wanted)) return [];
    return unsure.length && hasSameKeys(wanted, existing) ? [] : [{ key, existing }];
  });
}

export function divergedNetworks(model: ComposeModel, networks: Network[]): Diverged<Network>[] {
  return usedNetworks(model).flatMap(([key, wanted]) => {
    const existing = networks.find(({ name }) => name === wanted.name);
    const hash = existing?.labels?.[HASH_LABEL];
    if (wanted.external || !hash || unsurePaths(model, "networks", key).length) return [];
    return hash === networkHash(wanted) ? [] : [{ key, existing }];
  });
}

/** The places in a definition that a variable fills which only Arcane may know. */
function unsurePaths({ unset }: ComposeModel, section: string, key: string): string[][] {
  return unset.filter(({ path }) => path[0] === section && path[1] === key)
    .map(({ path }) => path.slice(2));
}

/** Where a value can't be known, a label or an option that came or went still shows. */
function hasSameKeys(wanted: Resource, { labels, options }: Volume): boolean {
  const keysOf = (map: object = {}): string[] =>
    Object.keys(map).filter((key) => !key.startsWith("com.docker.compose.")).sort();
  return isDeepStrictEqual(
    [wanted.labels, wanted.options].map(keysOf),
    [labels, options].map(keysOf),
  );
}
