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

export interface Machine {
  os: typeof Deno.build.os;
  variables: Record<string, string | undefined>;
}

interface Client {
  file(machine: Machine): string;
  render(entry: ServerEntry): string;
  /** What to do once the file is saved. */
  next: string;
}

export const CLIENTS: Record<string, Client> = {
  "claude-desktop": {
    file: (machine) => join(machine, claudeFolder(machine), "claude_desktop_config.json"),
    render: (arcane) => json({ mcpServers: { arcane } }),
    next: "Then quit Claude Desktop completely and start it again.",
  },
  "claude-code": {
    file: (machine) => inHome(machine, ".claude.json"),
    render: (entry) => json({ mcpServers: { arcane: { type: "stdio", ...entry } } }),
    next: "For one project, use its .mcp.json. Then check it with: claude mcp list",
  },
  vscode: {
    file: (machine) => join(machine, appData(machine), "Code", "User", "mcp.json"),
    render: (entry) => json({ servers: { arcane: { type: "stdio", ...entry } } }),
    next: 'The command "MCP: Open User Configuration" opens that file for your profile.',
  },
  cursor: {
    file: (machine) => inHome(machine, ".cursor", "mcp.json"),
    render: (entry) => json({ mcpServers: { arcane: { type: "stdio", ...entry } } }),
    next: "Then restart Cursor.",
  },
  codex: {
    file: (machine) => inHome(machine, ".codex", "config.toml"),
    render: toml,
    next: "Then check it with: codex mcp list",
  },
  gemini: {
    file: (machine) => inHome(machine, ".gemini", "settings.json"),
    render: (arcane) => json({ mcpServers: { arcane } }),
    next: "Then check it with: gemini mcp list",
  },
};

function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** A JSON string, or a list of them, is valid TOML. */
function toml({ command, args, env }: ServerEntry): string {
  const pairs = (values: object) =>
    Object.entries(values).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return [
    "[mcp_servers.arcane]",
    ...pairs({ command, args }),
    "",
    "[mcp_servers.arcane.env]",
    ...pairs(env),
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
