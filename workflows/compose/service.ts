/**
 * Reads one service. Arcane's own reading of a service is a Compose definition in the long forms,
 * so the same code reads that and a file.
 *
 * @module
 */

import { posix } from "node:path";
import { type Fields, fieldsOf, isRecord, listOf } from "../../base/json.ts";
import type { Dependency, Port, Service, ServiceMount } from "./model.ts";

const SHORT_PORT = /^(?:(?:\[(.*)\]|(.*)):(?=[^:]*:))?(?:([\d-]*):)?(\d+)(?:-(\d+))?(?:\/(\w+))?$/;
const ANY_ADDRESS = ["", "0.0.0.0"];
const LAST_PORT = 65_535;
const WORD = /(?:[^\s"'\\]|\\.|"(?:[^"\\]|\\.)*"|'[^']*')+/gs;
const QUOTED_PART = /\\(.)|"((?:[^"\\]|\\.)*)"|'([^']*)'/gs;

/** Relative paths are taken from `folder`. */
export function serviceOf(name: string, definition: Fields, folder: string): Service {
  const { build, deploy, healthcheck, scale } = definition;
  const profiles = textsOf(definition.profiles);
  const networkMode = scalarOf(definition.network_mode);
  const context = isRecord(build) ? scalarOf(build.context) ?? "." : scalarOf(build);
  return {
    name,
    isActive: profiles.length === 0,
    profiles,
    image: scalarOf(definition.image),
    buildContext: context && (/:\/\/|^git@/.test(context) ? context : pathFrom(folder, context)),
    pullPolicy: scalarOf(definition.pull_policy),
    containerName: scalarOf(definition.container_name),
    replicas: Number(scale ?? fieldsOf(deploy).replicas ?? 1),
    restart: scalarOf(definition.restart),
    command: wordsOf(definition.command),
    entrypoint: wordsOf(definition.entrypoint),
    environment: mappingOf(definition.environment),
    envFiles: envFilesOf(definition).map((path) => pathFrom(folder, path)),
    labels: mappingOf(definition.labels),
    ports: listOf(definition.ports).flatMap(portsOf),
    mounts: listOf(definition.volumes).map((mount) => mountOf(mount, folder)),
    networks: networkMode ? {} : networksOf(definition.networks),
    networkMode,
    dependsOn: dependenciesOf(definition),
    healthcheck: healthcheckOf(fieldsOf(healthcheck)),
    definition,
    isResolved: false,
  };
}

export function pathFrom(folder: string, path: string): string {
  const whole = /^([/~]|[a-z]:[\\/])/i.test(path)
    ? posix.normalize(path)
    : posix.join(folder, path);
  return whole.replace(/(?<=.)\/$/, "");
}

export function scalarOf(value: unknown): string | undefined {
  return value === undefined || value === "" || typeof value === "object" ? undefined : `${value}`;
}

/** A variable leaves a boolean as text. */
export function isOn(value: unknown): boolean {
  return /^(true|y|yes|on)$/i.test(scalarOf(value) ?? "");
}

export function textsOf(value: unknown): string[] {
  return [value].flat().flatMap((item) => scalarOf(item) ?? []);
}

/** A list of names or of `name=value`, as the mapping that it stands for. */
export function asMapping(value: unknown): Fields {
  if (!Array.isArray(value)) return fieldsOf(value);
  return Object.fromEntries(
    textsOf(value).map((entry) => {
      const sign = entry.indexOf("=");
      return sign < 0 ? [entry, null] : [entry.slice(0, sign), entry.slice(sign + 1)];
    }),
  );
}

/** Without the names that have no value. */
export function mappingOf(value: unknown): Record<string, string> {
  return Object.fromEntries(
    Object.entries(asMapping(value)).flatMap(([name, one]) =>
      one === null ? [] : [[name, scalarOf(one) ?? ""]]
    ),
  );
}

export function envFilesOf({ env_file }: Fields): string[] {
  return [env_file].flat().flatMap((file) => scalarOf(isRecord(file) ? file.path : file) ?? []);
}

function wordsOf(value: unknown): string[] | undefined {
  if (Array.isArray(value)) return value.map((word) => scalarOf(word) ?? "");
  if (typeof value !== "string") return undefined;
  return (value.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED_PART,
      (_, escaped, double, single) => escaped ?? single ?? double.replace(/\\(.)/gs, "$1"),
    )
  );
}

function portsOf(port: unknown): Port[] {
  if (isRecord(port)) {
    const { host_ip, published, target, protocol } = port;
    return [portOf(scalarOf(host_ip), scalarOf(published), Number(target), scalarOf(protocol))];
  }
  const match = SHORT_PORT.exec(scalarOf(port) ?? "");
  if (!match) return [];
  const [, ipv6, ipv4, published, first, last = first, protocol] = match;
  const hostIp = ipv6 ?? ipv4;
  if (first === last) return [portOf(hostIp, published, Number(first), protocol)];
  const length = Math.min(Number(last), LAST_PORT) - Number(first) + 1;
  return Array.from({ length }, (_, step) => {
    const onHost = published && String(parseInt(published) + step);
    return portOf(hostIp, onHost, Number(first) + step, protocol);
  });
}

function portOf(ip = "", published: string | undefined, target: number, protocol = "tcp"): Port {
  return {
    hostIp: ANY_ADDRESS.includes(ip) ? undefined : ip,
    published: published && published !== "0" ? published : undefined,
    target,
    protocol: protocol.toLowerCase(),
  };
}

export function mountOf(mount: unknown, folder: string): ServiceMount {
  const { type, source, target, read_only } = isRecord(mount) ? mount : longMount(String(mount));
  const from = scalarOf(source);
  return {
    type: scalarOf(type) ?? "volume",
    source: type === "bind" && from ? pathFrom(folder, from) : from,
    target: pathFrom("/", scalarOf(target) ?? ""),
    readOnly: isOn(read_only),
  };
}

function longMount(short: string): Fields {
  const [source, target, modes = ""] = short.split(/(?<!^[a-z](?=:\\)):/i);
  if (target === undefined) return { type: "volume", target: source };
  const type = /^([./~]|[a-z]:)/i.test(source) ? "bind" : "volume";
  return { type, source, target, read_only: modes.split(",").includes("ro") };
}

function networksOf(networks: unknown): Service["networks"] {
  const named = Object.entries(asMapping(networks));
  if (!named.length) return { default: { aliases: [] } };
  return Object.fromEntries(named.map(([key, settings]) => {
    const { aliases, ipv4_address } = fieldsOf(settings);
    return [key, { aliases: textsOf(aliases), ipv4Address: scalarOf(ipv4_address) }];
  }));
}

function dependenciesOf(definition: Fields): Record<string, Dependency> {
  const { links, volumes_from, network_mode, ipc, pid, depends_on } = definition;
  const shared = textsOf([network_mode, ipc, pid]).flatMap((mode) =>
    /^service:(.+)/.exec(mode)?.[1] ?? []
  );
  const lenders = textsOf(volumes_from).filter((from) => !from.startsWith("container:"));
  const implied = [
    ...lenders.map((from) => [from.split(":")[0], {}]),
    ...[...textsOf(links), ...shared].map((link) => [link.split(":")[0], { restart: true }]),
  ];
  const all: Fields = { ...Object.fromEntries(implied), ...asMapping(depends_on) };
  return Object.fromEntries(
    Object.entries(all).map(([name, settings]) => {
      const { condition, required = true, restart } = fieldsOf(settings);
      return [name, {
        condition: scalarOf(condition) ?? "service_started",
        required: isOn(required),
        restart: isOn(restart),
      }];
    }),
  );
}

function healthcheckOf({ test, disable }: Fields): Service["healthcheck"] {
  const words = typeof test === "string" ? ["CMD-SHELL", test] : textsOf(test);
  return words.length && words[0] !== "NONE" && !isOn(disable) ? { test: words } : undefined;
}
