import type { Connector } from "./connector.ts";
import { openSocket } from "../live/frames.ts";

let unpooled: Deno.HttpClient | undefined;

export const fetchConnector: Connector = {
  fetch(url, init) {
    // Deno sends a request again when a pooled connection dies under it, even if it arrived.
    const client = new Headers(init.headers).get("connection") === "close"
      ? unpooled ??= Deno.createHttpClient({ poolMaxIdlePerHost: 0 })
      : undefined;
    return fetch(url, { ...init, client, redirect: "manual" });
  },
  connect: (url, headers, signal) => openSocket(new WebSocket(url, { headers }), signal),
};
