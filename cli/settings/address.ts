/**
 * Network addresses as people type them. Each reader throws a `StartError` whose message follows
 * the setting's name, and never repeats a URL, which may hold a password.
 *
 * @module
 */

import { StartError } from "./start_error.ts";

export interface Address {
  /** An IPv6 address keeps its brackets. */
  hostname: string;
  port: number;
}

const HOSTNAME = /^(?:[\w.-]+|\[[\da-f:.]+\])$/;
const LOOPBACK = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const DEFAULT_LISTEN: Address = { hostname: "127.0.0.1", port: 8765 };

/** The first path segment of each page of Arcane's web interface. */
const PAGES = new Set(
  ("account auth containers customize dashboard environments events images login logout mobile " +
    "networks no-access oidc ports projects settings swarm updates volumes").split(" "),
);

/** Arcane's base URL, without `/api`, a page of its web interface or a last slash. */
export function readArcaneUrl(text: string): string {
  const { origin, pathname } = readWebUrl(
    text,
    "Arcane's address, such as https://arcane.example.com",
    "Give Arcane's login as ARCANE_USERNAME and ARCANE_PASSWORD, or a proxy's as an " +
      "Authorization header in ARCANE_HEADERS",
  );
  return origin + basePath(pathname);
}

/** A team server's endpoint. A path is kept as it is given, since a proxy may have moved it. */
export function readServerUrl(text: string): string {
  const { origin, pathname } = readWebUrl(
    text,
    "a team server's address, such as https://mcp.example.com/mcp",
    "The key goes in the header that setup prints",
  );
  return origin + (pathname.replace(/\/+$/, "") || "/mcp");
}

function readWebUrl(
  text: string,
  expected: string,
  loginAdvice: string,
): Pick<URL, "origin" | "pathname"> {
  const hasScheme = /^\w+:\/\//.test(text);
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || !HOSTNAME.test(url.hostname) || isGarbled(url)) {
    throw new StartError(`must be ${expected}`);
  }
  if (url.username || url.password) {
    throw new StartError(`must not hold a user name or password. ${loginAdvice}`);
  }
  return { origin: hasScheme ? url.origin : originWithScheme(url, text), pathname: url.pathname };
}

/** A mistyped or doubled scheme, as in `https//host`, parses as a host of that name. */
function isGarbled(url: URL): boolean {
  return /^https?$/.test(url.hostname);
}

/** Plain HTTP is assumed for this machine only, since a wrong guess would expose the key. */
function originWithScheme(url: URL, text: string): string {
  if (isLoopback(url.hostname)) return new URL(`http://${text}`).origin;
  if (!url.port) return url.origin;
  throw new StartError(`needs a scheme: write http://${url.host} or https://${url.host}`);
}

function basePath(pathname: string): string {
  const segments = pathname.split("/").filter(Boolean);
  const api = segments.findLastIndex((segment) => segment.toLowerCase() === "api");
  const end = api >= 0 ? api : segments.findIndex((segment) => PAGES.has(segment));
  return segments.slice(0, end >= 0 ? end : undefined).map((segment) => `/${segment}`).join("");
}

export function isLoopback(hostname: string): boolean {
  return LOOPBACK.test(hostname);
}

export function addressOf(url: string): Address {
  const { hostname, port, protocol } = new URL(url);
  return { hostname, port: Number(port || (protocol === "https:" ? 443 : 80)) };
}

export function formatAddress({ hostname, port }: Address): string {
  return `${hostname}:${port}`;
}

/** `host` or `host:port`, in the spelling that a URL gives the same host. */
export function readHost(text: string): { hostname: string; port?: number } | undefined {
  const [, host, port] = /^([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?$/i.exec(text) ?? [];
  const hostname = host && URL.parse(`http://${host}`)?.hostname;
  if (!hostname || Number(port) > 65535) return;
  return { hostname, port: port === undefined ? undefined : Number(port) };
}

/** `host:port`, or either half alone: the other comes from `127.0.0.1:8765`. */
export function readListenAddress(text: string): Address | undefined {
  const lacksHost = /^(?::?\d+)?$/.test(text);
  const port = text.replace(":", "") || DEFAULT_LISTEN.port;
  const host = readHost(lacksHost ? `${DEFAULT_LISTEN.hostname}:${port}` : text);
  return host && { hostname: host.hostname, port: host.port ?? DEFAULT_LISTEN.port };
}
