/** A service names a host that no container and no DNS server knows. @module */

import { distance } from "fastest-levenshtein";
import { addressInWords, isLoopback, LOG } from "../addresses.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { replaceIn } from "../fixes.ts";
import {
  certaintyOf,
  intendedServer,
  isOnHostNetwork,
  isVacant,
  type Link,
  linksOf,
  logSays,
  networkOwner,
  sharedNetworks,
} from "../links.ts";
import { containerNameOf, isFailing, type Subject } from "../subject.ts";
import { isOn } from "../../compose/service.ts";

const DOCKER_HOST_NAME = "host.docker.internal";

export function unknownHost(facts: Facts): Lead[] {
  return linksOf(facts).flatMap((link): Lead[] => {
    const { from, to, address, resolves } = link;
    const { host, source } = address;
    if (to || resolves || isLoopback(host)) return [];
    if (/^[\d.]+$/.test(host)) return vacantAddress(link, facts);
    // A refusal shows that the name was resolved.
    if (link.sign?.kind === "refused" && /refused/i.test(link.sign.line)) return [];
    const sign = link.sign?.kind === "unknownName" ? link.sign : undefined;
    const isLocal = !host.includes(".");
    // A program that runs also looks up what its users give it, such as the hosts of dead feeds.
    const isOwn = source !== LOG || isFailing(from) || isLocal || host === DOCKER_HOST_NAME;
    if (sign ? !isOwn : !isLocal || !facts.others || mayBeAlias(from, facts)) return [];

    const misspelt = isLocal ? similarName(link, facts) : undefined;
    const meant = misspelt ?? (isLocal ? intendedServer(link, facts) : undefined);
    const isInUse = linksOf(facts).some((other) => other.from === from && other.to === meant);
    const isPlain = meant !== undefined && !isInUse && (misspelt !== undefined || isFailing(from));
    const isNameless = from.signs.some(({ kind, host }) => kind === "unknownName" && !host);
    const certainty = sign || isPlain || isNameless || isFailing(from) || meant && !isInUse
      ? certaintyOf(link, facts, isPlain)
      : undefined;
    if (!certainty) return [];
    return [{
      service: from.name,
      evidence: `${addressInWords(address)}, ${faultOf(link, meant, facts)}${
        logSays(facts, link.sign)
      }`,
      fix: meant && sharedNetworks(networkOwner(from, facts), meant).length
        ? replaceIn(facts, from, source, [host, meant.name])
        : undefined,
      certainty,
    }];
  });
}

function vacantAddress(link: Link, facts: Facts): Lead[] {
  const { from, address, sign } = link;
  const certainty = address.source !== LOG && isVacant(link, facts) &&
    certaintyOf(link, facts, isFailing(from));
  if (!certainty) return [];
  const meant = intendedServer(link, facts);
  return [{
    service: from.name,
    evidence:
      `${
        addressInWords(address)
      }, which no container has. A container's address changes, so use its name` +
      `${meant ? `, ${meant.name}` : ""}.${logSays(facts, sign)}`,
    fix: meant && replaceIn(facts, from, address.source, [address.host, meant.name]),
    certainty,
  }];
}

/** A list does not give the aliases of other projects' containers. */
function mayBeAlias(from: Subject, facts: Facts): boolean {
  const owner = networkOwner(from, facts);
  return isOnHostNetwork(from, facts) ||
    !isFailing(from) && facts.others!.some((one) => sharedNetworks(owner, one).length > 0);
}

function similarName({ from, address: { host } }: Link, facts: Facts): Subject | undefined {
  const bare = (name = ""): string => name.toLowerCase().replace(/[-_]/g, "");
  const sorted = (name: string): string => [...name].sort().join("");
  return facts.subjects.find((one) =>
    one !== from && [one.name, containerNameOf(one)].map(bare).some((name) => {
      const apart = distance(name, bare(host));
      return apart === 0 ||
        name.length > 3 && (apart === 1 || apart === 2 && sorted(name) === sorted(bare(host)));
    })
  );
}

function faultOf(
  { from, address: { host } }: Link,
  meant: Subject | undefined,
  facts: Facts,
): string {
  if (host === DOCKER_HOST_NAME) {
    return `which Docker on Linux knows only with extra_hosts: ["${DOCKER_HOST_NAME}:host-gateway"].`;
  }
  if (host.includes(".")) {
    const keys = Object.keys(from.saved?.networks ?? {});
    const isInternal = keys.length > 0 &&
      keys.every((key) => isOn(facts.saved?.model.networks[key]?.definition.internal));
    return `which DNS does not resolve.${isInternal ? " Its networks are all internal." : ""}`;
  }
  const inactive = facts.saved?.model.services.find(({ name, isActive }) =>
    name === host && !isActive
  );
  if (inactive) {
    return `a service that is behind profile ${inactive.profiles.join(", ")}, which is off.`;
  }
  const names = facts.subjects.map(({ name }) => name);
  return "and no container on its networks has that name." +
    (meant
      ? ` It likely means ${meant.name}.`
      : names.length > 1
      ? ` The services are ${names.slice(0, 8).join(", ")}.`
      : "");
}
