/**
 * The sample Arcane on loopback, for tests that drive the real process.
 *
 * ```ts
 * await using arcane = serveSample({ version: "2.8" });
 * await using mcp = await connect({ env: arcane.env });
 * using _ = arcane.override("GET /environments/:id/containers", () => new Response("", { status: 502 }));
 * assert.deepEqual(arcane.writes, []);
 * ```
 *
 * @module
 */

import { createSample, type SampleOptions } from "../../sample/arcane.ts";
import { SAMPLE_KEY } from "../../sample/manager.ts";
import type { World } from "../../sample/world.ts";

export { SAMPLE_LOGIN } from "../../sample/manager.ts";

export const SAMPLE_VERSIONS = ["2.0", "2.8", "2.17", "3.0"];

/** The fake secrets in `shop`'s variables and in `sick`'s. */
export const SAMPLE_SECRETS = [
  "fake-db-password-1111",
  "fake-url-password-2222",
  "fake-api-token-3333",
];

export interface Received {
  method: string;
  /** As it arrived, below `/api`. */
  path: string;
  query: Record<string, string>;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** Parsed if it is JSON, otherwise text; undefined if there is none. */
  body: unknown;
}

/** `sample` gives the answer that the sample would have given, with its effects. */
export type Override = (
  request: Request,
  sample: () => Promise<Response>,
) => Response | Promise<Response>;

export interface ServedSample extends AsyncDisposable {
  /** Without `/api`. */
  url: string;
  key: string;
  /** The variables that point the server at it. */
  env: { ARCANE_URL: string; ARCANE_API_KEY: string };
  /** The sample's state, to check an effect or to arrange one. */
  readonly world: World;
  /** The ID of the environment (`edge`, `offline`) or project (`shop`, `broken`) of this name. */
  idOf(name: string): string;
  /** All that arrived, oldest first. */
  requests: Received[];
  /** The requests that were neither GET nor HEAD. */
  readonly writes: Received[];
  /**
   * Answers a route in the sample's place, until the result is disposed of. The route is a method
   * (or `*`) and a URL pattern below `/api`. The newest override wins.
   */
  override(route: string, handler: Override): Disposable;
  /** Forgets requests and overrides, and puts the sample's world back as it was at the start. */
  reset(): void;
}

export function serveSample(options: SampleOptions = {}): ServedSample {
  let sample = createSample(options);
  let overrides: { method: string; pattern: URLPattern; handler: Override }[] = [];
  const requests: Received[] = [];
  const stop = new AbortController();

  async function answer(request: Request): Promise<Response> {
    if (!isHandshake(request)) return await sample.fetch(request);
    const outcome = sample.socket(request);
    if (outcome instanceof Response) return outcome;
    const { socket, response } = sendFrames(request, outcome.frames);
    socket.addEventListener("message", ({ data }) => {
      const frames = outcome.hear?.(data);
      if (!frames) socket.close();
      if (socket.readyState === socket.OPEN) frames?.forEach((frame) => socket.send(frame));
    });
    if (outcome.closes) socket.addEventListener("open", () => socket.close());
    return response;
  }

  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} },
    async (incoming) => {
      const request = isHandshake(incoming) ? incoming : await buffered(incoming);
      const received = await receive(request);
      requests.push(received);
      const override = overrides.findLast(({ method, pattern }) =>
        ["*", request.method].includes(method) && pattern.test({ pathname: received.path })
      );
      const response = override?.handler(request, () => answer(request)) ?? answer(request);
      // A handler that hangs must not keep the server from stopping.
      return Promise.race([response, hang(stop.signal)]);
    },
  );
  const url = `http://127.0.0.1:${server.addr.port}`;

  return {
    url,
    key: SAMPLE_KEY,
    env: { ARCANE_URL: url, ARCANE_API_KEY: SAMPLE_KEY },
    get world() {
      return sample.world;
    },
    idOf(name) {
      const { environments, engines } = sample.world;
      return [...environments, ...engines[0].projects].find((it) => it.name === name)!.id;
    },
    requests,
    get writes() {
      return requests.filter(({ method }) => method !== "GET" && method !== "HEAD");
    },
    override(route, handler) {
      const [method, pathname] = route.split(" ");
      const entry = { method, pattern: new URLPattern({ pathname }), handler };
      overrides.push(entry);
      return { [Symbol.dispose]: () => overrides = overrides.filter((other) => other !== entry) };
    },
    reset() {
      sample = createSample(options);
      overrides = [];
      requests.length = 0;
    },
    async [Symbol.asyncDispose]() {
      stop.abort();
      await server.finished;
    },
  };
}

/** For an override: no answer, for ever or until the signal aborts. */
export function hang(signal?: AbortSignal): Promise<Response> {
  return new Promise((resolve) =>
    signal?.addEventListener("abort", () => resolve(new Response(null, { status: 503 })))
  );
}

/** For an override: accepts a WebSocket, sends the frames and, like Arcane, leaves it open. */
export function sendFrames(request: Request, frames: string[]): Deno.WebSocketUpgrade {
  const upgrade = Deno.upgradeWebSocket(request, { idleTimeout: 0 });
  upgrade.socket.addEventListener("open", () => {
    for (const frame of frames) upgrade.socket.send(frame);
  });
  return upgrade;
}

/** For an override: a progress stream of these lines, which then ends, breaks off or stays open. */
export function progressStream(lines: unknown[], then: "end" | "cut" | "hang" = "end"): Response {
  async function* text() {
    for (const line of lines) yield `${JSON.stringify(line)}\n`;
    if (then === "hang") await hang();
    if (then === "cut") {
      // One turn of the event loop lets the lines leave before the connection breaks.
      await new Promise((resolve) => setTimeout(resolve));
      throw new Error("the test cut this stream");
    }
  }
  const body = ReadableStream.from(text()).pipeThrough(new TextEncoderStream());
  return new Response(body, { headers: { "content-type": "application/x-json-stream" } });
}

function isHandshake(request: Request): boolean {
  return request.headers.get("upgrade")?.toLowerCase() === "websocket";
}

/** A copy whose body can be read twice. */
async function buffered(request: Request): Promise<Request> {
  const { url, method, headers } = request;
  const bytes = await request.bytes();
  return new Request(url, { method, headers, body: bytes.length > 0 ? bytes : undefined });
}

async function receive(request: Request): Promise<Received> {
  const url = new URL(request.url);
  const headers = Object.fromEntries(request.headers);
  const text = isHandshake(request) ? "" : await request.clone().text();
  const isJson = headers["content-type"]?.startsWith("application/json");
  return {
    method: request.method,
    path: url.pathname.replace(/^\/api/, ""),
    query: Object.fromEntries(url.searchParams),
    headers,
    body: text === "" ? undefined : isJson ? JSON.parse(text) : text,
  };
}

/** Streams an activity's first lines, and holds its last until `end` is called. */
export function heldStream(
  activityId: string,
  ...first: unknown[]
): { response: Response; end(line: unknown): void } {
  const last = Promise.withResolvers();
  async function* lines(): AsyncGenerator<string> {
    for (const line of [{ type: "activity", activityId }, ...first, last.promise]) {
      yield JSON.stringify(await line) + "\n";
    }
  }
  const body = ReadableStream.from(lines()).pipeThrough(new TextEncoderStream());
  const headers = { "content-type": "application/x-json-stream" };
  return { response: new Response(body, { headers }), end: last.resolve };
}
