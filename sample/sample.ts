import { type Connector, HandshakeRefused } from "../api/http/connector.ts";
import { createSample } from "./arcane.ts";
import type { Opened } from "./terminal.ts";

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
      const socket: Opened | Response = sample.socket(new Request(url, { headers }));
      if (socket instanceof Response) return Promise.reject(new HandshakeRefused(socket.status));
      let queue: ReadableStreamDefaultController<string> | undefined;
      const frames = new ReadableStream<string>({
        start: (controller) => void (queue = controller),
      });
      const say = (texts: string[]) => texts.forEach((text) => queue?.enqueue(text));
      const close = () => {
        queue?.close();
        queue = undefined;
      };
      say(socket.frames);
      if (signal.aborted || socket.closes) close();
      signal.addEventListener("abort", close, { once: true });
      return Promise.resolve({
        close,
        send(text) {
          const answer = socket.hear?.(text);
          if (answer) say(answer);
          else close();
        },
        [Symbol.asyncIterator]: () => frames.values({ preventCancel: true }),
      });
    },
  };
}
