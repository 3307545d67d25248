/**
 * The `--http` command: checks the HTTP settings against each other, listens, and stops in order.
 *
 * @module
 */

import { BlockList, isIP } from "node:net";
import { Failure } from "../../base/failure.ts";
import { createHttpHandler, type HttpHandler } from "../../surfaces/http/handler.ts";
import { warnOfLongToolList } from "../../surfaces/tools/tools.ts";
import { type Address, formatAddress, isLoopback } from "../settings/address.ts";
import type { Settings } from "../settings/settings.ts";
import { stopSignal } from "./stop_signal.ts";
import type { Wiring } from "./wiring.ts";

/** Just inside the 30 s that most supervisors allow before they kill. */
const GRACE_MS = 25_000;

export async function serveHttp(settings: Settings, wiring: Wiring): Promise<void> {
  const { log } = wiring;
  const { httpAuth: mode, httpToken: token, filesDir } = settings;
  const address = settings.http!;
  const { arcane, credential } = await wiring.connection();
  if (mode === "apikey" && (token || settings.credential)) {
    log.warn(
      "with ARCANE_MCP_HTTP_AUTH=apikey, the shared token and the server's credential are unused",
    );
  }
  if (mode === "token" && credential && !token && !isLoopback(address.hostname)) {
    throw badSetting(
      `Anyone who can reach ${formatAddress(address)} would act with this server's Arcane ` +
        "credential. Set ARCANE_MCP_HTTP_TOKEN, or ARCANE_MCP_HTTP_AUTH=apikey.",
    );
  }
  const handler = createHttpHandler(wiring, {
    arcane,
    mode,
    token,
    credential,
    filesDir,
    allowedHosts: [address.hostname, ...(settings.httpAllowedHosts ?? []).map(readHost)],
    allowedOrigins: (settings.httpAllowedOrigins ?? []).map(readOrigin),
    trustedProxies: readProxies(settings.httpTrustedProxies ?? []),
    callsPerMinute: settings.httpRateLimit,
  });
  await warnOfLongToolList(wiring);

  const stop = stopSignal();
  const server = listen(address, handler);
  log.info("listening", {
    url: `http://${formatAddress({ ...address, port: server.addr.port })}/mcp`,
  });
  await new Promise((resolve) => stop.onabort = resolve);
  log.info("stopping: calls in flight get time to finish");
  const end = performance.now() + GRACE_MS;
  await Promise.race([server.shutdown(), new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
  await (await wiring.dispatcher()).close(end - performance.now());
}

function listen(address: Address, handler: HttpHandler): Deno.HttpServer<Deno.NetAddr> {
  const hostname = address.hostname.replace(/^\[|\]$/g, "");
  try {
    return Deno.serve(
      { hostname, port: address.port, onListen() {} },
      (request, { remoteAddr }) => handler(request, remoteAddr.hostname),
    );
  } catch (error) {
    throw badSetting(
      `--http can't listen on ${formatAddress(address)}: ${(error as Error).message}. ` +
        "Choose another address or port.",
    );
  }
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
  return badSetting(`${variable}: ${JSON.stringify(entry)} must be ${wanted}.`);
}

function badSetting(message: string): Failure {
  return new Failure("bad_setting", message);
}
