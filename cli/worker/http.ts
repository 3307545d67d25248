/**
 * The `--http` command: checks the HTTP settings against each other, listens, and stops in order.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import { createHttpHandler, type HttpHandler } from "../../surfaces/http/handler.ts";
import { warnOfLongToolList } from "../../surfaces/tools/tools.ts";
import { type Address, formatAddress, isLoopback } from "../settings/address.ts";
import type { Settings } from "../settings/settings.ts";
import { readHttpLists } from "./http_lists.ts";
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
  const lists = readHttpLists(settings);
  const handler = createHttpHandler(wiring, {
    arcane,
    mode,
    token,
    credential,
    filesDir,
    ...lists,
    allowedHosts: [address.hostname, ...lists.allowedHosts],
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

function badSetting(message: string): Failure {
  return new Failure("bad_setting", message);
}
