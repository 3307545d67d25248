// deno-lint-ignore-file explicit-module-boundary-types
/**
 * The real process serving HTTP on loopback, and SDK clients for it.
 *
 * @module
 */

import { setTimeout as pause } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { ConnectOptions } from "./client.ts";
import { type Env, spawn } from "./process.ts";

const PATIENCE_MS = 15_000;

export async function serveHttp(env: Env, address = "127.0.0.1:0", ...flags: string[]) {
  const child = spawn(["--http", address, ...flags], env);
  let stderr = "";
  let wrote = Promise.withResolvers<void>();
  const logged = child.stderr.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({
      write(text) {
        stderr += text;
        wrote.resolve();
        wrote = Promise.withResolvers();
      },
    }),
  );
  /** Waits until the log matches. */
  async function log(pattern: RegExp): Promise<RegExpMatchArray> {
    const patience = pause(PATIENCE_MS, undefined, { ref: false });
    const ended = Promise.race([logged, patience])
      .then(() => Promise.reject(new Error(`No ${pattern} in:\n${stderr}`)));
    ended.catch(() => {});
    while (!pattern.test(stderr)) await Promise.race([wrote.promise, ended]);
    return stderr.match(pattern)!;
  }
  const [, url] = await log(/msg=listening url=(\S+)/);
  return {
    url,
    child,
    log,
    get stderr() {
      return stderr;
    },
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await Promise.all([child.status, logged, child.stdin.close(), child.stdout.cancel()]);
    },
  };
}

export async function httpClient(
  url: string,
  headers: Record<string, string>,
  { era, elicit }: ConnectOptions = {},
  fetch = globalThis.fetch,
) {
  // Deno no longer aborts a fetch once its Response is collected, and the SDK keeps only the body.
  const responses: Response[] = [];
  const client = new Client({ name: "arcane-mcp-tests", version: "1.0.0" }, {
    capabilities: elicit ? { elicitation: {} } : {},
    versionNegotiation: era === "modern" ? { mode: { pin: "2026-07-28" } } : undefined,
  });
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    async fetch(url, init) {
      const response = await fetch(url, init);
      responses.push(response);
      return response;
    },
  });
  await client.connect(transport);
  return {
    client,
    transport,
    async call(action: string, params = {}, { confirm, ...options }: Record<string, unknown> = {}) {
      const request = { name: "arcane_execute_action", arguments: { action, params, confirm } };
      const { content, structuredContent, isError = false } = await client.callTool(
        request,
        options,
      );
      const blocks = content.flatMap((block) => block.type === "text" ? [block.text] : []);
      return { text: blocks.join("\n"), blocks, structured: structuredContent, isError };
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** One JSON-RPC request as a plain POST, for a test of statuses and headers. */
export function post(
  url: string,
  headers: Record<string, string>,
  message: unknown = PING,
): Request {
  return new Request(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
    body: typeof message === "string" ? message : JSON.stringify(message),
  });
}

const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
