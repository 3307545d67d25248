/**
 * Measures the bundle that gets compiled, and prints a Markdown table. It reads memory from
 * `/proc`, so it needs Linux.
 *
 * Usage: deno task bench [names…] [--peer "<command line of another stdio server>"]
 *
 * @module
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { denoFlags } from "../cli/entry/permissions.ts";
import { measureAbandoned } from "./bench/abandoned.ts";
import { measureCall } from "./bench/call.ts";
import { measureFleet, measureFleetMemory } from "./bench/fleet.ts";
import { measureGrowth } from "./bench/growth.ts";
import { measureLogs } from "./bench/logs.ts";
import { measureLoad } from "./bench/load.ts";
import type { Measure } from "./bench/measure.ts";
import { measureMemory } from "./bench/memory.ts";
import { measureSearch } from "./bench/search.ts";
import { measureStart } from "./bench/start.ts";
import { measureStreams } from "./bench/streams.ts";
import { measureTokens } from "./bench/tokens.ts";
import { build } from "./build.ts";

const MEASURES: Record<string, Measure> = {
  tokens: measureTokens,
  search: measureSearch,
  start: measureStart,
  memory: measureMemory,
  call: measureCall,
  growth: measureGrowth,
  streams: measureStreams,
  load: measureLoad,
  abandoned: measureAbandoned,
  fleet: measureFleet,
  "fleet-memory": measureFleetMemory,
  logs: measureLogs,
};

/** A compiled program keeps no code cache for its worker, so none is used here. */
const RUN = ["run", "--no-config", "--no-npm", "--no-code-cache", ...denoFlags()];

async function bench(): Promise<void> {
  const options = { peer: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args: Deno.args, options, allowPositionals: true });
  const known = Object.keys(MEASURES);
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new Error(`${unknown} is not a measure. Choose from ${known.join(", ")}.`);

  const dist = await Deno.makeTempDir();
  try {
    await build(dist);
    const ours = [Deno.execPath(), ...RUN, join(dist, "main.js")];
    // With `exec`, the process whose memory is read is the peer and not its shell.
    const peer = values.peer ? ["sh", "-c", `exec ${values.peer}`] : undefined;
    console.log("| Measure | Target | Result |\n|---|---|---|");
    for (const name of positionals.length > 0 ? positionals : known) {
      for (const row of await MEASURES[name]({ ours, peer })) console.log(`| ${row.join(" | ")} |`);
    }
  } finally {
    await Deno.remove(dist, { recursive: true });
  }
}

await bench().catch((error) => {
  console.error(`bench: ${error.message}`);
  Deno.exit(1);
});
