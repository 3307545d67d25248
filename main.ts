/**
 * The entry. It alone sees the environment and the configured files, so it does no more than read
 * them and hand the command to a worker that can reach nothing but Arcane.
 *
 * @module
 */

import { launch } from "./cli/entry/launch.ts";

const workerFile = import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js";

await launch(Deno.args, new URL(workerFile, import.meta.url));
