/**
 * The page's half of MCP Apps: JSON-RPC with the frame's parent. The official library is several
 * times the size of the whole page.
 *
 * @module
 */

export interface ToolResult {
  content?: { text?: string }[];
  _meta?: Record<string, unknown>;
}

interface Context {
  theme?: string;
  styles?: { variables?: Record<string, string | undefined> };
}

export interface Listeners {
  onInput(args: Record<string, unknown>): void;
  onResult(result: ToolResult): void;
  onCancel(): void;
}

export interface Host {
  /** Absent if the host lets a page call no tool. */
  show?(args: object): Promise<ToolResult>;
  /** Absent until the host has answered. Some take messages without declaring so. */
  say?(text: string): Promise<{ isError?: boolean }>;
}

const PROTOCOL = "2026-01-26";
const ANSWERED_AT_ONCE = ["ping", "ui/resource-teardown"];

const waiting = new Map<number, PromiseWithResolvers<unknown>>();
let lastId = 0;

function send(message: object): void {
  // A sandboxed frame can't know its parent's origin.
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

function request<Answer>(method: string, params: object): Promise<Answer> {
  const answer = Promise.withResolvers<unknown>();
  waiting.set(++lastId, answer);
  send({ id: lastId, method, params });
  return answer.promise as Promise<Answer>;
}

function adopt({ theme, styles }: Context = {}): void {
  const root = document.documentElement;
  if (theme) root.dataset.theme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    if (value && name.startsWith("--")) root.style.setProperty(name, value);
  }
}

function receive({ source, data }: MessageEvent, listeners: Listeners): void {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method, params, result, error } = data;
  if (method === undefined) {
    if (error) waiting.get(id)?.reject(new Error(error.message));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  } else if (ANSWERED_AT_ONCE.includes(method)) send({ id, result: {} });
  else if (id !== undefined) send({ id, error: { code: -32601, message: "Method not found" } });
  else if (method === "ui/notifications/tool-input") listeners.onInput(params?.arguments ?? {});
  else if (method === "ui/notifications/tool-result") listeners.onResult(params);
  else if (method === "ui/notifications/tool-cancelled") listeners.onCancel();
  else if (method === "ui/notifications/host-context-changed") adopt(params);
}

export async function connect(listeners: Listeners): Promise<Host> {
  addEventListener("message", (event) => receive(event, listeners));
  const { hostCapabilities, hostContext } = await request<
    { hostCapabilities?: { serverTools?: object }; hostContext?: Context }
  >("ui/initialize", {
    appInfo: { name: "arcane-mcp", version: "1" },
    appCapabilities: {},
    protocolVersion: PROTOCOL,
  });
  adopt(hostContext);
  send({ method: "ui/notifications/initialized", params: {} });
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    send({ method: "ui/notifications/size-changed", params: { height } });
  }).observe(document.body);
  return {
    show: hostCapabilities?.serverTools &&
      ((args) => request("tools/call", { name: "arcane_show", arguments: args })),
    say: (text) => request("ui/message", { role: "user", content: [{ type: "text", text }] }),
  };
}
