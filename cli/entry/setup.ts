/**
 * Prints a client's configuration for this program and the settings now in force. The steps go to
 * stderr, so that stdout can be saved as it is.
 *
 * @module
 */

import { fileURLToPath } from "node:url";
import { CLIENTS, type ServerEntry } from "./clients.ts";
import { OPTIONS, unknown } from "./command_line.ts";
import { configure } from "./configure.ts";
import { denoFlags } from "./permissions.ts";
import { givenText, readSetting, type Sources, UNFILLED } from "./read_values.ts";
import { isLoopback } from "../settings/address.ts";
import { StartError } from "../settings/start_error.ts";
import { GROUPS, type Setting, SETTINGS } from "../settings/settings.ts";

/** A client's own list of servers says "connected" even while Arcane refuses the key. */
const ASK = 'To test the whole connection, ask the assistant: "List my Docker containers".';

type Client = (typeof CLIENTS)[string];

interface Setup {
  configuration: string;
  toFill: string[];
  check: string;
}

export function printSetup(name: string, sources: Sources): number {
  const client = CLIENTS[name.toLowerCase()];
  if (!client?.render) {
    const names = Object.keys(CLIENTS);
    throw unknown("client", name, names, `The clients are ${names.join(", ")}.`);
  }
  const server = readSetting(OPTIONS.server, sources);
  const { configuration, toFill, check } = server
    ? remoteSetup(client, server, sources)
    : localSetup(client, sources);
  const file = client.file({ os: Deno.build.os, variables: sources.variables });
  console.error(`Add this to ${file}, beside any servers already there:\n`);
  console.log(configuration);
  console.error(["", ...toFill, client.next, ASK, check].join("\n"));
  return 0;
}

function localSetup(client: Client, sources: Sources): Setup {
  const entry = serverEntry(sources);
  const unfilled = Object.keys(entry.env).filter((variable) => entry.env[variable] === UNFILLED);
  return {
    configuration: client.render(entry),
    toFill: unfilled.length > 0 ? [`Fill in ${unfilled.join(" and ")}.`] : [],
    check: "If that fails, run arcane-mcp doctor with the same settings: it names the fault.",
  };
}

function remoteSetup(client: Client, url: string, { flags }: Sources): Setup {
  if (!client.renderRemote) {
    throw new StartError(
      "This client's file takes only servers that it starts itself. Run setup without --server.",
    );
  }
  // Leaving out a flag such as --read-only in silence would give more access than was asked for.
  const stray = flags.keys().find((flag) => flag !== OPTIONS.server.flag);
  if (stray) {
    throw new StartError(`${stray} can't go with --server: a team's server has its own settings.`);
  }
  const { protocol, hostname } = new URL(url);
  const isExposed = protocol === "http:" && !isLoopback(hostname);
  return {
    configuration: client.renderRemote({ url, headers: { Authorization: `Bearer ${UNFILLED}` } }),
    toFill: [
      "Fill in your Arcane API key after Bearer, or the server's token if it has one.",
      ...isExposed ? ["Over plain HTTP, anyone on the network can read that key. Use HTTPS."] : [],
    ],
    check: "If that fails, this makes a call without the client, and shows the server's answer:\n" +
      curlCheck(url),
  };
}

function curlCheck(url: string): string {
  const params = { name: "arcane_read_action", arguments: { action: "environment.list" } };
  const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  return `curl '${url.replaceAll("'", "%27")}' -H "Authorization: Bearer $ARCANE_API_KEY" ` +
    `-H 'Content-Type: application/json' -d '${call}'`;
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
