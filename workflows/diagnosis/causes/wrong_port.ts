/** An address or a published port leads to a port on which nothing listens. @module */

import { COMMAND, LOG, portAtAddress } from "../addresses.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { editOnce, replaceIn } from "../fixes.ts";
import { certaintyOf, lenderOf, type Link, linksOf, logSays, publishedOn } from "../links.ts";
import { kindOf, loggedPorts, mayListenOn, portsOf, statedPorts } from "../servers.ts";
import { containerOf, isFailing, isUp, type Subject } from "../subject.ts";

export function wrongPort(facts: Facts): Lead[] {
  return [
    ...linksOf(facts).flatMap((link) => wrongInAddress(link, facts)),
    ...facts.subjects.flatMap((subject) => wrongInMapping(subject, facts)),
  ];
}

function wrongInAddress(link: Link, facts: Facts): Lead[] {
  const { from, to, address, resolves, sign } = link;
  const port = address.port ?? sign?.port ?? portAtAddress(address);
  if (!to || !resolves || !port || to === from || sign?.kind === "unknownName") return [];
  if (!isUp(to) && containerOf(to)) return [];
  const behind = [to, ...facts.subjects.filter((one) => lenderOf(one, facts) === to)];
  const [stated, ports] = [statedPorts(to), behind.flatMap(portsOf)];
  const isRefused = sign !== undefined ||
    isFailing(from) && from.signs.some(({ kind, host }) => kind === "refused" && !host);
  // A server that was moved to another port still exposes its usual one.
  const isMoved = isRefused && stated.length > 0 && !stated.includes(port) && behind.length === 1;
  if (!ports.length || !isMoved && behind.some((one) => mayListenOn(one, port, from))) return [];
  const inner = publishedOn(to, port) === port ? undefined : publishedOn(to, port);
  const isPlain = inner !== undefined ||
    isFailing(from) && address.port !== undefined &&
      (stated.length > 0 || kindOf(to) !== undefined);
  const certainty = certaintyOf(link, facts, isPlain);
  if (!certainty) return [];

  const { portSource = address.source } = address;
  const right = inner ?? (new Set(stated).size === 1 || ports.length === 1 ? ports[0] : undefined);
  const source = portSource === COMMAND
    ? "Its command"
    : portSource === LOG
    ? "Its log"
    : portSource;
  const fault = inner
    ? `that is the port on the host. Inside the network ${to.name} listens on ${inner}`
    : `${to.name} listens on ${
      [...new Set(stated.length ? stated : ports)].slice(0, 4).join(", ")
    }`;
  return [{
    service: from.name,
    evidence: `${source} ${
      address.port ? "gives" : "implies"
    } port ${port} for ${to.name}, but ${fault}.${logSays(facts, sign)}`,
    fix: right && address.port
      ? replaceIn(facts, from, portSource, [`${port}`, `${right}`])
      : undefined,
    certainty,
  }];
}

/** The published ports of a running container, if its log says that it listens on none of them. */
export function unheardPorts(subject: Subject): { publicPort?: number; privatePort: number }[] {
  const published =
    containerOf(subject)?.ports.filter((one) => one.publicPort && one.type === "tcp") ?? [];
  const stated = statedPorts(subject);
  const isSure = loggedPorts(subject).length > 0 ||
    !subject.command.some((word) => /[;&]/.test(word));
  const isUnheard = isUp(subject) && isSure && stated.length > 0 &&
    published.every(({ privatePort }) => !stated.includes(privatePort));
  return isUnheard ? published : [];
}

function wrongInMapping(subject: Subject, facts: Facts): Lead[] {
  const ports = unheardPorts(subject);
  const image = facts.images?.get(containerOf(subject)?.imageId ?? "");
  if (!ports.length || !image || facts.subjects.some((one) => lenderOf(one, facts) === subject)) {
    return [];
  }
  // An image can run a second program that logs nothing, such as a web server before its app.
  const exposed = Object.keys(image.config?.exposedPorts ?? {}).map((port) => parseInt(port));
  const settings = [...Object.values(subject.environment), ...subject.command].join(" ");
  const isExpected = ({ privatePort }: typeof ports[number]): boolean =>
    exposed.includes(privatePort) || new RegExp(`\\b${privatePort}\\b`).test(settings);
  if (ports.some(isExpected)) return [];
  const [{ publicPort, privatePort }] = ports;
  const stated = [...new Set(statedPorts(subject))];
  return [{
    service: subject.name,
    evidence:
      `Host port ${publicPort} leads to port ${privatePort} of the container, but it listens on ${
        stated.slice(0, 4).join(", ")
      }.`,
    fix: stated.length === 1
      ? editOnce(facts, `${publicPort}:${privatePort}`, `${publicPort}:${stated[0]}`)
      : undefined,
    certainty: "noted",
  }];
}
