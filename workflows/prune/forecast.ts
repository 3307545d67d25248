/**
 * Works out what a prune takes, by Docker's rules and in Arcane's order: containers first, then the
 * rest at once. Arcane's own `inUse` flags can't tell, since they are from before the containers go.
 *
 * @module
 */

import { isAlive, volumesOf } from "../container/status.ts";
import { type Inventory, type ListedKind, tagsOf } from "./inventory.ts";
import { cutoffOf, type PruneMode, type PruneModes } from "./modes.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Image } from "../replies/image.ts";
import type { Network } from "../replies/network.ts";
import type { Volume } from "../replies/volume.ts";
import { isInternal } from "../storage/kinds.ts";

export const STAYS = 0;
export const MAY_GO = 1;
export const GOES = 2;

/** A thing goes only if every condition lets it, so `Math.min` combines them. */
type Fate = number;

export type Fates = Record<ListedKind, Map<string, Fate>>;

export interface Engine {
  now: number;
  /** Before API 1.42 Docker has one volume prune, which takes named volumes too. Unset if unknown. */
  sparesNamedVolumes?: boolean;
  /** The networks that Swarm services are attached to, when that is known. */
  serviceNetworks?: string[];
}

/** Its `volumes` are all that a prune could reach. `chooseVolumes` narrows them to the mode. */
export function forecastPrune(inventory: Inventory, modes: PruneModes, engine: Engine): Fates {
  const containers = new Map(
    inventory.containers.map((one) => [one.id, containerFate(one, modes, engine)]),
  );

  /** The fate of whatever these containers hold. */
  function released(holds: (container: ListedContainer) => boolean): Fate {
    return Math.min(
      GOES,
      ...inventory.containers.filter(holds).map(({ id }) => containers.get(id)!),
    );
  }

  const images = new Map(inventory.images.map((image) => [
    image.id,
    Math.min(imageFate(image, modes.images, engine), released((one) => one.imageId === image.id)),
  ]));
  const volumes = new Map(inventory.volumes.map((volume) => [
    volume.name,
    Math.min(
      volumeFate(volume, modes.volumes),
      released((one) => volumesOf(one).includes(volume.name)),
    ),
  ]));
  const networks = new Map(inventory.networks.map((network) => [
    network.id,
    Math.min(
      byAge(modes.networks, Date.parse(network.created), engine),
      networkFate(network, inventory, engine),
    ),
  ]));
  return { containers, images, volumes, networks };
}

function byAge(mode: PruneMode | undefined, created: number, { now }: Engine): Fate {
  if (!mode) return STAYS;
  if (mode.until === undefined) return GOES;
  const { surely, maybe } = cutoffOf(mode.until, now);
  if (created <= surely) return GOES;
  return created <= maybe ? MAY_GO : STAYS;
}

function containerFate(container: ListedContainer, modes: PruneModes, engine: Engine): Fate {
  if (!isAlive(container)) return byAge(modes.containers, container.created * 1000, engine);
  // The volume prune first ends Arcane's idle helpers, while the image prune is under way.
  return modes.volumes && isInternal(container) ? MAY_GO : STAYS;
}

function imageFate(image: Image, mode: PruneMode | undefined, engine: Engine): Fate {
  if (mode?.mode === "dangling" && tagsOf(image).length) return STAYS;
  return byAge(mode, image.created * 1000, engine);
}

function volumeFate(volume: Volume, mode: PruneMode | undefined): Fate {
  // Docker leaves alone a plugin's volume, and a local one that mounts something else.
  if (!mode || volume.driver !== "local" || Object.keys(volume.options ?? {}).length) return STAYS;
  // One of Arcane's settings, on by default, keeps its own caches.
  return isInternal(volume) ? MAY_GO : GOES;
}

function networkFate(network: Network, inventory: Inventory, engine: Engine): Fate {
  // The null driver marks a network that only holds configuration.
  if (network.isDefault || network.driver === "null") return STAYS;
  // Only a live container holds a network: a stopped one loses it.
  const users = inventory.containers.filter((container) =>
    isAlive(container) && network.name in (container.networkSettings?.networks ?? {})
  );
  if (users.some(({ state }) => state !== "restarting")) return STAYS;
  if (network.name === "docker_gwbridge") {
    return inventory.networks.some(({ name }) => name === "ingress") ? STAYS : MAY_GO;
  }
  if (network.scope === "swarm") {
    if (!engine.serviceNetworks) return MAY_GO;
    if (engine.serviceNetworks.includes(network.name)) return STAYS;
  }
  return users.length ? MAY_GO : GOES;
}
