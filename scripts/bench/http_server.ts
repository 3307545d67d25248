import { INITIALIZE, INITIALIZED, resultOf, type ToolCall } from "./messages.ts";
import { type Env, ServerProcess } from "./process.ts";

type HeaderSet = Record<string, string>;
export type Caller = (call: ToolCall) => Promise<unknown>;

const SESSIONLESS_VERSION = "2026-07-28";

/** A server on a free loopback port, which it names in its log. */
export class HttpServer extends ServerProcess {
  readonly #url = Promise.withResolvers<string>();

  constructor(command: string[], env: Env) {
    super([...command, "--http", "127.0.0.1:0"], env);
    this.#watchLog();
  }

  async post(headers: HeaderSet, message: object): Promise<Response> {
    const accept = "application/json, text/event-stream";
    return fetch(await this.#url.promise, {
      method: "POST",
      headers: { "content-type": "application/json", accept, ...headers },
      body: JSON.stringify(message),
    });
  }

  /** A caller of the older protocol generation, which opens a session. */
  async callerWithSession(credential: HeaderSet): Promise<Caller> {
    const opened = await this.#request(credential, 0, "initialize", INITIALIZE);
    const headers = {
      ...credential,
      "mcp-session-id": opened.get("mcp-session-id")!,
      "mcp-protocol-version": INITIALIZE.protocolVersion,
    };
    await (await this.post(headers, INITIALIZED)).text();
    let id = 0;
    return (call) => this.#request(headers, ++id, "tools/call", call);
  }

  sessionlessCaller(credential: HeaderSet): Caller {
    const method = "tools/call";
    const headers = { "mcp-protocol-version": SESSIONLESS_VERSION, "mcp-method": method };
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": SESSIONLESS_VERSION,
      "io.modelcontextprotocol/clientInfo": INITIALIZE.clientInfo,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    return (call) =>
      this.#request({ ...credential, ...headers, "mcp-name": call.name }, 1, method, {
        ...call,
        _meta,
      });
  }

  async #request(headers: HeaderSet, id: number, method: string, params: object): Promise<Headers> {
    const response = await this.post(headers, { jsonrpc: "2.0", id, method, params });
    const body = await response.text();
    // An event stream has words before its message.
    resultOf(body.slice(body.indexOf("{")));
    return response.headers;
  }

  async #watchLog(): Promise<void> {
    for await (const text of this.child.stderr.pipeThrough(new TextDecoderStream())) {
      const url = /msg=listening url=(\S+)/.exec(text)?.[1];
      if (url) this.#url.resolve(url);
    }
    this.#url.reject(new Error("The server ended without listening."));
  }
}
