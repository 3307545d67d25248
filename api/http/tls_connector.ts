/**
 * The connector for a private CA or a self-signed certificate. Deno's `fetch` refuses the kind that
 * `openssl req -x509` makes by default, even when told to trust it; `node:https` accepts it.
 *
 * @module
 */

import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { Readable } from "node:stream";
import type { Connector } from "./connector.ts";
import { fetchConnector } from "./fetch_connector.ts";
import { openSocket } from "../live/frames.ts";

/** Trusts the certificates in `caPem`, and no others. */
export function tlsConnector(caPem: string): Connector {
  // With no agent each request has its own connection, which can't have gone stale.
  const tls = { ca: caPem, rejectUnauthorized: true, agent: false };
  return {
    fetch(url, init) {
      if (url.protocol === "http:") return fetchConnector.fetch(url, init);
      const { method, body, signal } = init;
      const headers = Object.fromEntries(new Headers(init.headers));
      return new Promise((resolve, reject) => {
        const sent = request(url, { ...tls, method, headers, signal: signal ?? undefined });
        sent.on("error", reject).on("response", (message) => resolve(responseOf(message)));
        if (!(body instanceof ReadableStream)) return void sent.end(body);
        Readable.from(body).on("error", (error) => sent.destroy(error)).pipe(sent);
      });
    },

    async connect(url, headers, signal) {
      if (url.protocol === "http:") return fetchConnector.connect(url, headers, signal);
      const { WebSocket } = await import("ws");
      signal.throwIfAborted();
      const webSocket = new WebSocket(url, { ...tls, headers, perMessageDeflate: false });
      signal.addEventListener("abort", () => webSocket.terminate(), { once: true });
      return openSocket(webSocket, signal);
    },
  };
}

// Async, so that a status or header that `Response` refuses is a rejection and not a crash.
// deno-lint-ignore require-await
async function responseOf(message: IncomingMessage): Promise<Response> {
  const status = message.statusCode!;
  const headers = Object.entries(message.headers).map(([name, value]) => [name, String(value)]);
  const body = [204, 205, 304].includes(status) ? null : ReadableStream.from(message);
  return new Response(body, { status, headers });
}
