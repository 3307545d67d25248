/**
 * Streamable HTTP at `/mcp`. A request is checked from the cheapest test to the dearest, and its
 * body is read only once its caller is known.
 *
 * @module
 */

import type { BlockList } from "node:net";
import { readRequestBody } from "@modelcontextprotocol/server";
import { TOO_DEEP } from "../../base/nesting.ts";
import { isMessageTooDeep, MAX_MESSAGE_BYTES, methodOf, TOO_LARGE } from "../message.ts";
import type { ServerOptions } from "../options.ts";
import { type Authentication, Callers, type HttpCaller } from "./callers.ts";
import { Lockout, RateLimit } from "./limits.ts";
import { addressOf, checkNames, corsHeaders } from "./origin.ts";
import { ParseRejection, Rejection } from "./rejection.ts";
import { Sessions } from "./sessions.ts";

/** Connecting, cancelling and typing are not calls, so they don't use up the rate limit. */
const UNCOUNTED = /^(initialize$|server\/discover$|notifications\/|completion\/)/;

export interface HttpOptions extends Authentication {
  allowedHosts: string[];
  allowedOrigins: string[];
  trustedProxies: BlockList;
  callsPerMinute: number;
}

/** `peer` is the address at the other end of the connection. */
export type HttpHandler = (request: Request, peer: string) => Promise<Response>;

export function createHttpHandler(server: ServerOptions, options: HttpOptions): HttpHandler {
  const lockout = new Lockout();
  const callers = new Callers(options, lockout);
  const rateLimit = new RateLimit(options.callsPerMinute);
  const sessions = new Sessions(server);

  async function authenticate(headers: Headers, address: string): Promise<HttpCaller> {
    lockout.check(address);
    try {
      return await callers.identify(headers, address);
    } catch (error) {
      if (error instanceof Rejection && error.status === 401 && lockout.recordFailure(address)) {
        server.log.warn("address locked out after failed authentications", { address });
      }
      throw error;
    }
  }

  async function answer(request: Request, peer: string): Promise<Response> {
    const { method, headers, url } = request;
    const path = URL.parse(url)?.pathname.replace(/\/$/, "");
    if (path === "/healthz") return Response.json({ status: "ok" });
    if (path !== "/mcp") throw new Rejection(404, "Nothing is here. The MCP endpoint is /mcp.");
    checkNames(headers, options.allowedHosts, options.allowedOrigins);
    if (method === "OPTIONS") return new Response(null, { status: 204 });
    const caller = await authenticate(headers, addressOf(peer, headers, options.trustedProxies));
    if (method === "DELETE") return sessions.handle(request, undefined, caller);
    // This server says nothing outside a call, so it offers no stream to listen on.
    if (method !== "POST") throw new Rejection(405, "Send MCP messages with POST.");
    const body = await readMessages(request);
    rateLimit.spend(caller.identity, [body].flat().filter(isCall).length);
    return sessions.handle(request, body, caller);
  }

  return async (request, peer) => {
    const cors = Object.entries(corsHeaders(request.headers, options.allowedOrigins));
    const response = await answer(request, peer).catch((error) => {
      if (error instanceof Rejection) return error.toResponse();
      throw error;
    });
    for (const [name, value] of cors) response.headers.set(name, value);
    return response;
  };
}

async function readMessages(request: Request): Promise<unknown> {
  let body: unknown;
  try {
    // A body of a stated length is read in one go, which takes far less memory than a stream.
    const read = Number(request.headers.get("content-length") ?? Infinity) <= MAX_MESSAGE_BYTES
      ? { tooLarge: false, text: await request.text() }
      : await readRequestBody(request, MAX_MESSAGE_BYTES);
    if (read.tooLarge) throw new Rejection(413, TOO_LARGE);
    body = JSON.parse(read.text);
  } catch (error) {
    throw error instanceof Rejection ? error : new ParseRejection();
  }
  if ([body].flat().some(isMessageTooDeep)) throw new Rejection(400, TOO_DEEP);
  return body;
}

function isCall(message: unknown): boolean {
  const method = methodOf(message);
  return typeof method === "string" && !UNCOUNTED.test(method);
}
