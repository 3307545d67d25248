/**
 * Bundles the program into `dist/`: what gets compiled, and what the npm package ships.
 *
 * @module
 */

import { join } from "node:path";
import { denoFlags } from "../cli/permissions.ts";

export const ROOT: string = join(import.meta.dirname!, "..");

export async function build(outDir: string): Promise<void> {
  await Deno.mkdir(outDir, { recursive: true });
  await Deno.remove(outDir, { recursive: true });
  // Bundled apart, so that the entry shares no chunk with the worker and loads only what it uses.
  for (const entry of ["main.ts", "worker.ts"]) {
    const options = ["--quiet", "--platform=browser", "--minify", "--code-splitting"];
    await deno(["bundle", ...options, "--outdir", outDir, entry]);
  }
  await Deno.writeTextFile(join(outDir, "flags.json"), JSON.stringify(denoFlags()));
}

/** Runs this same Deno in the project's root, and throws if it fails. */
export async function deno(args: string[]): Promise<void> {
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status;
  if (!success) throw new Error(`deno ${args[0]} failed.`);
}

if (import.meta.main) await build(join(ROOT, "dist"));
