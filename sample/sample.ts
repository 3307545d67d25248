import { type Connector, HandshakeRefused } from "../api/http/connector.ts";
import { createSample } from "./arcane.ts";

export { SAMPLE_KEY } from "./manager.ts";

/** Never resolved: the connector answers in its place. */
export const SAMPLE_URL: URL = new URL("http://arcane.example");

/** The sample in this process: nothing touches the network. */
export function sampleConnector(version?: string): Connector {
  const sample = createSample({ version });
  return {
    async fetch(url, init) {
      init.signal?.throwIfAborted();
      return await sample.fetch(new Request(url, init));
    },
    connect(url, headers, signal) {
      const socket = sample.socket(new Request(url, { headers }));
      if (socket instanceof Response) return Promise.reject(new HandshakeRefused(socket.status));
      const { promise: closed, resolve: close } = Promise.withResolvers<void>();
      if (signal.aborted || socket.closes) close();
      signal.addEventListener("abort", () => close(), { once: true });
      return Promise.resolve({
        close,
        async *[Symbol.asyncIterator]() {
          yield* socket.frames;
          await closed;
        },
      });
    },
  };
}
