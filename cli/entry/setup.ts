/**
 * Prints a client's configuration for this program and the settings now in force. The steps go to
 * stderr, so that stdout can be saved as it is.
 *
 * @module
 */

import { fileURLToPath } from "node:url";
import { CLIENTS, type ServerEntry } from "./clients.ts";
import { unknown } from "./command_line.ts";
import { configure } from "./configure.ts";
import { denoFlags } from "./permissions.ts";
import { givenText, type Sources, UNFILLED } from "./read_values.ts";
import { GROUPS, type Setting, SETTINGS } from "../settings/settings.ts";

export function printSetup(name: string, sources: Sources): number {
  const client = CLIENTS[name.toLowerCase()];
  if (!client?.render) {
    const names = Object.keys(CLIENTS);
    throw unknown("client", name, names, `The clients are ${names.join(", ")}.`);
  }
  const entry = serverEntry(sources);
  const unfilled = Object.keys(entry.env).filter((variable) => entry.env[variable] === UNFILLED);
  const file = client.file({ os: Deno.build.os, variables: sources.variables });
  console.error(`Add this to ${file}, beside any servers already there:\n`);
  console.log(client.render(entry));
  console.error(unfilled.length ? `\nFill in ${unfilled.join(" and ")}.` : "");
  console.error(client.next);
  return 0;
}

function serverEntry(sources: Sources): ServerEntry {
  const { url, apiKeyFile, caFile, filesDir, credential, demo } = configure(sources);
  const { command, args, env } = thisProgram();
  const { HTTP: _http, Connection, ...others } = GROUPS;
  const carried = [demo ? {} : Connection, ...Object.values(others)].flatMap(Object.values);
  const resolved = new Map<Setting, string | undefined>([
    [SETTINGS.url, url],
    [SETTINGS.apiKeyFile, apiKeyFile],
    [SETTINGS.caFile, caFile],
    [SETTINGS.filesDir, filesDir],
  ]);
  if (!demo) env.ARCANE_URL = UNFILLED;
  if (!demo && !credential) env.ARCANE_API_KEY = UNFILLED;
  for (const setting of carried as Setting[]) {
    const given = givenText(setting, sources)?.text;
    if (given === undefined) continue;
    if (!setting.variable) args.push(`${setting.flag}=${given}`);
    else env[setting.variable] = setting.secret ? UNFILLED : resolved.get(setting) ?? given;
  }
  return { command, args, env };
}

/** Full paths, since a desktop client starts its servers without the shell's PATH. */
function thisProgram(): ServerEntry {
  const command = Deno.execPath();
  if (Deno.build.standalone) return { command, args: [], env: {} };
  const main = fileURLToPath(Deno.mainModule);
  const options = main.endsWith(".ts") ? [] : ["--no-config", "--no-npm"];
  const args = ["run", ...options, ...denoFlags(), main];
  // Otherwise Deno itself asks its makers, once a day, whether it is up to date.
  return { command, args, env: { DENO_NO_UPDATE_CHECK: "1" } };
}
