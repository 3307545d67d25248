import { readLines } from "../../api/http/body.ts";
import { INITIALIZE, INITIALIZED, resultOf, type ToolCall } from "./messages.ts";
import { ServerProcess } from "./process.ts";

export interface ToolResult {
  content: { text: string }[];
  structuredContent?: unknown;
}

export interface ToolList {
  tools: { name: string }[];
  instructions?: string;
}

/** A server on stdio, asked one thing at a time. */
export class StdioServer extends ServerProcess {
  readonly #input = this.child.stdin.getWriter();
  readonly #output = readLines(this.child.stdout, Infinity);
  readonly #logged = this.child.stderr.pipeTo(new WritableStream());
  #lastId = 0;

  /** What a client does first: the handshake, then the tool list. */
  async open(): Promise<ToolList> {
    const { instructions } = await this.#request<ToolList>("initialize", INITIALIZE);
    await this.#send(INITIALIZED);
    const { tools } = await this.#request<ToolList>("tools/list", {});
    return { tools, instructions };
  }

  call(call: ToolCall): Promise<ToolResult> {
    return this.#request("tools/call", call);
  }

  override async [Symbol.asyncDispose](): Promise<void> {
    await super[Symbol.asyncDispose]();
    await this.#logged;
  }

  async #request<T>(method: string, params: object): Promise<T> {
    await this.#send({ jsonrpc: "2.0", id: ++this.#lastId, method, params });
    while (true) {
      const { value: lines, done } = await this.#output.next();
      if (done) throw new Error(`The server ended without answering ${method}.`);
      const answer = lines.find((line) => JSON.parse(line).id === this.#lastId);
      if (answer) return resultOf(answer);
    }
  }

  #send(message: object): Promise<void> {
    return this.#input.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`));
  }
}
