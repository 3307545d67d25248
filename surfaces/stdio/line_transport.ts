/**
 * MCP's stdio transport on Deno's own streams. The SDK's needs Node's, which slows the start by a
 * third, and it hangs up on a long message where this one answers with a refusal.
 *
 * @module
 */

import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";
import { TOO_DEEP } from "../../base/nesting.ts";
import { isMessageTooDeep, MAX_MESSAGE_BYTES, TOO_LARGE } from "../message.ts";

const NEWLINE = 0x0a;
/** How much of each end of a refused message is searched for its ID. */
const EDGE_CHARS = 200;

export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #closing = Promise.withResolvers<void>();
  readonly closed: Promise<void> = this.#closing.promise;
  readonly #encoder = new TextEncoder();

  start(): Promise<void> {
    this.#read().finally(() => this.close());
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#write(message);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.onclose?.();
    this.#closing.resolve();
    return this.closed;
  }

  async #read(): Promise<void> {
    const decoder = new TextDecoder();
    const buffer = new Uint8Array(64 * 1024);
    let line = "";
    let bytes = 0;
    for (let count; (count = await Deno.stdin.read(buffer)) !== null;) {
      for (let rest = buffer.subarray(0, count); rest.length > 0;) {
        const end = rest.indexOf(NEWLINE) + 1;
        const piece = end > 0 ? rest.subarray(0, end) : rest;
        rest = rest.subarray(piece.length);
        bytes += piece.length;
        line += decoder.decode(piece, { stream: end === 0 });
        if (bytes > MAX_MESSAGE_BYTES) line = edgesOf(line);
        if (end === 0) continue;
        this.#receive(line, bytes);
        [line, bytes] = ["", 0];
      }
    }
  }

  #receive(line: string, bytes: number): void {
    const { ParseError, InvalidRequest } = ProtocolErrorCode;
    if (bytes > MAX_MESSAGE_BYTES) return this.#refuse(line, InvalidRequest, TOO_LARGE);
    if (!line.trim()) return;
    let message: JSONRPCMessage;
    try {
      const json = JSON.parse(line);
      if (isMessageTooDeep(json)) return this.#refuse(line, InvalidRequest, TOO_DEEP);
      message = parseJSONRPCMessage(json);
    } catch (error) {
      const code = error instanceof SyntaxError ? ParseError : InvalidRequest;
      return this.#refuse(line, code, "Each line must be one JSON-RPC message. Nothing was done.");
    }
    this.onmessage?.(message);
  }

  /** Clients put the ID before or after `params`, and wait for ever for an answer without it. */
  #refuse(line: string, code: number, message: string): void {
    const ids = /^[^{]*\{[^{]*?"id"\s*:\s*(\d+|"[\w-]*")|"id"\s*:\s*(\d+|"[\w-]*")[^}]*\}\s*$/
      .exec(edgesOf(line));
    const id = ids?.[1] ?? ids?.[2];
    const value = id?.startsWith('"') ? id.slice(1, -1) : id && Number(id);
    this.#write({ jsonrpc: "2.0", id: value ?? null, error: { code, message } });
  }

  #write(message: object): void {
    let rest = this.#encoder.encode(`${JSON.stringify(message)}\n`);
    try {
      while (rest.length > 0) rest = rest.subarray(Deno.stdout.writeSync(rest));
    } catch {
      // Nobody reads any more: the client has gone.
      this.close();
    }
  }
}

function edgesOf(line: string): string {
  return line.length > 2 * EDGE_CHARS ? line.slice(0, EDGE_CHARS) + line.slice(-EDGE_CHARS) : line;
}
