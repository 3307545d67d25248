/** What a deploy does to each service, by Compose's rules. It reads nothing. @module */

import type { Fields } from "../../base/json.ts";
import {
  activeServices,
  type ComposeModel,
  networkNameOf,
  type Service,
} from "../compose/model.ts";
import { textsOf } from "../compose/service.ts";
import { nameOf } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Image } from "../replies/image.ts";
import type { Network } from "../replies/network.ts";
import { shortId } from "../wording.ts";
import type { Member } from "./containers.ts";
import { asReference } from "./differences.ts";
import { HASH_LABEL, serviceHash, withImage } from "./hashes.ts";

export type Change = "create" | "recreate" | "start" | "keep" | "orphan";

export interface ServiceChange {
  service: string;
  change: Change;
  differences: string[];
  /** Absent for an orphan. */
  wanted?: Service;
  containers: ListedContainer[];
  /** Those that the deploy removes, or may remove if a pull or a build gives a new image. */
  atRisk: ListedContainer[];
  /** Whether its definition is the one its containers were made from, if that can be told. */
  isCurrent?: boolean;
  /** It is restarted along with a dependency. */
  isRestarted?: boolean;
}

export interface Situation {
  model: ComposeModel;
  members: Member[];
  /** Every container of the host. */
  containers?: ListedContainer[];
  images?: Image[];
  networks?: Network[];
  /** Why a service is recreated whatever its definition, if it is. */
  forcedBy(service: Service): string | undefined;
  /** Whether its image is pulled or built afresh. */
  isRefreshed(service: Service): boolean;
  removesOrphans: boolean;
}

const SHARED_NAMESPACES = ["network_mode", "ipc", "pid"];

export function changesOf(situation: Situation): ServiceChange[] {
  const { model, members } = situation;
  const changes = activeServices(model).map((service) => changeOf(service, situation));
  // Each round carries a recreation one dependency further.
  while (changes.some((change) => followsDependency(change, changes)));
  const known = model.services.map(({ name }) => name);
  const strays = members.filter(({ service, isOneOff }) => !known.includes(service) && !isOneOff);
  const orphans = [...Map.groupBy(strays, ({ service }) => service)].map(([service, some]) => {
    const containers = some.map(({ container }) => container);
    const fate = situation.removesOrphans ? "is removed" : "is left as it is";
    return {
      service,
      change: "orphan" as const,
      differences: [`no longer in the file; ${containers.map(nameOf).join(", ")} ${fate}`],
      containers,
      atRisk: situation.removesOrphans ? containers : [],
    };
  });
  return [...changes, ...orphans];
}

function changeOf(wanted: Service, situation: Situation): ServiceChange {
  const containers = containersOf(wanted.name, situation);
  const base = { service: wanted.name, wanted, containers };
  const [first] = containers;
  if (!first) {
    return { ...base, change: wanted.replicas ? "create" : "keep", differences: [], atRisk: [] };
  }
  const verdicts = containers.map((container) => hasCurrentHash(wanted, container, situation));
  const isCurrent = verdicts.includes(undefined) ? undefined : !verdicts.includes(false);
  const causes = [
    situation.forcedBy(wanted),
    ...containers.flatMap((container) => [
      isCurrent === false ? undefined : newImageFor(wanted, container, situation),
      isCurrent === false ? undefined : lostNetworkOf(wanted, container, situation),
    ]),
  ].filter((cause) => cause !== undefined);
  const differences = [...new Set(causes)];
  const isScaled = containers.length !== wanted.replicas;
  if (isScaled) differences.push(`replicas ${containers.length} → ${wanted.replicas}`);
  if (causes.length || isCurrent === false) {
    return { ...base, isCurrent, change: "recreate", differences, atRisk: containers };
  }

  const isRefreshed = situation.isRefreshed(wanted);
  if (isRefreshed) differences.push("unknown: recreated if the pull or build gives a new image");
  const isDown = containers.slice(0, wanted.replicas).some(({ state }) => state !== "running");
  const change = containers.length < wanted.replicas ? "create" : isDown ? "start" : "keep";
  const atRisk = containers.slice(isRefreshed ? 0 : wanted.replicas);
  return { ...base, isCurrent, change, differences, atRisk };
}

function containersOf(name: string, { members }: Situation): ListedContainer[] {
  return members.flatMap(({ service, container, isOneOff }) =>
    service === name && !isOneOff ? container : []
  );
}

function hasCurrentHash(
  service: Service,
  container: ListedContainer,
  situation: Situation,
): boolean | undefined {
  const hash = container.labels?.[HASH_LABEL];
  if (!hash || !(service.isResolved || service.isEdited)) return undefined;
  const definition = withContainerIds(service.definition, situation);
  if (service.image) return hash === serviceHash(definition);
  return [definition, withImage(definition, container.image)].map(serviceHash).includes(hash);
}

/** Compose hashes a reference to another service as the ID of that one's first container. */
function withContainerIds(definition: Fields, situation: Situation): Fields {
  const idOf = (service: string): string | undefined => containersOf(service, situation)[0]?.id;
  return Object.fromEntries(
    Object.entries(definition).map(([key, value]) => {
      if (key === "volumes_from") {
        const lenders = textsOf(value).map((from) => from.split(":"));
        return [
          key,
          lenders.map(([kind, name]) => kind === "container" ? name : idOf(kind) ?? kind),
        ];
      }
      const shared = SHARED_NAMESPACES.includes(key) && /^service:(.+)/.exec(String(value))?.[1];
      return [key, shared ? `container:${idOf(shared)}` : value];
    }),
  );
}

export function localImage(reference: string, images: Image[] = []): Image | undefined {
  const wanted = asReference(reference).replace(/:[^:/]*@/, "@");
  return images.find(({ id, repoTags, repoDigests }) =>
    [...repoTags, ...repoDigests].some((one) => asReference(one) === wanted) ||
    id.replace("sha256:", "").startsWith(/^(?:sha256:)?([\da-f]{12,})$/.exec(reference)?.[1] ?? "-")
  );
}

function newImageFor(
  { image }: Service,
  { imageId }: ListedContainer,
  { images }: Situation,
): string | undefined {
  const local = image ? localImage(image, images) : undefined;
  if (!local || local.id === imageId) return undefined;
  return `image ${image} is now ${shortId(local.id)}, not ${shortId(imageId)}`;
}

function lostNetworkOf(
  service: Service,
  { state, networkSettings }: ListedContainer,
  { model, networks }: Situation,
): string | undefined {
  const joined = networkSettings?.networks;
  if (state !== "running" || !joined || !networks) return undefined;
  const lost = Object.keys(service.networks).map((key) => networkNameOf(model, key)).find(
    (name) => {
      const ids = networks.filter((network) => network.name === name).map(({ id }) => id);
      return ids.length > 0 && (!joined[name] || !ids.includes(joined[name].networkId || ids[0]));
    },
  );
  return lost && `not on network ${lost}`;
}

/** Applies what happens to its dependencies to a change. True if that altered it. */
function followsDependency(change: ServiceChange, all: ServiceChange[]): boolean {
  if (change.change === "recreate" || !change.containers.length) return false;
  const { definition, dependsOn } = change.wanted!;
  const shared = [
    ...textsOf(SHARED_NAMESPACES.map((key) => definition[key])).map((one) => one.split(":")[1]),
    ...textsOf(definition.volumes_from).map((one) => one.split(":")[0]),
  ];
  for (const other of all.filter(({ service }) => Object.hasOwn(dependsOn, service))) {
    const isShared = shared.includes(other.service);
    if (other.change === "recreate" && isShared) {
      change.differences.push(`shares a namespace or volumes with ${other.service}`);
      Object.assign(change, { change: "recreate", atRisk: change.containers });
      return true;
    }
    if (isShared && other.atRisk.length && change.atRisk.length < change.containers.length) {
      change.atRisk = change.containers;
      return true;
    }
    if (other.change === "recreate" && dependsOn[other.service].restart && !change.isRestarted) {
      change.differences.push(`restarted along with ${other.service}`);
      change.isRestarted = true;
      return true;
    }
  }
  return false;
}
