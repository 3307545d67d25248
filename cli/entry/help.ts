import { COMMANDS, OPTIONS, usageOf } from "./command_line.ts";
import { flagOf, GROUPS, type Setting } from "../settings/settings.ts";
import { VERSION } from "../version.ts";

export function helpText(): string {
  const commands = (Object.keys(COMMANDS) as (keyof typeof COMMANDS)[])
    .map((name) => entry(usageOf(name), COMMANDS[name].help));
  const groups = Object.entries({ "Command options": OPTIONS, ...GROUPS })
    .map(([title, settings]) => section(title, Object.values(settings).map(describeSetting)));
  return [
    `arcane-mcp ${VERSION}: an MCP server for Arcane, the Docker manager.`,
    "Usage: arcane-mcp [command] [flags]",
    "Set ARCANE_URL and ARCANE_API_KEY, or try it with --demo. A flag beats its variable.",
    section("Commands", commands),
    ...groups,
  ].join("\n\n");
}

/** The flag with its value, or nothing for a secret. */
export function flagUsage(setting: Setting): string | undefined {
  const { hint, bare } = setting.type;
  if (setting.secret) return;
  return `${flagOf(setting)} ${bare ? `[${hint}]` : `<${hint}>`}`;
}

function describeSetting(setting: Setting): string {
  const names = [flagUsage(setting), setting.variable, setting.alias].filter(Boolean).join(", ");
  return entry(setting.default ? `${names} (default ${setting.default})` : names, setting.help);
}

function section(title: string, entries: string[]): string {
  return [`${title}:`, ...entries].join("\n");
}

function entry(name: string, help: string): string {
  return `  ${name}\n      ${help}`;
}
