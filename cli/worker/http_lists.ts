/** Reads the settings of `--http` that are lists of hosts. `doctor` checks them too. @module */

import { BlockList, isIP } from "node:net";
import { Failure } from "../../base/failure.ts";
import type { Settings } from "../settings/settings.ts";

/** Throws a `Failure` that names a bad entry. */
export function readHttpLists(
  settings: Settings,
): { allowedHosts: string[]; allowedOrigins: string[]; trustedProxies: BlockList } {
  return {
    allowedHosts: (settings.httpAllowedHosts ?? []).map(readHost),
    allowedOrigins: (settings.httpAllowedOrigins ?? []).map(readOrigin),
    trustedProxies: readProxies(settings.httpTrustedProxies ?? []),
  };
}

function readHost(entry: string): string {
  const url = URL.parse(entry.includes("://") ? entry : `http://${entry}`);
  if (url?.hostname && !entry.includes("*")) return url.hostname;
  throw badEntry("ARCANE_MCP_HTTP_ALLOWED_HOSTS", entry, "a host name, such as mcp.example.com");
}

function readOrigin(entry: string): string {
  const url = URL.parse(entry.includes("://") ? entry : `https://${entry}`);
  if (url?.host && !entry.includes("*")) return `${url.protocol}//${url.host}`;
  throw badEntry(
    "ARCANE_MCP_HTTP_ALLOWED_ORIGINS",
    entry,
    "an origin, such as https://example.com",
  );
}

function readProxies(entries: string[]): BlockList {
  const proxies = new BlockList();
  for (const entry of entries) {
    const [, address = "", prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
    const [family, bits] = isIP(address) === 6 ? ["ipv6", 128] as const : ["ipv4", 32] as const;
    if (!isIP(address) || Number(prefix) > bits) {
      const wanted = "an IP address or a range, such as 172.16.0.0/12";
      throw badEntry("ARCANE_MCP_HTTP_TRUSTED_PROXIES", entry, wanted);
    }
    proxies.addSubnet(address, Number(prefix ?? bits), family);
  }
  return proxies;
}

function badEntry(variable: string, entry: string, wanted: string): Failure {
  return new Failure("bad_setting", `${variable}: ${JSON.stringify(entry)} must be ${wanted}.`);
}
