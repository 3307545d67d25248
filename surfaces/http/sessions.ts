/**
 * Serves both protocol generations on one endpoint. The older needs a session, in which to ask the
 * user and to hear of a cancel; the newer has none.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport as Transport,
} from "@modelcontextprotocol/server";
import { methodOf } from "../message.ts";
import { createServer } from "../server.ts";
import type { ServerOptions } from "../options.ts";
import type { HttpCaller } from "./callers.ts";
import { Rejection } from "./rejection.ts";

const MAX_SESSIONS = 1_000;

export class Sessions {
  readonly #open = new LRUCache<string, { identity: string; transport: Transport }>({
    max: MAX_SESSIONS,
  });
  readonly #sessionless = createMcpHandler(
    ({ era, authInfo }) => createServer(authInfo!.extra!.options as ServerOptions, era),
    // A client cancels by hanging up, which Deno may notice only once the answer has begun.
    { responseMode: "sse" },
  );

  constructor(private readonly options: ServerOptions) {}

  async handle(sent: Request, parsedBody: unknown, caller: HttpCaller): Promise<Response> {
    const request = withAcceptSpeltOut(sent);
    const id = request.headers.get("mcp-session-id");
    const session = id === null ? undefined : this.#open.get(id);
    if (session && session.identity !== caller.identity) {
      throw new Rejection(404, "This key has no such session. Initialize a new one.");
    }
    const options = { ...this.options, caller: () => Promise.resolve(caller) };
    if (methodOf(parsedBody) === "initialize" && await isLegacyRequest(request, parsedBody)) {
      return (await this.#begin(options, caller)).handleRequest(request, { parsedBody });
    }
    if (session) return session.transport.handleRequest(request, { parsedBody });
    if (request.method === "DELETE") return new Response();
    // A session that a restart or the cap has ended is served too, since many clients never
    // initialize again. It can't be asked a question, and that is all that it loses.
    const authInfo = { token: "", clientId: "", scopes: [], extra: { options } };
    return this.#sessionless.fetch(request, { parsedBody, authInfo });
  }

  async #begin(options: ServerOptions, { identity }: HttpCaller): Promise<Transport> {
    const transport: Transport = new Transport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => void this.#open.set(id, { identity, transport }),
      onsessionclosed: (id) => void this.#open.delete(id),
    });
    await createServer(options, "legacy").connect(transport);
    return transport;
  }
}

/** To HTTP a wildcard or no Accept at all takes any type, but the SDK looks for the two names. */
function withAcceptSpeltOut(request: Request): Request {
  if (!(request.headers.get("accept") ?? "*/*").includes("*/*")) return request;
  const headers = new Headers(request.headers);
  headers.set("accept", "application/json, text/event-stream");
  return new Request(request.url, { method: request.method, headers, signal: request.signal });
}
