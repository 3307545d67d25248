/**
 * The real process under an official SDK client.
 *
 * ```ts
 * await using mcp = await connect({ env: arcane.env, elicit: () => ({ action: "decline" }) });
 * const { text, structured, isError } = await mcp.call("volume.delete", { volumeName: "data" });
 * assert.equal((await mcp.nextAudit()).outcome, "declined");
 * ```
 *
 * `era` picks the client: `legacy` (the default) and `modern` are the 2.x client on the 2025
 * protocols and on 2026-07-28, and `v1` is the 1.x client. `ARCANE_MCP_SURFACE` in `env` decides
 * which tool `call` uses.
 *
 * @module
 */

import { once } from "node:events";
import type { Readable } from "node:stream";
import type { Client, ElicitRequest, ElicitResult, Progress } from "@modelcontextprotocol/client";
import { type Args, domainOf, toolName, verbOf } from "../../catalog/action.ts";
import { commandLine, type Env } from "./process.ts";

export { runCommand } from "./process.ts";

export interface ConnectOptions {
  env?: Env;
  args?: string[];
  era?: "legacy" | "modern" | "v1";
  /** The 2.x client declares that it can show pages (MCP Apps). */
  showsPages?: boolean;
  /** With it, the client declares elicitation and answers each question by calling it. */
  elicit?: (question: ElicitRequest["params"]) => ElicitResult | Promise<ElicitResult>;
}

export interface RequestOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** `confirm` and `fields` are `unknown` so that a test can send what a careless client would. */
export type CallOptions = RequestOptions & { confirm?: unknown; fields?: unknown };

export interface Answer {
  /** The text blocks, joined by line breaks. */
  text: string;
  blocks: string[];
  // deno-lint-ignore no-explicit-any
  structured: any;
  isError: boolean;
}

export interface Mcp extends AsyncDisposable {
  client: Client;
  /** Runs an action through the tool that the configured surface has for it. */
  call(action: string, params?: unknown, options?: CallOptions): Promise<Answer>;
  /** Calls a tool by name. */
  tool(name: string, args: Args, options?: RequestOptions): Promise<Answer>;
  /** All that the process has written to stderr so far. */
  readonly stderr: string;
  /** The fields of the oldest audit record not yet taken that has these values. Waits for one. */
  nextAudit(having?: Record<string, string>): Promise<Record<string, string>>;
}

const CLIENT_INFO = { name: "arcane-mcp-tests", version: "1.0.0" };
const APPS = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
const AUDIT_PATIENCE_MS = 30_000;

export async function connect(options: ConnectOptions = {}): Promise<Mcp> {
  const { env = {}, args = [], era = "legacy" } = options;
  const launch = { ...commandLine(args, env), stderr: "pipe" as const };
  const { client, transport, callTool } = await (era === "v1" ? v1 : v2)(launch, options);

  let stderr = "";
  const log = (transport.stderr as Readable).setEncoding("utf8");
  log.on("data", (chunk) => stderr += chunk);
  await client.connect(transport).catch((cause) => {
    throw new Error(`The server did not start. It wrote:\n${stderr}`, { cause });
  });

  async function tool(name: string, args: Args, options: RequestOptions = {}): Promise<Answer> {
    const { onProgress: onprogress, signal } = options;
    const result = await callTool({ name, arguments: args }, { onprogress, signal });
    const blocks = result.content.flatMap((block) => block.type === "text" ? [block.text] : []);
    const { structuredContent: structured, isError = false } = result;
    return { text: blocks.join("\n"), blocks, structured, isError };
  }

  const taken = new Set<number>();
  return {
    client,
    tool,
    call(action, params, { confirm, fields, ...rest } = {}) {
      const [name, args] = toolFor(env.ARCANE_MCP_SURFACE, action, params);
      return tool(name, { ...args, confirm, fields }, rest);
    },
    get stderr() {
      return stderr;
    },
    async nextAudit(having = {}) {
      const wanted = Object.entries({ msg: "tool call", ...having });
      const signal = AbortSignal.timeout(AUDIT_PATIENCE_MS);
      while (true) {
        const records = stderr.split("\n").slice(0, -1).map(parseLogLine);
        const index = records.findIndex((record, at) =>
          !taken.has(at) && wanted.every(([name, value]) => record[name] === value)
        );
        if (index >= 0) {
          taken.add(index);
          return records[index];
        }
        await once(log, "data", { signal }).catch(() => {
          throw new Error(`No such audit record came. The server wrote:\n${stderr}`);
        });
      }
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

function toolFor(surface: string | undefined, action: string, params: unknown): [string, Args] {
  if (surface === "individual") return [toolName(action), { ...params as Args }];
  if (surface === "meta") return [toolName(domainOf(action)), { action: verbOf(action), params }];
  return ["arcane_execute_action", { action, params }];
}

function parseLogLine(line: string): Record<string, string> {
  const pairs = line.matchAll(/(?:^| )(\w+)=("(?:[^"\\]|\\.)*"|\S*)/g);
  return Object.fromEntries(
    pairs.map(([, name, value]) => [name, value.startsWith('"') ? JSON.parse(value) : value]),
  );
}

type Launch = ReturnType<typeof commandLine> & { stderr: "pipe" };

async function v2(launch: Launch, { era, elicit, showsPages }: ConnectOptions) {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(CLIENT_INFO, {
    capabilities: { ...elicit && { elicitation: {} }, ...showsPages && { extensions: APPS } },
    versionNegotiation: era === "modern" ? { mode: { pin: "2026-07-28" } } : undefined,
  });
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  const callTool: Client["callTool"] = (params, options) => client.callTool(params, options);
  return { client, transport: new StdioClientTransport(launch), callTool };
}

/** Typed as the 2.x client, whose methods it shares but for `callTool`'s parameters. */
async function v1(launch: Launch, { elicit }: ConnectOptions): ReturnType<typeof v2> {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(CLIENT_INFO, { capabilities: elicit ? { elicitation: {} } : {} });
  if (elicit) {
    client.setRequestHandler(ElicitRequestSchema, ({ params }: ElicitRequest) => elicit(params));
  }
  const callTool = (params: never, options: never) => client.callTool(params, undefined, options);
  const parts = { client, transport: new StdioClientTransport(launch), callTool };
  return parts as unknown as ReturnType<typeof v2>;
}
