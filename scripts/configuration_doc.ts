/**
 * Renders `docs/configuration.md` from the table of settings.
 *
 * @module
 */

import { COMMANDS, OPTIONS, usageOf } from "../cli/entry/command_line.ts";
import { flagUsage } from "../cli/entry/help.ts";
import { GROUPS, type Setting } from "../cli/settings/settings.ts";

const INTRODUCTION = `<!-- Written by \`deno task generate\` from cli/settings/settings.ts. -->

# Configuration

Set \`ARCANE_URL\` and \`ARCANE_API_KEY\`; everything else has a default. Without them the server still starts and lists its tools, and a call says what to set. \`arcane-mcp doctor\` checks a set-up.

A flag beats its variable. Secrets have no flag, since other users of the machine can read a command line. A bad value stops the start with exit code 1 and a message that names the setting and never holds a secret.`;

const VALUES = `## How values are read

| Kind | Accepted |
| --- | --- |
| Any | Outer whitespace and one matching pair of quotes are removed, with a warning. An empty variable is unset. A placeholder that the client did not fill in, such as \`\${env:KEY}\`, stops the start. |
| Switch | \`on\`, \`true\`, \`yes\`, \`1\` or \`off\`, \`false\`, \`no\`, \`0\`, in any case. The flag alone means on. Anything else stops the start. |
| Duration | \`90s\`, \`1m30s\`, \`500ms\`, \`1.5h\`, \`2 min\`, up to \`24h\`. Only \`0\` may go without a unit. |
| List | Separated by commas, semicolons or spaces. A repeated flag adds to the list. |
| Path | \`~\` is your home folder. A relative path starts where the client starts the server, so prefer a full one. |
| Key file | UTF-8 text with the key alone. It must agree with \`ARCANE_API_KEY\` if both are set. |
| CA file | One or more PEM certificates, which replace the public authorities. Other text in the file is ignored. No setting skips verification. |

The default \`ARCANE_MCP_ACTION_TIMEOUT\` grows to \`ARCANE_MCP_TIMEOUT\` when that is longer. An entry of \`ARCANE_MCP_EXCLUDE_TOOLS\` or \`ARCANE_MCP_ONLY_TOOLS\` that matches nothing stops the start, since a typo would leave the action exposed. So does a misspelt name of a variable that restricts the assistant, such as \`ARCANE_MCP_READONLY\`; other misspelt names get a warning.

### Arcane's address

| Typed | Used |
| --- | --- |
| \`https://arcane.example.com/\`, \`…/api\`, \`…/api/\` | \`https://arcane.example.com\` |
| \`https://arcane.example.com/containers/web?tab=logs\` | \`https://arcane.example.com\` |
| \`https://example.com/arcane/dashboard\` | \`https://example.com/arcane\` |
| \`https://example.com/containers/api\` | \`https://example.com/containers\`: what precedes \`/api\` is always kept |
| \`arcane.example.com\` | \`https://arcane.example.com\` |
| \`localhost:3552\` | \`http://localhost:3552\` |
| \`192.168.1.5:3552\` | Refused: say \`http://\` or \`https://\` |
| \`https://user:password@arcane.example.com\` | Refused: use \`ARCANE_USERNAME\` and \`ARCANE_PASSWORD\`, or \`ARCANE_HEADERS\` for a proxy |`;

export function renderConfigurationDoc(): string {
  const commands = (Object.keys(COMMANDS) as (keyof typeof COMMANDS)[])
    .map((name) => [code(`arcane-mcp ${usageOf(name)}`), COMMANDS[name].help]);
  const options = Object.values(OPTIONS).map((option) => [code(flagUsage(option)), option.help]);
  const groups = Object.entries(GROUPS).flatMap(([title, settings]) => [
    `## ${title}`,
    table(["Variable", "Flag", "Default", "Meaning"], Object.values(settings).map(settingRow)),
  ]);
  return [
    INTRODUCTION,
    "## Commands",
    table(["Command", "Does"], commands),
    table(["Option", "Does"], options),
    ...groups,
    VALUES,
  ].join("\n\n") + "\n";
}

function settingRow(setting: Setting): string[] {
  const variables = [setting.variable, setting.alias].filter(Boolean).map(code).join(" or ");
  return [variables, code(flagUsage(setting)), code(setting.default), setting.help];
}

function code(text: string | undefined): string {
  return text ? `\`${text}\`` : "";
}

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}
