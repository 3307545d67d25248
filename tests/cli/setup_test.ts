import assert from "node:assert/strict";
import { CLIENTS } from "../../cli/entry/clients.ts";
import { readServerUrl } from "../../cli/settings/address.ts";
import { runCommand } from "../support/process.ts";
import { tempFolder } from "../support/folder.ts";
import { read } from "./support.ts";

const entry = {
  command: String.raw`C:\Program Files\arcane "mcp"\arcane-mcp.exe`,
  args: ["--demo"],
  env: { ARCANE_URL: "https://arcane.example.com" },
};

Deno.test("each client's file is where that system keeps it", () => {
  const variables = { HOME: "/h", USERPROFILE: "C:\\u", APPDATA: "C:\\u\\Roaming" };
  const files = (os) => Object.values(CLIENTS).map(({ file }) => file({ os, variables }));
  assert.deepEqual(files("darwin"), [
    "/h/Library/Application Support/Claude/claude_desktop_config.json",
    "/h/.claude.json",
    "/h/Library/Application Support/Code/User/mcp.json",
    "/h/.cursor/mcp.json",
    "/h/.codex/config.toml",
    "/h/.gemini/settings.json",
    "/h/.config/opencode/opencode.json",
    "/h/.config/zed/settings.json",
    "/h/.codeium/windsurf/mcp_config.json",
  ]);
  assert.deepEqual(files("windows").slice(0, 3), [
    "C:\\u\\Roaming\\Claude\\claude_desktop_config.json",
    "C:\\u\\.claude.json",
    "C:\\u\\Roaming\\Code\\User\\mcp.json",
  ]);
  assert.equal(files("linux")[2], "/h/.config/Code/User/mcp.json");
});

Deno.test("Claude Desktop's packaged folder on Windows is used when it exists", () => {
  using local = tempFolder();
  const variables = { APPDATA: "R", LOCALAPPDATA: local.path };
  const file = () => CLIENTS["claude-desktop"].file({ os: "windows", variables });
  assert.equal(file(), "R\\Claude\\claude_desktop_config.json");
  Deno.mkdirSync(`${local.path}/Packages/Claude_abc`, { recursive: true });
  assert.equal(
    file(),
    `${local.path}\\Packages\\Claude_abc\\LocalCache\\Roaming\\Claude\\claude_desktop_config.json`,
  );
});

Deno.test("backslashes, spaces and quotes in the program's path survive in every format", () => {
  const { codex, vscode, opencode, zed, ...others } = CLIENTS;
  assert.deepEqual(JSON.parse(zed.render(entry)).context_servers.arcane, entry);
  assert.deepEqual(JSON.parse(opencode.render(entry)).mcp.arcane, {
    type: "local",
    command: [entry.command, "--demo"],
    environment: entry.env,
  });
  assert.deepEqual(JSON.parse(vscode.render(entry)).servers.arcane, { type: "stdio", ...entry });
  for (const { render } of Object.values(others)) {
    assert.equal(JSON.parse(render(entry)).mcpServers.arcane.command, entry.command);
  }
  assert.equal(
    codex.render(entry),
    String.raw`[mcp_servers.arcane]
command = "C:\\Program Files\\arcane \"mcp\"\\arcane-mcp.exe"
args = ["--demo"]

[mcp_servers.arcane.env]
ARCANE_URL = "https://arcane.example.com"`,
  );
});

Deno.test("setup carries the settings over, and no secret", async () => {
  const { code, stdout, stderr } = await runCommand(
    ["setup", "gemini", "--read-only", "--allow-net", "arcane.example.com"],
    {
      ARCANE_BASE_URL: "arcane.example.com/dashboard",
      ARCANE_API_KEY: "secret-1",
      ARCANE_HEADERS: '{"X":"secret-2"}',
      ARCANE_MCP_HTTP_TOKEN: "secret-3",
    },
  );
  assert.equal(code, 0);
  assert.doesNotMatch(stdout + stderr, /secret-/);
  assert.match(stderr, /settings\.json[^]*Fill in ARCANE_API_KEY and ARCANE_HEADERS/);

  const { args, env } = JSON.parse(stdout).mcpServers.arcane;
  const { url, readOnly, credential, warnings } = read(env);
  assert.equal(args.at(-1), "--allow-net=arcane.example.com");
  assert.deepEqual([url, readOnly, credential], ["https://arcane.example.com", true, undefined]);
  assert(warnings.includes("ARCANE_API_KEY has not been filled in"));
});

Deno.test("setup names the clients that it knows", async () => {
  const { code, stderr } = await runCommand(["setup", "constructor"]);
  assert.equal(code, 1);
  assert.match(stderr, /claude-desktop, claude-code, vscode, cursor, codex, gemini/);
});

Deno.test("a team server's address is read as people type it", () => {
  const cases = {
    "mcp.example.com": "https://mcp.example.com/mcp",
    "https://MCP.example.com/mcp/": "https://mcp.example.com/mcp",
    "localhost:8765": "http://localhost:8765/mcp",
    "https://example.com/tools/arcane": "https://example.com/tools/arcane",
  };
  for (const [typed, url] of Object.entries(cases)) assert.equal(readServerUrl(typed), url);
  assert.throws(() => readServerUrl("https://ann:pw@example.com"), /must not hold a user name/);
  assert.throws(() => readServerUrl("ftp://example.com"), /team server's address/);
});

Deno.test("every client but Claude Desktop takes a team server's URL and header", () => {
  const remote = { url: "https://mcp.example.com/mcp", headers: { Authorization: "Bearer k" } };
  const { "claude-desktop": desktop, codex, ...others } = CLIENTS;
  assert.equal(desktop.renderRemote, undefined);
  assert.match(codex.renderRemote(remote), /url = "https.*\n\n.*http_headers\]\nAuthorization = /);
  const keys = { gemini: "httpUrl", windsurf: "serverUrl" };
  for (const [name, { renderRemote }] of Object.entries(others)) {
    const [{ arcane }] = Object.values(JSON.parse(renderRemote(remote)));
    assert.deepEqual([arcane[keys[name] ?? "url"], arcane.headers], [remote.url, remote.headers]);
  }
});

Deno.test("setup --server prints no secret, and warns of plain HTTP", async () => {
  const args = ["setup", "opencode", "--server", "http://nas.example:8765"];
  const { code, stdout, stderr } = await runCommand(args, { ARCANE_API_KEY: "secret-1" });
  assert.equal(code, 0);
  assert.equal(JSON.parse(stdout).mcp.arcane.url, "http://nas.example:8765/mcp");
  assert.doesNotMatch(stdout + stderr, /secret-1/);
  assert.match(stderr, /plain HTTP[^]*curl 'http:\/\/nas.example:8765\/mcp'/);
});

Deno.test("setup --server refuses a restriction that it could not carry", async () => {
  const args = ["setup", "codex", "--server", "mcp.example.com", "--read-only"];
  const { code, stdout, stderr } = await runCommand(args);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /--read-only can't go with --server/);
});
