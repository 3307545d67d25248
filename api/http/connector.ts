/** An open WebSocket. Iterating it gives frames as text, and ends when either side closes. */
export interface Socket extends AsyncIterable<string> {
  /** Does nothing once it is closed. */
  send(text: string): void;
  close(): void;
}

/** A WebSocket handshake that was answered with an HTTP status. */
export class HandshakeRefused extends Error {
  constructor(readonly status: number) {
    super(`the WebSocket handshake was answered with HTTP ${status}`);
  }
}

/** The only door to the network: Deno's own, `node:https` under a private CA, or the sample. */
export interface Connector {
  /** Never follows a redirect. A request with `Connection: close` gets a new connection, and one try. */
  fetch(url: URL, init: RequestInit): Promise<Response>;
  /** `url` is the http(s) one. Aborting the signal closes the socket. */
  connect(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<Socket>;
}
