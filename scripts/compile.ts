/**
 * Compiles the bundle into one executable in `release/`, and speaks MCP to it.
 *
 * Usage: deno task compile [--allow-net=arcane.host] [--target linux-arm64] [--output FILE]
 *
 * @module
 */

import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { denoFlags } from "../cli/entry/permissions.ts";
import { build, deno, ROOT } from "./build.ts";
import { smokeTest, smokeTestHttp } from "./smoke.ts";

const TARGETS: Record<string, string> = {
  "linux-amd64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "macos-amd64": "x86_64-apple-darwin",
  "macos-arm64": "aarch64-apple-darwin",
  "windows-amd64": "x86_64-pc-windows-msvc",
  "windows-arm64": "aarch64-pc-windows-msvc",
};

function executableName(target: string): string {
  return `arcane-mcp-${target}${target.startsWith("windows") ? ".exe" : ""}`;
}

/** The permissions must come before the entry: after it, they would be the program's arguments. */
export function compileArgs(
  dist: string,
  output: string,
  triple: string,
  hosts?: string,
): string[] {
  return [
    "compile",
    "--no-config",
    "--no-npm",
    "--no-check",
    ...denoFlags(hosts),
    `--target=${triple}`,
    `--output=${output}`,
    `--include=${join(dist, "worker.js")}`,
    join(dist, "main.js"),
  ];
}

async function compile(): Promise<void> {
  const native = Object.keys(TARGETS).find((name) => TARGETS[name] === Deno.build.target);
  const text = { type: "string" } as const;
  const options = { "allow-net": text, target: text, output: text };
  const { values } = parseArgs({ args: Deno.args, options });
  const { "allow-net": hosts, target = native ?? "" } = values;
  if (!TARGETS[target]) {
    throw new Error(`--target must be one of ${Object.keys(TARGETS).join(", ")}.`);
  }
  if (hosts === "") throw new Error("--allow-net needs a host, such as arcane.example.com.");

  const output = resolve(values.output ?? join(ROOT, "release", executableName(target)));
  const dist = await Deno.realPath(await Deno.makeTempDir());
  await Deno.mkdir(dirname(output), { recursive: true });
  try {
    await build(dist);
    await deno(compileArgs(dist, output, TARGETS[target], hosts));
  } finally {
    await Deno.remove(dist, { recursive: true });
  }
  if (target !== native) {
    return console.log(`${output} is untested. On ${target}, run: deno task smoke <its path>`);
  }
  await smokeTest(output, []).then(() => smokeTestHttp(output)).catch(async (error) => {
    await Deno.remove(output);
    throw new Error(`${output} is not a working arcane-mcp, and was removed: ${error.message}`);
  });
  console.log(`${output} serves MCP from inside its sandbox.`);
}

if (import.meta.main) {
  await compile().catch((error) => {
    console.error(`compile: ${error.message}`);
    Deno.exit(1);
  });
}
