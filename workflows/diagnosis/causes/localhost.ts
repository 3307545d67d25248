/** An address says localhost, which inside a container is that container alone. @module */

import {
  addressInWords,
  isLoopback,
  isOfDatabase,
  kindAt,
  LOG,
  portAtAddress,
} from "../addresses.ts";
import { everyone, type Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { replaceIn } from "../fixes.ts";
import {
  certaintyOf,
  intendedServer,
  isOnHostNetwork,
  type Link,
  linksOf,
  logSays,
  networkOwner,
  publishedOn,
  sharedNetworks,
} from "../links.ts";
import { declaredPorts, kindOf, mayListenOn, portsOf } from "../servers.ts";
import { listeningIn } from "../signs.ts";
import { containerOf, isFailing, isUp, type Subject } from "../subject.ts";

const LOOPBACK = /(?:127\.0\.0\.1|localhost)/.source;
const BOUND_IN_COMMAND = new RegExp(
  `(?:--(?:host|bind|listen|addr|address|ip)|(?:httpd|gunicorn|php)\\b[^;&|]* -[pbS]|runserver)[ =]${LOOPBACK}(?::(\\d+))?(?=$|[\\s;])(?! +[\\d:])`,
);
const BIND_VARIABLE =
  /^(?:(?:app|http|server|web|flask_run|uvicorn)_)?(?:host|(?:bind|listen)(?:_?(?:addr|address|host|ip))?)$/i;

export function localhost(facts: Facts): Lead[] {
  return [
    ...linksOf(facts).flatMap((link) => callsItself(link, facts)),
    ...facts.subjects.flatMap((subject) => listensToItself(subject, facts)),
  ];
}

function callsItself(link: Link, facts: Facts): Lead[] {
  const { from, address, sign } = link;
  if (!isLoopback(address.host) || isOnHostNetwork(from, facts)) return [];
  const [kind, port] = [kindAt(address), portAtAddress(address)];
  const owner = networkOwner(from, facts);
  const mates = everyone(facts).filter((one) => networkOwner(one, facts) === owner);
  const isLocal = mates.some((one) =>
    port !== undefined && portsOf(one).includes(port) ||
    kindOf(one) && (!kind || kindOf(one) === kind)
  );
  const server = intendedServer(link, facts);
  if (
    isLocal || mates.includes(server!) ||
    from.networkMode?.startsWith("container:") && owner === from
  ) return [];
  // With nothing else that it could mean, only a variable and its error together are proof.
  if (!server && (!sign || address.source === LOG)) return [];
  const reachesServer = linksOf(facts).some((other) => other.from === from && other.to === server);
  // A web address of localhost is often one for the user's browser.
  const isStore = kind !== undefined || isOfDatabase(address);
  const isPlain = server !== undefined && !reachesServer &&
    (isStore ||
      isFailing(from) && (!address.scheme || port !== undefined && !publishedOn(server, port)));
  const certainty = certaintyOf(link, facts, isPlain);
  if (!certainty) return [];

  const right = server && portsOf(server)[0];
  const fits = server && (!port || mayListenOn(server, port) || !right);
  const advice = server
    ? `The server is at ${server.name}${fits ? port ? `:${port}` : "" : `:${right}`}.`
    : "For a program on the host, use host.docker.internal with extra_hosts.";
  return [{
    service: from.name,
    evidence: `${addressInWords(address)}, which is ${from.name}'s own container. ${advice}${
      logSays(facts, sign)
    }`,
    fix: fits && sharedNetworks(owner, server).length
      ? replaceIn(facts, from, address.source, [address.host, server.name])
      : undefined,
    certainty,
  }];
}

function listensToItself(subject: Subject, facts: Facts): Lead[] {
  if (!isUp(subject) || isOnHostNetwork(subject, facts)) return [];
  const bound = boundToLoopback(subject);
  if (!bound) return [];
  const ports = bound.port ? [bound.port] : declaredPorts(subject);
  const published = containerOf(subject)!.ports.filter(({ publicPort }) => publicPort);
  const isPublished = published.length > 0 &&
    published.every((one) => ports.includes(one.privatePort));
  const caller = linksOf(facts).find((link) =>
    link.to === subject && link.from !== subject && certaintyOf(link, facts, false) &&
    (!bound.port || bound.port === (link.address.port ?? bound.port))
  );
  if (!caller && !(isPublished && bound.isSure)) return [];
  const who = caller ? caller.from.name : "its published port";
  return [{
    service: subject.name,
    evidence:
      `It listens on 127.0.0.1 only (${bound.source}), so ${who} can't reach it. It must listen on 0.0.0.0.`,
    certainty: "proven",
  }];
}

function boundToLoopback(
  subject: Subject,
): { source: string; port?: number; isSure: boolean } | undefined {
  const { command, environment, log = [] } = subject;
  const announced = log.filter(({ text }) => listeningIn(text).length > 0).map(({ text }) => text);
  if (announced.some((text) => /0\.0\.0\.0|\[::\]|\*:/.test(text))) return undefined;
  const flag = BOUND_IN_COMMAND.exec(command.join(" "));
  if (flag) return { source: "its command", port: Number(flag[1]) || undefined, isSure: true };
  // Programs print `localhost` for a link to click, whatever they listen on.
  const line = announced.findLast((text) => text.includes("127.0.0.1"));
  const variable = Object.keys(environment).find((name) =>
    BIND_VARIABLE.test(name) && isLoopback(environment[name].replace(/:\d+$/, ""))
  );
  const port = line
    ? listeningIn(line)[0]
    : Number(/:(\d+)$/.exec(environment[variable!])?.[1]) || undefined;
  if (variable) {
    return {
      source: variable,
      port,
      isSure: Boolean(line) || /bind|listen/i.test(variable) ||
        environment[variable].startsWith("127"),
    };
  }
  return line
    ? { source: "its log", port, isSure: announced.every((text) => text.includes("127.0.0.1")) }
    : undefined;
}
