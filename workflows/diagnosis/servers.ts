/** Well-known servers, and the ports on which a subject listens. @module */

import { addressesOf } from "./addresses.ts";
import { SERVER_KINDS, type ServerKind } from "./server_kinds.ts";
import { listeningIn } from "./signs.ts";
import { containerOf, type Subject } from "./subject.ts";

/** These take a server's name and are no server. */
const COMPANION =
  /exporter|admin|backup|dump|insight|commander|express|[-_](?:ui|cli|init|web)\b|rest$/i;
const PORT_IN_COMMAND =
  /(?:(?:^|\s)-[pl]|port|listen|bind|addr(?:ess)?)[ =]*(?:\S*:)?(\d{2,5})\b|(?:^|[ =]|0\.0\.0\.0|\[::\]):(\d{2,5})\b|(?:server|serve) (\d{2,5})\b/gi;

const SIDE_PORT =
  /--?[\w.-]*(?:console|metrics|admin|debug|inspect|db|database|upstream|remote|target)[\w.-]*[ =]\S+/gi;

const MESSAGE =
  /\b(?:echo|printf) +(?:"(?:\\.|[^"\\])*"|'[^']*'|[^;&|>\n]*)(?=\s*(?:$|[;&\n]|\|\||>&))/g;

/** Its command, without what a script only prints. */
function actsOf({ command }: Subject): string {
  return command.join(" ").replace(MESSAGE, "");
}

export function kindOf(subject: Subject): ServerKind | undefined {
  const image = containerOf(subject)?.image ?? subject.saved?.image ?? "";
  const names = [image.split("@")[0].split("/").at(-1)!.split(":")[0], subject.name];
  if (names.some((name) => COMPANION.test(name))) return undefined;
  const ports = [...declaredPorts(subject), ...statedPorts(subject)];
  return SERVER_KINDS.find(({ names: known }) => names.some((name) => known.test(name))) ??
    SERVER_KINDS.find(({ port, isPortTelling }) => isPortTelling && ports.includes(port));
}

/** The ports that its image or its definition exposes or publishes. */
export function declaredPorts(subject: Subject): number[] {
  const { saved } = subject;
  return [
    ...containerOf(subject)?.ports.map(({ privatePort }) => privatePort) ?? [],
    ...saved?.ports.map(({ target }) => target) ?? [],
    ...[saved?.definition.expose ?? []].flat().map((port) => parseInt(String(port))),
  ].filter(Boolean);
}

export function loggedPorts({ log = [], inspected }: Subject): number[] {
  const start = Date.parse(inspected?.state.startedAt ?? "") - 1000;
  return log.flatMap(({ text, time = Infinity }) => time < start ? [] : listeningIn(text));
}

/** The ports on which its command or its log says that it listens. */
export function statedPorts(subject: Subject): number[] {
  const inCommand = [...actsOf(subject).replace(SIDE_PORT, "").matchAll(PORT_IN_COMMAND)]
    .map((match) => Number(match.slice(1).find(Boolean)));
  return [...inCommand, ...loggedPorts(subject)];
}

/** Every port on which it is known to listen, the surest first. */
export function portsOf(subject: Subject): number[] {
  const known = [...statedPorts(subject), ...declaredPorts(subject)];
  return [...new Set(known.length ? known : [kindOf(subject)?.port ?? []].flat())];
}

/** Whether anything of its own names the port. Variables that `client` has too are not its own. */
export function mayListenOn(subject: Subject, port: number, client?: Subject): boolean {
  if (portsOf(subject).includes(port) || kindOf(subject)?.port === port) return true;
  const outgoing = addressesOf(subject).flatMap((one) => [one.source, one.portSource]);
  const values = Object.entries(subject.environment).flatMap(([name, value]) => {
    const isShared = client?.environment[name] === value && !/^(?:PG|MYSQL_TCP_)?PORT$/.test(name);
    return isShared || outgoing.includes(name) ? [] : [value];
  });
  const check = subject.inspected?.config?.healthcheck?.test ?? subject.saved?.healthcheck?.test;
  const passes = subject.condition !== "unhealthy" ? check ?? [] : [];
  const number = new RegExp(`(?<![\\w.])${port}(?![\\w.])`);
  return [...values, actsOf(subject), ...passes].some((text) => number.test(text));
}
