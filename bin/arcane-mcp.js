#!/usr/bin/env node
// The npm command: runs the bundle on the Deno that npm installed, under the same sandbox.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

const inDist = (name) => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));

function findDeno() {
  try {
    return createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
  } catch {
    // npm leaves out an optional dependency when told to, or when it has no build for the system.
    return "deno";
  }
}

const flags = JSON.parse(readFileSync(inDist("flags.json"), "utf8"));
const args = ["run", "--no-config", "--no-npm", ...flags, inDist("main.js")];
const server = spawn(findDeno(), [...args, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" },
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => server.kill(signal));
server.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
server.on("error", (error) => {
  console.error(
    `arcane-mcp: Deno could not be started (${error.message}). ` +
      "Install this package again with its optional dependencies, or install Deno.",
  );
  process.exit(1);
});
