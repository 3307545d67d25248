/** The matches that a host's lists show. None of these fields can hold a secret. @module */

import * as z from "zod";
import { stateOf, volumesOf } from "../../container/status.ts";
import type { ListedContainer } from "../../replies/container.ts";
import type { Image } from "../../replies/image.ts";
import type { Project } from "../../replies/project.ts";
import { list, maybeCount, text } from "../../replies/source.ts";
import type { ListedSwarmService } from "../../replies/swarm.ts";
import { replicasOf } from "../../swarm/replicas.ts";
import { withoutDigest } from "../../wording.ts";
import { briefOf } from "../containers.ts";
import type { Query } from "./query.ts";

export interface Thing {
  kind: "container" | "service" | "project" | "volume" | "network" | "image";
  name: string;
  project?: string;
  state?: string;
  /** Such as `name` or `image postgres:16`, the most telling first. */
  matches: string[];
}

const MIN_ID_LENGTH = 8;
/** Docker's own labels repeat the names, and hold hashes. */
const DOCKERS_LABEL = /^com\.docker\./;

const swarmService = z.object({
  image: text,
  ports: list(z.object({ targetPort: maybeCount, publishedPort: maybeCount })),
  mounts: list(z.object({ source: text })),
});
const projectImages = z.object({ imageRefs: list(z.string()) }).catch({ imageRefs: [] });

function having(query: Query, noun: string, values: string[]): string[] {
  return [...new Set(values.filter(query.isIn))].map((value) => `${noun} ${value}`);
}

function named(query: Query, ...names: (string | undefined)[]): string[] {
  return names.some((name) => name && query.isIn(name)) ? ["name"] : [];
}

function identified({ text }: Query, id: string): string[] {
  const start = text.replace("sha256:", "");
  return start.length >= MIN_ID_LENGTH && id.replace("sha256:", "").startsWith(start) ? ["ID"] : [];
}

export function onPort(
  { port }: Query,
  pairs: [outer: number | undefined, inner?: number][],
): string[] {
  const found = pairs.filter((pair) => port && pair.includes(port))
    .map(([outer, inner]) => outer ? `port ${outer}->${inner}` : `unpublished port ${inner}`);
  return [...new Set(found)];
}

export function ownLabels(labels: Record<string, string> = {}): [name: string, value: string][] {
  return Object.entries(labels).filter(([name]) => !DOCKERS_LABEL.test(name));
}

function labelled(query: Query, labels?: Record<string, string>): string[] {
  return having(query, "label", ownLabels(labels).map(([name]) => name));
}

export function networksOf({ networkSettings }: ListedContainer): string[] {
  return Object.keys(networkSettings?.networks ?? {});
}

export function containerThing(query: Query, container: ListedContainer): Thing {
  const { id, name, project, service } = briefOf(container);
  const endpoints = Object.values(container.networkSettings?.networks ?? {});
  const binds = container.mounts.flatMap(({ type, source }) => type === "bind" && source || []);
  const matches = [
    ...named(query, name, service, project),
    ...identified(query, id),
    ...onPort(query, container.ports.map((port) => [port.publicPort, port.privatePort])),
    ...having(
      query,
      "image",
      container.image.startsWith("sha256:") ? [] : [imageOf(query, container.image)],
    ),
    ...identified(query, container.imageId).map(() => `image ${container.image}`),
    ...having(query, "volume", volumesOf(container)),
    ...having(query, "mount", binds),
    ...having(query, "network", networksOf(container)),
    ...endpoints.some(({ ipAddress }) => ipAddress === query.text) ? ["address"] : [],
    ...labelled(query, container.labels),
  ];
  return { kind: "container", name, project, state: stateOf(container), matches };
}

/** A search for a port is not one for the registry's. */
function imageOf({ port }: Query, image: string): string {
  return withoutDigest(port ? image.replace(/^[^/]*:\d+\//, "") : image);
}

export function serviceThing(query: Query, service: ListedSwarmService): Thing {
  const { image, ports, mounts } = swarmService.parse(service);
  const matches = [
    ...named(query, service.name),
    ...onPort(query, ports.map((port) => [port.publishedPort, port.targetPort])),
    ...having(query, "image", [imageOf(query, image)]),
    ...having(query, "mount", mounts.map(({ source }) => source)),
    ...having(query, "network", service.networks),
  ];
  return { kind: "service", name: service.name, state: replicasOf(service), matches };
}

export function projectThing(query: Query, project: Project): Thing {
  const { name, dirName, status, runningCount, updateInfo, id } = project;
  // Where it runs, its containers say so.
  const images = runningCount > 0 ? [] : projectImages.parse(updateInfo).imageRefs;
  const matches = [
    ...named(query, name, dirName),
    ...identified(query, id),
    ...having(query, "image", images.map((image) => imageOf(query, image))),
  ];
  return { kind: "project", name, state: status, matches };
}

/** For a volume or a network. The containers that use one stand for its name. */
export function resourceThing(
  query: Query,
  kind: "volume" | "network",
  { name, labels }: { name: string; labels?: Record<string, string> },
  isUsed: boolean,
): Thing {
  const matches = [...isUsed ? [] : named(query, name), ...labelled(query, labels)];
  return { kind, name, state: isUsed ? "in use" : "no container", matches };
}

export function imageThings(
  query: Query,
  { id, repoTags }: Image,
  users: ListedContainer[],
): Thing[] {
  if (users.some(({ image }) => query.isIn(imageOf(query, image)))) return [];
  const state = users.length > 0 ? `used by ${briefOf(users[0]).name}` : "no container";
  const tags = repoTags.filter((tag) => query.isIn(imageOf(query, tag)));
  if (tags.length > 0) {
    return tags.map((name) => ({ kind: "image", name, state, matches: ["name"] }));
  }
  const matches = users.length > 0 ? [] : identified(query, id);
  return [{ kind: "image", name: repoTags[0] ?? id, state, matches }];
}
