/** The addresses that a subject is told to connect to, in its variables and its command. @module */

import { isSecretName } from "../../results/mask.ts";
import { SERVER_KINDS, type ServerKind } from "./server_kinds.ts";
import type { Subject } from "./subject.ts";

export const COMMAND = "its command";
export const LOG = "its log";

export interface Address {
  /** A variable's name, `COMMAND` or `LOG`. */
  source: string;
  /** In lower case. */
  host: string;
  /** Only if it is written out. */
  port?: number;
  /** The variable that has the port. */
  portSource?: string;
  scheme?: string;
  user?: string;
  password?: string;
}

const MAX_VALUE_CHARS = 2000;
const HOST = /\[::1\]|[a-z\d_][\w.-]*/.source;
const URL = new RegExp(
  `\\b([a-z][a-z\\d+]{1,30})://(?:([^\\s:/@]*)(?::([^\\s]*))?@)?(${HOST})(?::(\\d{1,5}))?(?=$|[\\s/?,;"')])`,
  "gi",
);
const GO_DSN = new RegExp(`^([^:@]*)(?::(.*))?@tcp\\((${HOST})(?::(\\d+))?\\)`, "i");
const HOST_AND_PORT = new RegExp(`^(::1|${HOST})(?::(\\d{1,5}))?$`, "i");
const HOST_NAME =
  /(?:host(?:name)?s?|servers?|addr(?:ess(?:es)?)?|endpoints?|brokers?|upstream|ur[li]|_ip)$/i;
/** These say where the program itself is found, or who may call it. */
const OWN_ADDRESS =
  /public|external|origin|cors|callback|redirect|allow|trusted|listen|bind|advertis|virtual|letsencrypt|no_?proxy|domain|issuer|frontend|front_|browser|url_prefix|^(?:vite|react_app|vue_app)_|^(?:(?:app|site|root|base|server|web|http|host|nextauth|aspnetcore)_?)?(?:host(?:name)?|urls?|addr(?:ess)?)$|(?:root|site|app)_?url$/i;
/** `DB_SERVER=mysql` can choose a driver, and `MYSQL_ROOT_HOST` says who may log in. */
const NO_HOST =
  /^(?:true|false|yes|no|on|off|none|null|auto|default|unix|sqlite3?|0\.0\.0\.0|[\d_-]+)$/i;

/** How a start script waits for a server: `nc -z $STORE 5432`, `wait-for-it.sh db:5432`. */
const PROBE =
  /\b(?:nc(?: -[zvn]+| -[zvn]*w ?\d+)*|wait-for(?:-it)?(?:\.sh)?) "?(\$\{?\w+\}?|[a-z][\w.-]*)"?[ :]"?(\$\{?\w+\}?|\d{2,5})(?![\w.-])/gi;

const known = new WeakMap<Subject, Address[]>();

export function addressesOf(subject: Subject): Address[] {
  return known.getOrInsertComputed(subject, ({ environment, command }) =>
    [
      ...Object.keys(environment).flatMap((name) => inVariable(name, environment)),
      ...inCommand(command),
      ...inProbes(command.join(" ").slice(0, MAX_VALUE_CHARS), environment),
    ].filter(({ host }) => !NO_HOST.test(host))
      .map((address) => ({ ...address, host: address.host.toLowerCase() })));
}

function inVariable(source: string, environment: Record<string, string>): Address[] {
  const value = environment[source].trim();
  if (OWN_ADDRESS.test(source) || /root_host$/i.test(source)) return [];
  if (value.length > MAX_VALUE_CHARS) return [];
  if (value.includes("://")) return inUrls(source, value);
  const dsn = GO_DSN.exec(value);
  if (dsn) {
    const [, user, password, host, port] = dsn;
    return [{ source, scheme: "mysql", user, password, host, ...portAt(source, port) }];
  }
  if (value.includes("=")) return inPairs(source, value);
  return value.split(/\s*,\s*/).flatMap((item) => {
    const [, host, port] = HOST_AND_PORT.exec(item) ?? [];
    const isAddress = HOST_NAME.test(source) || port?.length > 3 && !/image|user|id$/i.test(source);
    if (!host || !isAddress || isSecretName(source)) return [];
    const portSource = port ? source : companionOf(source, /^port(?:_?number)?$/i, environment);
    return [{ source, host, ...portAt(portSource, port ?? environment[portSource!]) }];
  });
}

function portAt(portSource: string | undefined, port?: string): Partial<Address> {
  return Number(port) > 0 ? { port: Number(port), portSource } : {};
}

function inUrls(source: string, text: string): Address[] {
  return [...text.matchAll(URL)]
    .filter(([, scheme]) => !/sqlite|file|unix|^s3$/i.test(scheme))
    .map(([, scheme, user, password, host, port]) => (
      { source, scheme, user, password, host, ...portAt(source, port) }
    ));
}

/** Such as `host=db port=5432` or `Server=db,1433;User Id=sa`. */
function inPairs(source: string, text: string): Address[] {
  const end = text.includes(";") ? "[^;]" : "\\S";
  const valueOf = (key: string): string | undefined =>
    new RegExp(`(?:^|[; ])(?:${key}) ?= ?(${end}+)`, "i").exec(text)?.[1];
  const [, host, port = valueOf("port")] =
    HOST_AND_PORT.exec(valueOf("host|server")?.replace(/^tcp:/, "").replace(",", ":") ?? "") ?? [];
  if (!host) return [];
  const [user, password] = ["user(?: ?id|name)?|uid", "password|pwd"].map(valueOf);
  return [{ source, host, user, password, ...portAt(source, port) }];
}

function inCommand(words: string[]): Address[] {
  return words.flatMap((word, at) => {
    if (word.length > MAX_VALUE_CHARS) return [];
    const [, flag = words[at - 1] ?? "", value = word] = /^(-[\w.-]+)=(.*)/s.exec(word) ?? [];
    const name = flag.startsWith("-") ? flag.replace(/^-+/, "").replaceAll("-", "_") : "";
    if (OWN_ADDRESS.test(name)) return [];
    if (value.includes("://")) return inUrls(COMMAND, value);
    const [, host, port] = HOST_AND_PORT.exec(value) ?? [];
    const isAddress = host && HOST_NAME.test(name) && !/addr(?:ess)?$/i.test(name);
    return isAddress ? [{ source: COMMAND, host, ...portAt(COMMAND, port) }] : [];
  });
}

function inProbes(script: string, environment: Record<string, string>): Address[] {
  const valueOf = (word: string): [source: string, value: string | undefined] => {
    const name = /^\$\{?(\w+)/.exec(word)?.[1];
    return name ? [name, environment[name]] : [COMMAND, word];
  };
  return [...script.matchAll(PROBE)].flatMap(([, hostWord, portWord]) => {
    const [[source, host = ""], [portSource, port]] = [valueOf(hostWord), valueOf(portWord)];
    const isHost = HOST_AND_PORT.exec(host)?.[1] === host && !isSecretName(source);
    return isHost ? [{ source, host, ...portAt(portSource, port) }] : [];
  });
}

/** The variable that goes with an address, as `DB_PORT` goes with `DB_HOST`. */
export function companionOf(
  source: string,
  ending: RegExp,
  environment: Record<string, string>,
): string | undefined {
  const stem = source.replace(HOST_NAME, "").toLowerCase();
  if (!stem) return undefined;
  return Object.keys(environment).find((name) =>
    name.toLowerCase().startsWith(stem) && ending.test(name.slice(stem.length).replace(/^_/, ""))
  );
}

export function isLoopback(host = ""): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[?::1\]?)$/.test(host);
}

export function isOfDatabase({ source }: Address): boolean {
  return /(?:^|_)(?:db|database|datasource|sql)(?:_|host|$)/i.test(source);
}

export function kindAt({ scheme = "", source, port }: Address): ServerKind | undefined {
  return SERVER_KINDS.find(({ names }) => names.test(scheme)) ??
    SERVER_KINDS.find(({ names }) => names.test(source)) ??
    SERVER_KINDS.find((kind) => kind.isPortTelling && kind.port === port);
}

/** The port that is written out, or the one that its scheme or name implies. */
export function portAtAddress(address: Address): number | undefined {
  const web = { http: 80, ws: 80, https: 443, wss: 443 }[address.scheme ?? ""];
  return address.port ?? web ?? kindAt(address)?.port;
}

/** Such as `DB_HOST names db:5432`. It never holds a login. */
export function addressInWords({ source, host, port, portSource }: Address): string {
  const start = source === COMMAND ? "Its command" : source === LOG ? "Its log" : source;
  return `${start} names ${host}${port && portSource === source ? `:${port}` : ""}`;
}
