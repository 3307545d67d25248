/** A port that a service needs is held by something else. @module */

import type { Port } from "../../compose/model.ts";
import { PROJECT_LABEL, SERVICE_LABEL } from "../../container/status.ts";
import { everyone, type Facts } from "../facts.ts";
import { blamed, gistOf } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { isOnHostNetwork, logSays, networkOwner, publishedOn } from "../links.ts";
import { portsOf } from "../servers.ts";
import { containerNameOf, hasCrashed, isUp, signOf, type Subject } from "../subject.ts";

const REFUSED_BINDING = /:(\d+)\b.{0,60}(?:port is already allocated|address already in use)/is;

export function portTaken(facts: Facts): Lead[] {
  const foreseen = facts.subjects.flatMap((subject) => clashes(subject, facts).slice(0, 1));
  const inside = facts.subjects.flatMap((subject) => refusedInside(subject, facts));
  return [...foreseen.length ? foreseen : refusedByDocker(facts), ...inside];
}

function clashes(subject: Subject, facts: Facts): Lead[] {
  const { name, saved } = subject;
  if (!saved || saved.replicas === 0 || saved.networkMode === "host") return [];
  const rest = facts.subjects.filter((one) => one !== subject);
  return saved.ports.filter(({ published = "" }) => /^\d+$/.test(published)).flatMap((port) => {
    const found = (rival: string, blocksDeploy = true): Lead[] => [{
      service: name,
      evidence: `It publishes host port ${portInWords(port)}, ${rival}.`,
      certainty: "proven",
      blocksDeploy,
    }];
    if (saved.replicas > 1) {
      return found(`which only one of its ${saved.replicas} replicas can have`);
    }
    if (holds(subject, port)) return [];
    const twin = rest.find((one) => wants(one, port) && (holds(one, port) || one.name < name));
    if (twin) return found(`and so does service ${twin.name}`);
    // A sibling gives up a port that it no longer asks for. An orphan does not.
    const holder = [...facts.others ?? [], ...rest.filter((one) => !one.saved)]
      .find((one) => holds(one, port) && !isSameService(one, subject));
    return holder ? found(`which container ${containerNameOf(holder)} already holds`) : [];
  });
}

function isSameService(...both: Subject[]): boolean {
  const [one, other] = both.map(({ listed, present }) => (present ?? listed)?.labels);
  return [PROJECT_LABEL, SERVICE_LABEL].every((label) =>
    one?.[label] && one[label] === other?.[label]
  );
}

function portInWords({ published, protocol }: Port): string {
  return protocol === "tcp" ? `${published}` : `${published}/${protocol}`;
}

function holds({ listed, present }: Subject, port: Port): boolean {
  return (present ?? listed)?.ports.some(({ ip, publicPort, type }) =>
    `${publicPort}` === port.published && type === port.protocol && overlap(ip, port.hostIp)
  ) ?? false;
}

function wants({ saved }: Subject, port: Port): boolean {
  return saved !== undefined && saved.replicas > 0 && saved.networkMode !== "host" &&
    saved.ports.some(({ published, protocol, hostIp }) =>
      published === port.published && protocol === port.protocol && overlap(hostIp, port.hostIp)
    );
}

/** Docker binds a port without an address on every address of both families. */
function overlap(one?: string, other?: string): boolean {
  const [a, b] = [one, other].map((ip) => !ip || ip === "invalid IP" ? undefined : ip);
  if (!a || !b || a === b) return true;
  return a.includes(":") === b.includes(":") && [a, b].some((ip) => ["0.0.0.0", "::"].includes(ip));
}

/** Docker's error is all that shows a program on the host, or the ports of a lone container. */
function refusedByDocker(facts: Facts): Lead[] {
  const { failure = "" } = facts;
  const port = Number(REFUSED_BINDING.exec(failure.replace(/(:\d+):[\d.]+:\d+\/\w+/, "$1"))?.[1]);
  const subject = port && blamed(facts, (one) => publishedOn(one, port) !== undefined);
  if (!subject || subject.saved && publishedOn(subject, port) === undefined) return [];
  const holder = facts.others?.find((one) => isUp(one) && publishedOn(one, port));
  // Docker says "allocated" of its own containers, and no container has the port any more.
  if (!holder && facts.others && /already allocated/.test(failure)) return [];
  const who = holder ? `Container ${holder.name}` : listenerOnHost(port, subject, facts);
  return [{
    service: subject.name,
    evidence: `${who} holds host port ${port}. Its last start failed: ${
      facts.quote(gistOf(failure))
    }`,
    certainty: "proven",
  }];
}

function listenerOnHost(port: number, subject: Subject, facts: Facts): string {
  const holder = everyone(facts).find((one) =>
    one !== subject && isUp(one) &&
    (publishedOn(one, port) || one.networkMode === "host" && portsOf(one).includes(port))
  );
  return holder ? `Container ${containerNameOf(holder)}` : "A program on the host";
}

function refusedInside(subject: Subject, facts: Facts): Lead[] {
  const sign = signOf(subject, "portInUse");
  if (!sign || !hasCrashed(subject)) return [];
  const owner = networkOwner(subject, facts);
  const mates = everyone(facts).filter((one) =>
    one !== subject && networkOwner(one, facts) === owner
  );
  const where = isOnHostNetwork(subject, facts)
    ? `It uses the host's network. ${listenerOnHost(sign.port ?? 0, subject, facts)} holds`
    : mates.length
    ? `It shares one network with ${
      mates.map(({ name }) => name).join(", ")
    }, where something holds`
    : "Another process in the same container holds";
  return [{
    service: subject.name,
    evidence: `${where} ${sign.port ? `port ${sign.port}` : "its port"}.${logSays(facts, sign)}`,
    certainty: "proven",
  }];
}
