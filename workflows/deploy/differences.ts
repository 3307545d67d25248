/** Says in words how a container differs from its service. It never gives a variable's value. @module */

import { isDeepStrictEqual } from "node:util";
import { type ComposeModel, networkNameOf, type Service, volumeNameOf } from "../compose/model.ts";
import type { Container, ListedContainer } from "../replies/container.ts";
import type { InspectedImage } from "../replies/image.ts";
import { atMost, shortId } from "../wording.ts";
import { networksOf, unnamedMounts } from "./containers.ts";

const LISTED_NAMES = 8;

/** Docker leaves out its own registry and the tag `latest`. */
export function asReference(image: string): string {
  const short = image.replace(/^(index\.)?docker\.io\//, "").replace(/^library\//, "");
  return /[:@][^/]*$/.test(short) ? short : `${short}:latest`;
}

/** What a list of containers can show. */
export function listedDifferences(
  model: ComposeModel,
  service: Service,
  container: ListedContainer,
): string[] {
  const { image, containerName, labels } = service;
  // Once its tag has moved on, a list gives the image's ID.
  const was = container.image.startsWith("sha256:") ? shortId(container.image) : container.image;
  const isOther = image && was === container.image && asReference(was) !== asReference(image);
  const relabelled = Object.keys(labels).filter((key) => container.labels?.[key] !== labels[key]);
  return [
    ...isOther ? [`image ${was} → ${image}`] : [],
    ...containerName && !container.names.includes(containerName)
      ? [`name ${container.names[0]} → ${containerName}`]
      : [],
    ...container.state === "running" ? portDifferences(service, container) : [],
    ...mountDifferences(model, service, container),
    ...networkDifferences(model, service, container),
    ...named("label", relabelled, "set"),
  ];
}

/** What only an inspection shows. The image tells its own settings from those that were removed. */
export function inspectedDifferences(
  service: Service,
  { config, hostConfig }: Container,
  image?: InspectedImage,
): string[] {
  if (!config) return [];
  const had = new Map(config.env.map(asPair));
  const wanted = Object.entries(service.environment);
  const added = wanted.filter(([name]) => !had.has(name));
  const changed = wanted.filter(([name, value]) => had.has(name) && had.get(name) !== value);
  const removed = config.env.filter((entry) =>
    image?.config && !image.config.env.includes(entry) && entry.includes("=") &&
    !Object.hasOwn(service.environment, asPair(entry)[0])
  ).map(asPair);
  const command = service.command ?? (service.entrypoint ? [] : image?.config?.cmd);
  const policy = (text?: string): string => text?.split(":")[0] || "no";
  const [hadPolicy, wantedPolicy] = [hostConfig?.restartPolicy, service.restart].map(policy);
  const compared: [string, unknown, unknown][] = [
    ["command", command, config.cmd],
    ["entrypoint", service.entrypoint, config.entrypoint],
    ["health check", service.healthcheck?.test, config.healthcheck?.test],
    ["user", service.definition.user?.toString(), config.user],
    ["working folder", service.definition.working_dir, config.workingDir],
  ];
  return [
    ...named("variable", added.map(([name]) => name), "added"),
    ...named("variable", changed.map(([name]) => name), "changed"),
    ...named("variable", removed.map(([name]) => name), "removed"),
    ...compared.flatMap(([what, is, was]) =>
      is === undefined || isDeepStrictEqual(is, was) ? [] : `${what} changed`
    ),
    ...hadPolicy === wantedPolicy || !hostConfig || service.definition.deploy
      ? []
      : [`restart policy ${hadPolicy} → ${wantedPolicy}`],
  ];
}

function asPair(entry: string): [string, string] {
  const [name, ...value] = entry.split("=");
  return [name, value.join("=")];
}

function named(noun: string, names: string[], what: string): string[] {
  if (!names.length) return [];
  return [
    `${noun}${names.length > 1 ? "s" : ""} ${atMost(LISTED_NAMES, names).join(", ")} ${what}`,
  ];
}

function between(noun: string, had: string[], wanted: string[]): string[] {
  return [
    ...named(noun, [...new Set(wanted)].filter((one) => !had.includes(one)), "added"),
    ...named(noun, [...new Set(had)].filter((one) => !wanted.includes(one)), "removed"),
  ];
}

function portDifferences({ ports, networkMode }: Service, container: ListedContainer): string[] {
  if (networkMode === "host") return [];
  const spelt = (
    ip: string | undefined,
    onHost: unknown,
    inside: number,
    protocol: string,
  ): string =>
    `${ip && /[1-9a-f]/.test(ip) && ip !== "invalid IP" ? `${ip}:` : ""}${onHost}:${inside}${
      protocol === "tcp" ? "" : `/${protocol}`
    }`;
  const isFixed = ({ published }: Service["ports"][number]): boolean =>
    /^\d+$/.test(published ?? "");
  const picked = ports.filter((port) => !isFixed(port)).map(({ target }) => target);
  const had = container.ports.filter((port) =>
    port.publicPort && !picked.includes(port.privatePort)
  );
  return between(
    "port",
    had.map(({ ip, publicPort, privatePort, type }) => spelt(ip, publicPort, privatePort, type)),
    ports.filter(isFixed).map((one) => spelt(one.hostIp, one.published, one.target, one.protocol)),
  );
}

function mountDifferences(
  model: ComposeModel,
  service: Service,
  container: ListedContainer,
): string[] {
  const spelt = (source: string | undefined, target: string, isReadOnly: boolean): string =>
    `${source}:${target}${isReadOnly ? ":ro" : ""}`;
  const anonymous = unnamedMounts(container, model);
  const wanted = service.mounts.filter(({ type, source }) =>
    source && ["volume", "bind"].includes(type)
  );
  // Secrets, configs and volumes_from come as mounts too, though `volumes` does not have them.
  const hasOthers = ["secrets", "configs", "volumes_from"].some((key) => service.definition[key]);
  const had = container.mounts.filter((mount) =>
    ["volume", "bind"].includes(mount.type) && !anonymous.includes(mount) &&
    (!hasOthers || wanted.some(({ target }) => target === mount.destination))
  );
  const unmounted = service.mounts.filter(({ type, source, target }) =>
    type === "volume" && !source && !anonymous.some(({ destination }) => destination === target)
  );
  return between(
    "mount",
    had.map(({ name, source, destination, rw }) => spelt(name || source, destination, !rw)),
    [
      ...wanted.map((one) =>
        spelt(volumeNameOf(model, one) ?? one.source, one.target, one.readOnly)
      ),
      ...unmounted.map(({ target }) => target),
    ],
  );
}

function networkDifferences(
  model: ComposeModel,
  { networks, networkMode }: Service,
  container: ListedContainer,
): string[] {
  if (!container.networkSettings || networkMode?.includes(":")) return [];
  const wanted = networkMode
    ? [networkMode]
    : Object.keys(networks).map((key) => networkNameOf(model, key));
  return between("network", networksOf(container), wanted);
}
