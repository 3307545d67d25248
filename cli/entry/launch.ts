/**
 * The entry's work: read the command line and the environment, then print or start the worker.
 *
 * @module
 */

import { reportBadStart } from "../checks.ts";
import { type CommandLine, OPTIONS, parseCommandLine } from "./command_line.ts";
import { configure } from "./configure.ts";
import { denoFlags, FOLDER_VARIABLES, PROXY_VARIABLES } from "./permissions.ts";
import { readSetting, type Sources, VARIABLES } from "./read_values.ts";
import { runSandboxed } from "./sandbox.ts";
import { StartError } from "../settings/start_error.ts";
import { VERSION } from "../version.ts";

export async function launch(args: string[], workerUrl: URL): Promise<never> {
  let line: CommandLine | undefined;
  try {
    line = parseCommandLine(args);
    Deno.exit(await runCommand(line, workerUrl));
  } catch (error) {
    if (!(error instanceof StartError || error instanceof Deno.errors.NotCapable)) throw error;
    Deno.exit(reportBadStart(error.message, line?.command, line?.flags.has("--json")));
  }
}

async function runCommand(line: CommandLine, workerUrl: URL): Promise<number> {
  const { command, operands, flags } = line;
  if (command === "version") return print(`arcane-mcp ${VERSION}`);
  if (command === "help") return print((await import("./help.ts")).helpText());

  const warnings = new Set<string>();
  const warn = (warning: string) => warnings.add(warning);
  const sources: Sources = { flags, variables: readEnvironment(), warn };
  if (command === "setup") return (await import("./setup.ts")).printSetup(operands[0], sources);

  const settings = configure(sources);
  return await runSandboxed(workerUrl, {
    command: settings.http ? "http" : command,
    operands,
    json: readSetting(OPTIONS.json, sources) ?? false,
    confirm: readSetting(OPTIONS.confirm, sources) ?? false,
    fields: readSetting(OPTIONS.fields, sources),
    settings,
    warnings: [...warnings],
  });
}

/** A variable that Deno hides could be a safety switch, so all of ours must be visible. */
function readEnvironment(): Sources["variables"] {
  const isVisible = (variable: string) =>
    Deno.permissions.querySync({ name: "env", variable }).state === "granted";
  if (![...VARIABLES, ...PROXY_VARIABLES].every(isVisible)) {
    throw new StartError(`Deno hides some settings. Start it with: ${denoFlags().join(" ")}`);
  }
  try {
    return Deno.env.toObject();
  } catch {
    // Without --ignore-env, Deno lists no variable unless it may list them all.
    const names = [...VARIABLES, ...FOLDER_VARIABLES.filter(isVisible)];
    return Object.fromEntries(names.map((name) => [name, Deno.env.get(name)]));
  }
}

function print(text: string): number {
  console.log(text);
  return 0;
}
