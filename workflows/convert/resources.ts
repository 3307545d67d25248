/** Declares the volumes and networks that a converted service names, so that Compose takes it. @module */

import { type Fields, fieldsOf, listOf } from "../../base/json.ts";
import { pairOf } from "./flags.ts";
import type { Dropped } from "./run_command.ts";

const VOLUME_NAME = /^[A-Za-z\d][\w.-]+$/;
const NETWORK_MODE = /^(host|none|bridge|default|(container|service):.+)$/;

/** Each keeps its name without the project's prefix, so the data of an earlier run is used. */
export function volumesOf(service: Fields): Fields {
  const names = listOf(service.volumes).flatMap((mount) => {
    if (typeof mount === "string") return mount.includes(":") ? pairOf(mount, ":")[0] : [];
    const { type, source } = fieldsOf(mount);
    return type === "volume" && source ? String(source) : [];
  });
  return Object.fromEntries(
    names.filter((name) => VOLUME_NAME.test(name)).map((name) => [name, { name }]),
  );
}

/** A container of the same paste becomes a service, so that Compose starts it first. */
export function linkServices(services: Map<string, Fields>): void {
  const byContainer = new Map([...services].map(([name, one]) => [one.container_name, name]));
  for (const service of services.values()) {
    const links = listOf(service.external_links).map((link) => pairOf(String(link), ":"));
    const own = links.filter(([container]) => byContainer.has(container));
    if (own.length) {
      service.links = own.map(([name, alias = name]) => `${byContainer.get(name)}:${alias}`);
      service.external_links = listOf(service.external_links).filter((_, at) =>
        !own.includes(links[at])
      );
      if (own.length === links.length) delete service.external_links;
    }
    for (const [key, prefix] of [["networks", "service:"], ["volumes_from", ""]]) {
      if (!service[key]) continue;
      service[key] = listOf(service[key]).map((value) =>
        String(value).replace(
          /^container:([^:]+)/,
          (all, name) => byContainer.has(name) ? prefix + byContainer.get(name) : all,
        )
      );
    }
  }
}

/** Gives the service its networks in Compose's form, and returns their names. */
export function joinNetworks(service: Fields, dropped: Dropped[]): string[] {
  const { endpoint } = service;
  const given = listOf(service.networks).map(String);
  delete service.endpoint;
  delete service.networks;
  const named = given.filter((network) => !NETWORK_MODE.test(network));
  if (!named.length) {
    // A link reaches only containers of the same network, and theirs is Docker's default one.
    const mode = given.at(-1) ?? (service.external_links ? "bridge" : undefined);
    if (mode) service.network_mode = mode === "default" ? "bridge" : mode;
    const flag = "--ip, --ip6 or --network-alias";
    if (endpoint) dropped.push({ flag, why: "It needs a named --network." });
    return [];
  }
  for (const mode of given.filter((network) => !named.includes(network))) {
    dropped.push({
      flag: `--network ${mode}`,
      why: "Compose can't join it beside a named network.",
    });
  }
  const networks = named.map((text, at) => {
    const [name, own] = endpointOf(text, dropped);
    return [name, { ...at === 0 ? fieldsOf(endpoint) : {}, ...own }] as const;
  });
  const isPlain = networks.every(([, settings]) => !Object.keys(settings).length);
  const names = networks.map(([name]) => name);
  service.networks = isPlain ? names : Object.fromEntries(networks);
  return names;
}

/** A network's name, or `name=…,alias=…,ip=…`. */
function endpointOf(text: string, dropped: Dropped[]): [string, Fields] {
  if (!text.includes("=")) return [text, {}];
  const settings: Fields = {};
  let name = "";
  for (const [key, value = ""] of text.split(",").map((option) => pairOf(option))) {
    if (key === "name") name = value;
    else if (key === "alias") settings.aliases = [...listOf(settings.aliases), value];
    else if (key === "ip") settings.ipv4_address = value;
    else if (key === "ip6") settings.ipv6_address = value;
    else if (key === "mac-address") settings.mac_address = value;
    else {dropped.push({
        flag: `--network ${key}`,
        why: "Set it on the service's network in the file.",
      });}
  }
  return [name, settings];
}
