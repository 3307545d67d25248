/**
 * The real process, from source, in a clean environment.
 *
 * ```ts
 * const { code, stdout } = await runCommand(["call", "container.list"], arcane.env);
 * ```
 *
 * @module
 */

import { fileURLToPath } from "node:url";

export type Env = Record<string, string>;

const MAIN = fileURLToPath(new URL("../../main.ts", import.meta.url));

/** What Deno needs to find its cache, on any system. */
const INHERITED = ["HOME", "DENO_DIR", "XDG_CACHE_HOME", "LOCALAPPDATA", "NPM_CONFIG_REGISTRY"];

export function commandLine(
  args: string[],
  env: Env,
): { command: string; args: string[]; env: Env } {
  const inherited = Object.entries(Deno.env.toObject())
    .filter(([name]) => INHERITED.includes(name.toUpperCase()));
  return {
    command: Deno.execPath(),
    args: ["run", "-A", "--no-check", "--no-prompt", MAIN, ...args],
    env: { ...Object.fromEntries(inherited), NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", ...env },
  };
}

/** Starts the process with all three streams piped, for a test that speaks the protocol itself. */
export function spawn(args: string[], env: Env = {}): Deno.ChildProcess {
  const { command, ...options } = commandLine(args, env);
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  return new Deno.Command(command, { ...options, ...streams, clearEnv: true }).spawn();
}

/** Runs a command to its end, with no input. */
export async function runCommand(
  args: string[],
  env: Env = {},
): Promise<{ code: number; stdout: string; stderr: string }> {
  const child = spawn(args, env);
  await child.stdin.close();
  const { code, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}
