/** Who talks to whom: where each address leads, and whether anything shows that it fails. @module */

import { fieldsOf } from "../../base/json.ts";
import { asMapping, textsOf } from "../compose/service.ts";
import { SERVICE_LABEL } from "../container/status.ts";
import {
  type Address,
  addressesOf,
  isLoopback,
  isOfDatabase,
  kindAt,
  LOG,
  portAtAddress,
} from "./addresses.ts";
import { everyone, type Facts } from "./facts.ts";
import type { Certainty } from "./finding.ts";
import { complainsOfConnection } from "./present.ts";
import { kindOf, portsOf } from "./servers.ts";
import type { Sign } from "./signs.ts";
import {
  containerNameOf,
  containerOf,
  healthStatusOf,
  isFailing,
  type Subject,
} from "./subject.ts";

export interface Link {
  from: Subject;
  address: Address;
  /** What the host's name stands for, if it is a container's. */
  to?: Subject;
  /** The name resolves: they share a network, or `extra_hosts` has it. */
  resolves: boolean;
  /** The line that shows this connection failing. */
  sign?: Sign;
}

const known = new WeakMap<Facts, Link[]>();

export function linksOf(facts: Facts): Link[] {
  return known.getOrInsertComputed(
    facts,
    () => facts.subjects.flatMap((one) => linksFrom(one, facts)),
  );
}

function linksFrom(from: Subject, facts: Facts): Link[] {
  const signs = from.signs.filter(({ kind }) => kind === "refused" || kind === "unknownName");
  const links = addressesOf(from).map((address) => {
    const link = linkTo(address, from, facts);
    return { ...link, sign: signs.find((sign) => sign.host && isAbout(sign, link)) };
  });
  const unexplained = signs.filter((sign) =>
    sign.host && !links.some((link) => isAbout(sign, link))
  );
  const logged = new Map(
    unexplained.toReversed().map((sign) => {
      const { host = "", port } = sign;
      const address = { source: LOG, host, port, portSource: LOG };
      return [`${isLoopback(host) || host}:${port}`, { ...linkTo(address, from, facts), sign }];
    }),
  );
  // What the saved files have changed since is no longer a fault of theirs.
  return [...links, ...logged.values()].filter(({ address }) => !isOutdated(address, from));
}

function isOutdated({ source, portSource = source }: Address, subject: Subject): boolean {
  const saved = subject.saved?.environment ?? {};
  return [source, portSource].some((name) =>
    name in saved && saved[name] !== subject.environment[name]
  );
}

function isAbout({ host = "", port }: Sign, { address, to }: Link): boolean {
  const isSameHost = host === address.host || isLoopback(host) && isLoopback(address.host) ||
    to !== undefined && ipsOf(to).includes(host);
  return isSameHost && (!port || port === (address.port ?? port)) &&
    (!isLoopback(host) || !port || port === (portAtAddress(address) ?? port));
}

function linkTo(address: Address, from: Subject, facts: Facts): Link {
  const owner = networkOwner(from, facts);
  const { extra_hosts, links, external_links } = owner.saved?.definition ?? {};
  const extra = Object.keys(asMapping(extra_hosts)).map((entry) => entry.split(":")[0]);
  if (extra.includes(address.host)) return { from, address, resolves: true };
  const linked = [...textsOf(links), ...textsOf(external_links)].map((link) => link.split(":"));
  const host = linked.find(([, alias]) => alias === address.host)?.[0] ?? address.host;
  const named = everyone(facts).filter((one) => answersTo(one, host));
  const near = named.filter((one) => sharedNetworks(owner, one).length > 0 || one === owner);
  const reached = near.find((one) => one.condition === "running") ?? near[0];
  if (reached) return { from, address, to: reached, resolves: true };
  // Every other project has a `db` too. Only a container's own name points at a stranger.
  const to = named.find((one) =>
    facts.subjects.includes(one) || containerNameOf(one)?.toLowerCase() === host
  );
  return { from, address, to, resolves: false };
}

function answersTo(subject: Subject, host: string): boolean {
  const { saved, name, networks } = subject;
  const container = containerOf(subject);
  const endpoints = Object.values(container?.networkSettings?.networks ?? {});
  return [
    name,
    containerNameOf(subject),
    container?.labels?.[SERVICE_LABEL],
    saved?.definition.hostname,
    ...Object.values(saved?.networks ?? {}).flatMap((one) => [...one.aliases, one.ipv4Address]),
    ...endpoints.flatMap((one) => [...one.aliases ?? [], ...one.dnsNames ?? [], one.ipAddress]),
  ].some((own) =>
    typeof own === "string" &&
    [own, ...networks.map((network) => `${own}.${network}`)].some((one) =>
      one.toLowerCase() === host
    )
  );
}

function ipsOf(subject: Subject): string[] {
  const networks = fieldsOf(containerOf(subject)?.networkSettings?.networks);
  return Object.values(networks).map((endpoint) => String(fieldsOf(endpoint).ipAddress));
}

/** The address lies in one of the subject's own networks, and no container has it. */
export function isVacant({ from, to, address: { host } }: Link, facts: Facts): boolean {
  const subnet = /^(\d+\.\d+\.\d+\.)(?!1$)\d+$/.exec(host)?.[1];
  const isOurs = (name: string): boolean =>
    facts.saved !== undefined && name.startsWith(`${facts.saved.model.name}_`);
  const near = everyone(facts).filter((one) => sharedNetworks(from, one).some(isOurs));
  // A macvlan network has the addresses of the whole LAN.
  const hasLan = Object.values(facts.saved?.model.networks ?? {}).some(({ driver }) =>
    /vlan/.test(driver ?? "")
  );
  return !to && !hasLan && subnet !== undefined &&
    near.flatMap(ipsOf).some((ip) => ip.startsWith(subnet));
}

/** Docker's default bridge resolves no names. */
export function sharedNetworks(one: Subject, other: Subject): string[] {
  return one.networks.filter((name) =>
    other.networks.includes(name) && !["bridge", "host", "none"].includes(name)
  );
}

/** The container whose network it has joined with `network_mode`, if that still exists. */
export function lenderOf({ networkMode = "" }: Subject, facts: Facts): Subject | undefined {
  const [, kind, name] = /^(service|container):(.+)/.exec(networkMode) ?? [];
  if (kind === "service") return facts.subjects.find((one) => one.name === name);
  return name
    ? everyone(facts).find((one) => containerNameOf(one) === name || containerOf(one)?.id === name)
    : undefined;
}

export function networkOwner(subject: Subject, facts: Facts): Subject {
  return lenderOf(subject, facts) ?? subject;
}

export function isOnHostNetwork(subject: Subject, facts: Facts): boolean {
  return networkOwner(subject, facts).networkMode === "host";
}

/**
 * How sure it is that a link which looks wrong is failing. A program may never use an address that
 * it is given, so one that `isPlain` is enough by itself, and any other needs a symptom.
 */
export function certaintyOf(link: Link, facts: Facts, isPlain: boolean): Certainty | undefined {
  const { from, address, sign } = link;
  if (sign) return "proven";
  if (isPassedAlong(link, facts)) return undefined;
  const failures = from.signs.filter(({ kind }) => kind === "refused" || kind === "unknownName");
  if (isPlain && failures.some(({ host }) => !host)) return "proven";
  const isOwn = !from.saved || address.source in from.saved.environment ||
    /^its /.test(address.source);
  if (failures.length > 0 && failures.every(({ host }) => host)) return undefined;
  if (failures.length > 0 || complainsOfConnection(from.lines)) return "suspected";
  if (!isPlain) return undefined;
  if (isFailing(from)) return "suspected";
  const isIdle = from.condition === "stopped" || healthStatusOf(from) === "healthy";
  return isOwn && !isIdle && !from.saved?.envFiles.length ? "suspected" : undefined;
}

/** A shared `env_file` gives every service the address that one of them uses. */
function isPassedAlong({ from, address, to, resolves }: Link, facts: Facts): boolean {
  const { source, host } = address;
  return !resolves && to !== undefined &&
    linksOf(facts).some((other) =>
      other.resolves && other.from !== from && other.from !== to &&
      other.address.source === source && other.address.host === host
    ) && Boolean(from.saved?.envFiles.length || !isFailing(from) && !from.signs.length);
}

/** The other service that an address is plainly meant for, by its kind of server or its port. */
export function intendedServer({ from, address, sign }: Link, facts: Facts): Subject | undefined {
  const [kind, port] = [kindAt(address), portAtAddress(address)];
  const siblings = facts.subjects.filter((one) => one !== from);
  const neighbours = facts.others?.filter((one) => sharedNetworks(from, one).length > 0) ?? [];
  const isDatabase = isOfDatabase(address);
  const tests: ((one: Subject) => boolean)[] = [
    (one) => kind !== undefined && kindOf(one) === kind,
    (one) => port !== undefined && portsOf(one).includes(port),
    (one) => publishedOn(one, port) !== undefined,
    (one) => address.source.toLowerCase().split("_").includes(one.name.toLowerCase()),
    (one) => isDatabase && !kind && (kindOf(one)?.isDatabase ?? /^(?:db|database)$/.test(one.name)),
    (one) =>
      sign !== undefined && Object.keys(from.saved?.dependsOn ?? {}).join() === one.name &&
      !kindOf(one),
  ];
  for (const candidates of [siblings, neighbours]) {
    for (const test of tests) {
      const matches = candidates.filter(test);
      const needed = matches.filter(({ name }) => from.saved?.dependsOn[name]);
      if (matches.length === 1 || needed.length === 1) return needed[0] ?? matches[0];
    }
  }
}

/** The container's own port behind a port of the host. */
export function publishedOn(subject: Subject, hostPort?: number): number | undefined {
  if (!hostPort) return undefined;
  return containerOf(subject)?.ports.find(({ publicPort }) => publicPort === hostPort)
    ?.privatePort ??
    subject.saved?.ports.find(({ published }) => published === `${hostPort}`)?.target;
}

/** A sentence to append, with the line that shows a failure. */
export function logSays(facts: Facts, sign?: { line: string; index?: number }): string {
  return sign ? ` Log: ${facts.quote(sign.line, sign.index)}` : "";
}
