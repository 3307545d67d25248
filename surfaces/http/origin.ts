/**
 * Where a request comes from: the names that it may use, and the address that answers for it.
 *
 * @module
 */

import { type BlockList, isIP } from "node:net";
import {
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import { Rejection } from "./rejection.ts";

/** Without these checks, a web page could point a name of its own at this server and call it. */
export function checkNames(headers: Headers, hosts: string[], origins: string[]): void {
  if (!validateHostHeader(headers.get("host"), [...localhostAllowedHostnames(), ...hosts]).ok) {
    throw new Rejection(403, "This Host is not allowed. Add it to ARCANE_MCP_HTTP_ALLOWED_HOSTS.");
  }
  const origin = headers.get("origin");
  if (!origin) return;
  if (!origins.includes(origin) && !validateOriginHeader(origin, localhostAllowedOrigins()).ok) {
    const message = "This Origin is not allowed. Add it to ARCANE_MCP_HTTP_ALLOWED_ORIGINS.";
    throw new Rejection(403, message);
  }
}

/** What lets a browser at an allowed origin call this server and read its answers. */
export function corsHeaders(headers: Headers, origins: string[]): Record<string, string> {
  const origin = headers.get("origin");
  if (!origin || !origins.includes(origin)) return {};
  return {
    "Access-Control-Allow-Origin": origin,
    "Access-Control-Allow-Methods": "POST, DELETE",
    "Access-Control-Allow-Headers": headers.get("access-control-request-headers") ?? "",
    "Access-Control-Expose-Headers": "Mcp-Session-Id, Retry-After, WWW-Authenticate",
    Vary: "Origin",
  };
}

/** A caller can write anything at the left of X-Forwarded-For, so it is read from the right. */
export function addressOf(peer: string, headers: Headers, proxies: BlockList): string {
  const forwarded = headers.get("x-forwarded-for")?.split(",") ?? [];
  let address = bare(peer);
  while (forwarded.length > 0 && proxies.check(address, isIP(address) === 6 ? "ipv6" : "ipv4")) {
    const previous = bare(forwarded.pop()!);
    if (!isIP(previous)) break;
    address = previous;
  }
  return address;
}

/** Without the port that some proxies add, or the IPv6 form of an IPv4 address. */
function bare(address: string): string {
  return address.trim().replace(/^\[(.*)\](:\d+)?$/, "$1").replace(
    /^(::ffff:)?([\d.]+)(:\d+)?$/i,
    "$2",
  );
}
