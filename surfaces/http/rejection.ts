/** A request that is turned away before it reaches MCP. */
export class Rejection extends Error {
  /** The JSON-RPC error code. */
  readonly code: number = -32000;

  constructor(readonly status: number, message: string, readonly retryAfterMs?: number) {
    super(message);
  }

  toResponse(): Response {
    const { status, code, message, retryAfterMs } = this;
    const headers = new Headers();
    if (status === 401) headers.set("WWW-Authenticate", 'Bearer realm="arcane-mcp"');
    if (status === 405) headers.set("Allow", "POST, DELETE");
    if (retryAfterMs) headers.set("Retry-After", String(Math.ceil(retryAfterMs / 1000)));
    const body = { jsonrpc: "2.0", id: null, error: { code, message } };
    return Response.json(body, { status, headers });
  }
}

export class ParseRejection extends Rejection {
  override readonly code = -32700;

  constructor() {
    super(400, "The body is not valid JSON. Send one JSON-RPC message. Nothing was done.");
  }
}
