/**
 * Bundles the program into `dist/`: what gets compiled, and what the npm package ships.
 *
 * @module
 */

import { join } from "node:path";
import { denoFlags } from "../cli/entry/permissions.ts";
import project from "../deno.json" with { type: "json" };

export const ROOT: string = join(import.meta.dirname!, "..");

const BUNDLE = ["bundle", "--quiet", "--minify"];

export async function build(outDir: string): Promise<void> {
  await Deno.mkdir(outDir, { recursive: true });
  await Deno.remove(outDir, { recursive: true });
  // Bundled apart, so that the entry shares no chunk with the worker and loads only what it uses.
  // The browser platform gives the MCP SDK a lighter validator, and so a quicker start.
  for (const entry of ["main.ts", "worker.ts"]) {
    const options = ["--platform=browser", "--code-splitting", "--external=ws"];
    await deno([...BUNDLE, ...options, `--outdir=${outDir}`, entry]);
  }
  await addWs(outDir);
  await Deno.writeTextFile(join(outDir, "flags.json"), JSON.stringify(denoFlags()));
}

/** For browsers `ws` is a stub that throws, so it is bundled on its own and linked in. */
async function addWs(outDir: string): Promise<void> {
  await deno([
    ...BUNDLE,
    "--platform=deno",
    `--output=${join(outDir, "ws.js")}`,
    project.imports.ws,
  ]);
  for await (const { name } of Deno.readDir(outDir)) {
    const code = await Deno.readTextFile(join(outDir, name));
    const linked = code.replaceAll('import("ws")', 'import("./ws.js")');
    if (linked !== code) await Deno.writeTextFile(join(outDir, name), linked);
  }
}

/** Runs this same Deno in the project's root, and throws if it fails. */
export async function deno(args: string[]): Promise<void> {
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status;
  if (!success) throw new Error(`deno ${args[0]} failed.`);
}

if (import.meta.main) await build(join(ROOT, "dist"));
