/** A request that is turned away before it reaches MCP. */
export class Rejection extends Error {
  constructor(readonly status: number, message: string, readonly retryAfterMs?: number) {
    super(message);
  }

  toResponse(): Response {
    const { status, message, retryAfterMs } = this;
    const headers = new Headers();
    if (status === 401) headers.set("WWW-Authenticate", 'Bearer realm="arcane-mcp"');
    if (status === 405) headers.set("Allow", "POST, DELETE");
    if (retryAfterMs) headers.set("Retry-After", String(Math.ceil(retryAfterMs / 1000)));
    const body = { jsonrpc: "2.0", id: null, error: { code: -32000, message } };
    return Response.json(body, { status, headers });
  }
}
