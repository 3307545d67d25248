import type { Connector } from "./connector.ts";
import { openSocket } from "./frames.ts";

let unpooled: Deno.HttpClient | undefined;

export const fetchConnector: Connector = {
  fetch(url, init) {
    // Deno sends a request again when a pooled connection dies under it, even if it arrived.
    const client = init.method === "GET"
      ? undefined
      : unpooled ??= Deno.createHttpClient({ poolMaxIdlePerHost: 0 });
    return fetch(url, { ...init, client, redirect: "manual" });
  },
  connect: (url, headers, signal) => openSocket(new WebSocket(url, { headers }), signal),
};
