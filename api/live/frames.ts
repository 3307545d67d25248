import { HandshakeRefused, type Socket } from "../http/connector.ts";
import { abortable } from "../../base/waiting.ts";

/** Adapts a WebSocket that is still connecting: Deno's, or the look-alike of `ws`. */
export async function openSocket(webSocket: WebSocket, signal: AbortSignal): Promise<Socket> {
  let queue: ReadableStreamDefaultController<string> | undefined;
  const frames = new ReadableStream<string>({
    start: (controller) => void (queue = controller),
    cancel: () => queue = undefined,
  });
  // A peer that hangs never answers the closing handshake, so the frames end without it.
  const close = () => {
    queue?.close();
    queue = undefined;
    webSocket.close();
  };
  signal.addEventListener("abort", close, { once: true });
  // A binary frame can end in the middle of a character.
  const decoder = new TextDecoder();
  webSocket.binaryType = "arraybuffer";
  webSocket.onmessage = ({ data }) =>
    queue?.enqueue(typeof data === "string" ? data : decoder.decode(data, { stream: true }));
  webSocket.onclose = close;
  const opened = new Promise((resolve, reject) => {
    webSocket.onopen = resolve;
    webSocket.onerror = (event) => {
      const { message, error } = event as ErrorEvent;
      const status = /(?:status code|server response): (\d{3})/.exec(message)?.[1];
      reject(status ? new HandshakeRefused(Number(status)) : error ?? new Error(message));
    };
  });
  await abortable(opened, signal);
  const send = (text: string) => {
    if (webSocket.readyState === webSocket.OPEN) webSocket.send(text);
  };
  return { send, close, [Symbol.asyncIterator]: () => frames[Symbol.asyncIterator]() };
}
