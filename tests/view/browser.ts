// deno-lint-ignore-file explicit-module-boundary-types
/**
 * Chromium with a small MCP Apps host, which shows the server's page in a sandboxed frame and
 * passes its tool calls on to an MCP client.
 *
 * @module
 */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export const CHROMIUM = Deno.env.get("CHROMIUM") ??
  Deno.env.get("PATH").split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name))).find(existsSync);

export async function launch() {
  const { chromium } = await import("playwright-core");
  return await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
}

/** Runs in the browser. */
function hostPage({ html, theme, hostCapabilities }) {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  document.body.style = "margin: 0";
  const post = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
  globalThis.notify = (name, params) => post({ method: `ui/notifications/${name}`, params });
  return new Promise((resolve) => {
    addEventListener("message", async ({ data: { id, method, params } }) => {
      if (method === "ui/notifications/initialized") resolve();
      else if (method === "ui/notifications/size-changed") frame.height = params.height;
      else if (method === "ui/initialize") {
        post({ id, result: { hostCapabilities, hostContext: { theme } } });
      } else post({ id, result: await globalThis.fromPage(method, params) });
    });
    frame.srcdoc = html;
    document.body.append(frame);
  });
}

/** The page, loaded and waiting. `show` then gives it a call of the tool, as a model's would. */
export async function openPage(browser, mcp, options = {}) {
  const { width = 900, theme = "light", scale = 1 } = options;
  const { hostCapabilities = { serverTools: {}, message: { text: {} } } } = options;
  const tab = await browser.newPage({ viewport: { width, height: 700 }, deviceScaleFactor: scale });
  tab.setDefaultTimeout(60_000);
  const seen = { calls: [], messages: [], faults: [] };
  tab.on("pageerror", (error) => seen.faults.push(error.message));
  tab.on("request", (request) => seen.faults.push(`request for ${request.url()}`));
  await tab.exposeFunction("fromPage", (method, params) => {
    if (method === "tools/call") {
      seen.calls.push(params);
      return mcp.client.callTool(params);
    }
    seen.messages.push(params.content[0].text);
    return {};
  });
  const { tools } = await mcp.client.listTools();
  const uri = tools.find(({ name }) => name === "arcane_show")._meta.ui.resourceUri;
  const { contents: [{ text: html }] } = await mcp.client.readResource({ uri });
  await tab.evaluate(hostPage, { html, theme, hostCapabilities });

  const page = tab.frames()[1];
  const notify = (...sent) => tab.evaluate((sent) => globalThis.notify(...sent), sent);
  return {
    tab,
    page,
    seen,
    notify,
    text: () => page.innerText("main"),
    settled: () => page.waitForSelector("main[aria-busy=false]:not(:has(.skeleton))"),
    async show(args) {
      await notify("tool-input", { arguments: args });
      await notify(
        "tool-result",
        await mcp.client.callTool({ name: "arcane_show", arguments: args }),
      );
      await this.settled();
    },
    [Symbol.asyncDispose]: () => tab.close(),
  };
}
