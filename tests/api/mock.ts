// deno-lint-ignore-file explicit-module-boundary-types
/** A scripted Arcane on loopback, and a client of it. */

import assert from "node:assert/strict";
import { createArcane } from "../../api/arcane.ts";
import { Failure } from "../../base/failure.ts";
import { fetchConnector } from "../../api/http/fetch_connector.ts";

export const KEY = "arc_test_key";
const LOCAL = { id: "0", path: "/environments/0" };
export const REMOTE = { id: "3", path: "/environments/3" };
export const WRITE = { method: "POST", mutates: true };

// The connector keeps one HTTP client for good. Made now, it is not counted as a test's leak.
await fetchConnector.fetch(new URL("data:,"), { headers: { connection: "close" } });

/** Fails when the test leaves a socket, timer or file open. */
export function test(name, fn, options = {}) {
  Deno.test({ name, fn, ...options, sanitizeOps: true, sanitizeResources: true });
}

/** Options: `tls` for the server; `credential` and `filesDir`; the rest are the client's own. */
export function mock(handler, { tls, ...options } = {}) {
  const seen: { method: string; path: string; query: URLSearchParams; headers: Headers }[] = [];
  const closing = Promise.withResolvers<Response>();
  const address = { hostname: "127.0.0.1", port: 0, onListen() {} };
  const server = Deno.serve({ ...address, ...tls }, (request) => {
    const { pathname, searchParams: query } = new URL(request.url);
    const call = { method: request.method, path: pathname.slice("/api".length), query };
    seen.push({ ...call, headers: new Headers(request.headers) });
    return Promise.race([handler({ ...call, request }), closing.promise]);
  });
  return {
    ...clientOf(`${tls ? "https" : "http"}://127.0.0.1:${server.addr.port}`, options),
    seen,
    async [Symbol.asyncDispose]() {
      closing.resolve(new Response(null, { status: 503 }));
      await server.shutdown();
    },
  };
}

/** Answers each request with exact bytes, and hangs up unless they say to keep the connection. */
export function rawMock(answer: (request: string) => string, options = {}) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const seen: string[] = [];
  const open = new Set<Deno.Conn>();
  const talk = async (connection) => {
    open.add(connection);
    for await (const bytes of connection.readable) {
      seen.push(new TextDecoder().decode(bytes));
      const text = answer(seen.at(-1)!);
      await connection.write(new TextEncoder().encode(text));
      if (!text.includes("keep-alive")) break;
    }
    open.delete(connection);
  };
  const talks: Promise<void>[] = [];
  const serving = (async () => {
    for await (const connection of listener) talks.push(talk(connection).catch(() => {}));
  })();
  return {
    ...clientOf(`http://127.0.0.1:${listener.addr.port}`, options),
    seen,
    async [Symbol.asyncDispose]() {
      listener.close();
      for (const connection of open) connection.close();
      await Promise.all([serving, ...talks]);
    },
  };
}

export function clientOf(address, options = {}) {
  const url = address && new URL(address);
  const defaults = { connector: fetchConnector, headers: {}, timeoutMs: 30_000, maxRequests: 2 };
  const arcane = createArcane({ url, ...defaults, ...options });
  const credential = "credential" in options ? options.credential : { apiKey: KEY };
  const client = arcane.client(credential, options.filesDir);
  const send = (request = {}, sendOptions = {}) =>
    client.send({
      method: "GET",
      path: "/environments/0/containers",
      query: [],
      headers: {},
      credential: "caller",
      reply: "json",
      mutates: false,
      environment: LOCAL,
      ...request,
    }, { signal: new AbortController().signal, ...sendOptions });
  return { url, arcane, client, send };
}

export async function failure(work: Promise<unknown>): Promise<Failure> {
  const error = await work.then((reply) => assert.fail(`got ${JSON.stringify(reply)}`), (e) => e);
  assert.ok(error instanceof Failure, String(error?.stack));
  return error;
}

/** Checks a failure's reason, what it says of changes, and its message. */
export async function fails(work: Promise<unknown>, reason, changed = "no", message = /./) {
  const error = await failure(work);
  assert.deepEqual([error.reason, error.changed], [reason, changed], error.message);
  assert.match(error.message, message);
  return error;
}

export const ok = (data, rest = {}) => Response.json({ success: true, data, ...rest });

export const problem = (status, detail, rest = {}) =>
  Response.json({ title: "Error", status, detail, ...rest }, { status });

export const never = () => new Promise<Response>(() => {});

/** A body that sends `text` and then stays open. */
export const stalled = (text) =>
  new ReadableStream({ start: (body) => body.enqueue(new TextEncoder().encode(text)) });

export const typed = (type, body, status = 200) =>
  new Response(body, { status, headers: { "content-type": type } });

export function socket(request, frames, { close = false } = {}) {
  const upgrade = Deno.upgradeWebSocket(request, { idleTimeout: 0 });
  upgrade.socket.onopen = () => {
    for (const frame of frames) upgrade.socket.send(JSON.stringify(frame));
    if (close) upgrade.socket.close();
  };
  return upgrade.response;
}
