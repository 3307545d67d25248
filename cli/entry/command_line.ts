/**
 * Splits the command line into a command, its operands and its flags. Values stay text.
 *
 * @module
 */

import { nearest } from "../../catalog/nearest.ts";
import { readServerUrl } from "../settings/address.ts";
import { flagOf, type Setting, SETTINGS } from "../settings/settings.ts";
import { StartError } from "../settings/start_error.ts";
import * as value from "../settings/values.ts";

interface Command {
  /** An optional one is in square brackets. */
  operands: string[];
  options: string[];
  help: string;
}

export const COMMANDS = {
  serve: { operands: [], options: [], help: "Serve MCP over stdio. This is the default." },
  doctor: { operands: [], options: ["--json"], help: "Check the set-up, and name each fix." },
  setup: {
    operands: ["<client>"],
    options: ["--server"],
    help: "Print an MCP client's configuration.",
  },
  tools: { operands: [], options: ["--json"], help: "List the actions that are offered." },
  call: {
    operands: ["<id>", "[json]"],
    options: ["--confirm", "--json", "--fields"],
    help: "Run one action. Exits with 1 unless it succeeded.",
  },
  help: { operands: [], options: [], help: "Print this text. Also --help or -h." },
  version: { operands: [], options: [], help: "Print the version. Also --version or -v." },
} satisfies Record<string, Command>;

export const OPTIONS = {
  json: { flag: "--json", type: value.toggle, help: "Print JSON in place of text." },
  confirm: { flag: "--confirm", type: value.toggle, help: "Approve a destructive call." },
  fields: { flag: "--fields", type: value.list, help: "The dotted paths to show, or * for all." },
  server: {
    flag: "--server",
    type: { hint: "url", expected: "a team server's URL", parse: readServerUrl },
    help: "Connect the client to a team's server, in place of starting one.",
  },
} satisfies Record<string, Setting>;

export interface CommandLine {
  command: keyof typeof COMMANDS;
  operands: string[];
  flags: Map<string, string>;
}

const FLAGS = new Map<string, Setting>(
  Object.values({ ...SETTINGS, ...OPTIONS }).map((setting) => [flagOf(setting), setting]),
);

export function parseCommandLine(args: string[]): CommandLine {
  const flags = new Map<string, string>();
  const asked = (...spellings: string[]) => args.some((arg) => spellings.includes(arg));
  if (asked("--help", "-h") || args[0] === "help") return { command: "help", operands: [], flags };
  if (asked("--version", "-v", "-V")) return { command: "version", operands: [], flags };

  const words: string[] = [];
  const unread = args.map((arg) => arg.trim()).filter((arg) => arg !== "--");
  while (unread.length) {
    const arg = unread.shift()!;
    if (arg.startsWith("-")) readFlag(arg, unread, flags);
    else if (arg) words.push(arg);
  }
  const [name = "serve", ...operands] = words;
  const line = { command: commandNamed(name), operands, flags };
  checkUsage(line);
  return line;
}

/** A client's `args` list often holds `--url https://…` as one item, so a space counts as `=`. */
function readFlag(arg: string, unread: string[], flags: Map<string, string>): void {
  const [flag] = arg.split(/[=\s]/, 1);
  const { type } = settingOf(flag);
  const next = unread.at(0);
  const takesNext = next !== undefined && (type.bare?.takes(next) ?? !next.startsWith("--"));
  const attached = flag === arg ? undefined : arg.slice(flag.length + 1);
  const text = attached ?? (takesNext ? unread.shift() : type.bare?.value);
  if (!text) throw new StartError(`${flag} needs a value: ${type.expected}.`);
  flags.set(flag, type.repeats && flags.has(flag) ? `${flags.get(flag)},${text}` : text);
}

function settingOf(flag: string): Setting {
  const setting = FLAGS.get(flag);
  if (!setting) {
    const offered = [...FLAGS].filter(([, { secret }]) => !secret).map(([name]) => name);
    throw unknown("flag", flag, [...offered, "--help", "--version"]);
  }
  if (setting.secret) {
    throw new StartError(
      `There is no ${flag}, since other users can read a command line. Set ${setting.variable}.`,
    );
  }
  return setting;
}

function commandNamed(name: string): CommandLine["command"] {
  if (Object.hasOwn(COMMANDS, name)) return name as CommandLine["command"];
  if (/^[a-z_]+\.[a-z_]+$/.test(name)) {
    throw new StartError(`To run an action, write: arcane-mcp call ${name}`);
  }
  throw unknown("command", name, [...Object.keys(COMMANDS), ...FLAGS.keys()]);
}

/** Repeats only what is shaped like a name: a stray word may be a secret. */
export function unknown(
  kind: string,
  name: string,
  candidates: string[],
  otherwise = "See arcane-mcp --help.",
): StartError {
  const shown = /^[a-z_-]{1,24}$/i.test(name) ? ` ${name}` : "";
  const guess = nearest(name, candidates);
  const advice = guess ? `Did you mean ${guess}?` : otherwise;
  return new StartError(`Unknown ${kind}${shown}. ${advice}`);
}

export function usageOf(command: CommandLine["command"]): string {
  const { operands, options }: Command = COMMANDS[command];
  return [command, ...operands, ...options.map((option) => `[${option}]`)].join(" ");
}

function checkUsage({ command, operands, flags }: CommandLine): void {
  const wanted: Command = COMMANDS[command];
  const required = wanted.operands.filter((operand) => operand.startsWith("<"));
  const misplaced = Object.values(OPTIONS)
    .find(({ flag }) => flags.has(flag) && !wanted.options.includes(flag));
  const fail = (fault: string) => {
    throw new StartError(`${fault} Usage: arcane-mcp ${usageOf(command)}`);
  };
  if (misplaced) fail(`${command} does not take ${misplaced.flag}.`);
  if (flags.has("--http") && command !== "serve") fail(`${command} does not take --http.`);
  if (operands.length < required.length) fail(`${command} needs ${required.join(" ")}.`);
  if (operands.length > wanted.operands.length) {
    const quoting = command === "call" ? ` Quote the JSON as one word: '{"name":"web"}'.` : "";
    fail(`${command} was given too many arguments.${quoting}`);
  }
}
