/**
 * Where each MCP client keeps its servers, and in what form.
 *
 * @module
 */

export interface ServerEntry {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** A team's server, reached over HTTP. */
export interface RemoteEntry {
  url: string;
  headers: Record<string, string>;
}

export interface Machine {
  os: typeof Deno.build.os;
  variables: Record<string, string | undefined>;
}

interface Client {
  file(machine: Machine): string;
  render(entry: ServerEntry): string;
  /** Absent if the client's file takes no server over HTTP. */
  renderRemote?(entry: RemoteEntry): string;
  /** What to do once the file is saved. */
  next: string;
}

export const CLIENTS: Record<string, Client> = {
  "claude-desktop": {
    file: (machine) => join(machine, claudeFolder(machine), "claude_desktop_config.json"),
    render: (entry) => json("mcpServers", entry),
    next: "Then quit Claude Desktop completely and start it again.",
  },
  "claude-code": {
    file: (machine) => inHome(machine, ".claude.json"),
    render: (entry) => json("mcpServers", { type: "stdio", ...entry }),
    renderRemote: (entry) => json("mcpServers", { type: "http", ...entry }),
    next: "For one project, use its .mcp.json. Then start a new session.",
  },
  vscode: {
    file: (machine) => join(machine, appData(machine), "Code", "User", "mcp.json"),
    render: (entry) => json("servers", { type: "stdio", ...entry }),
    renderRemote: (entry) => json("servers", { type: "http", ...entry }),
    next: 'The command "MCP: Open User Configuration" opens that file for your profile.',
  },
  cursor: {
    file: (machine) => inHome(machine, ".cursor", "mcp.json"),
    render: (entry) => json("mcpServers", { type: "stdio", ...entry }),
    renderRemote: (entry) => json("mcpServers", entry),
    next: "Then restart Cursor.",
  },
  codex: {
    file: (machine) => inHome(machine, ".codex", "config.toml"),
    render: ({ env, ...program }) => toml(program, "env", env),
    renderRemote: ({ url, headers }) => toml({ url }, "http_headers", headers),
    // `required = true` would wait too, but would stop Codex whenever this server is away.
    next: "Then start a new Codex session. Its first turn waits one second for a server: on a " +
      "slow machine, put mcp_optional_startup_grace_ms = 10000 at the top of the file.",
  },
  gemini: {
    file: (machine) => inHome(machine, ".gemini", "settings.json"),
    render: (entry) => json("mcpServers", entry),
    renderRemote: ({ url, headers }) => json("mcpServers", { httpUrl: url, headers }),
    next: "Then start Gemini CLI in a folder that you trust: elsewhere it starts no server.",
  },
  opencode: {
    file: (machine) => inHome(machine, ".config", "opencode", "opencode.json"),
    render: ({ command, args, env }) =>
      json("mcp", { type: "local", command: [command, ...args], environment: env }),
    // Otherwise opencode answers a wrong key by looking for an OAuth sign-in.
    renderRemote: (entry) => json("mcp", { type: "remote", ...entry, oauth: false }),
    next: "Then start opencode again.",
  },
  zed: {
    file: (machine) =>
      machine.os === "windows"
        ? join(machine, appData(machine), "Zed", "settings.json")
        : inHome(machine, ".config", "zed", "settings.json"),
    render: (entry) => json("context_servers", entry),
    renderRemote: (entry) => json("context_servers", entry),
    next: "Then open a new thread in the Agent Panel.",
  },
  windsurf: {
    file: (machine) => inHome(machine, ".codeium", "windsurf", "mcp_config.json"),
    render: (entry) => json("mcpServers", entry),
    renderRemote: ({ url, headers }) => json("mcpServers", { serverUrl: url, headers }),
    next: "Then refresh the MCP servers in Cascade.",
  },
};

function json(section: string, arcane: object): string {
  return JSON.stringify({ [section]: { arcane } }, null, 2);
}

/** A JSON string, or a list of them, is valid TOML. */
function toml(fields: object, table: string, rows: object): string {
  const pairs = (values: object) =>
    Object.entries(values).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return [
    "[mcp_servers.arcane]",
    ...pairs(fields),
    "",
    `[mcp_servers.arcane.${table}]`,
    ...pairs(rows),
  ].join("\n");
}

function join({ os }: Machine, ...parts: string[]): string {
  return parts.join(os === "windows" ? "\\" : "/");
}

function inHome(machine: Machine, ...parts: string[]): string {
  const { HOME = "~", USERPROFILE = "%USERPROFILE%" } = machine.variables;
  return join(machine, machine.os === "windows" ? USERPROFILE : HOME, ...parts);
}

function appData(machine: Machine): string {
  if (machine.os === "windows") return machine.variables.APPDATA ?? "%APPDATA%";
  return inHome(machine, machine.os === "darwin" ? "Library/Application Support" : ".config");
}

/** Claude Desktop, installed as a Windows package, reads a private copy of %APPDATA%. */
function claudeFolder(machine: Machine): string {
  const { LOCALAPPDATA } = machine.variables;
  const name = machine.os === "windows" && LOCALAPPDATA && claudePackage(LOCALAPPDATA);
  if (!name) return join(machine, appData(machine), "Claude");
  return join(machine, LOCALAPPDATA, "Packages", name, "LocalCache", "Roaming", "Claude");
}

function claudePackage(localAppData: string): string | undefined {
  try {
    const packages = [...Deno.readDirSync(`${localAppData}/Packages`)];
    return packages.find(({ name }) => name.startsWith("Claude_"))?.name;
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}
