/**
 * Runs a command in a worker that Deno confines to what the settings name.
 *
 * @module
 */

import { addressOf, formatAddress } from "../settings/address.ts";
import type { Settings } from "../settings/settings.ts";
import type { Invocation, WorkerMessage } from "../command.ts";
import { DEBUG_VARIABLES, LIBRARY_VARIABLES, PROXY_VARIABLES } from "./permissions.ts";
import { StartError } from "../settings/start_error.ts";

/** Resolves with the command's exit code. From the worker's start, this thread can do nothing more. */
export function runSandboxed(workerUrl: URL, invocation: Invocation): Promise<number> {
  const permissions = permissionsFor(invocation.settings, workerUrl);
  for (const name of [...PROXY_VARIABLES, ...DEBUG_VARIABLES]) Deno.env.delete(name);
  const worker = new Worker(workerUrl, { type: "module", deno: { permissions } });
  worker.postMessage(invocation);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (data === "started") revokeEverything();
      else resolve(data.exitCode);
    };
  });
}

/** A kind of permission that is left out is not granted. */
function permissionsFor(settings: Settings, workerUrl: URL): Deno.PermissionOptionsObject {
  const { url, http, filesDir } = settings;
  const net = [url && addressOf(url), http].flatMap((at) => at ? [formatAddress(at)] : []);
  for (const host of net) requireHost(host);
  const files = filesDir ? [filesDir] : false;
  const isSource = workerUrl.pathname.endsWith(".ts");
  return {
    net: net.length > 0 && net,
    read: files,
    write: files,
    env: isSource && LIBRARY_VARIABLES,
  };
}

function requireHost(host: string): void {
  if (Deno.permissions.querySync({ name: "net", host }).state === "granted") return;
  throw new StartError(
    `${host} is outside the --allow-net list that this program was compiled or started with. ` +
      "Correct the address, or use a build that allows it.",
  );
}

function revokeEverything(): void {
  for (const name of ["net", "read", "write", "env", "run", "ffi", "sys", "import"] as const) {
    Deno.permissions.revokeSync({ name });
  }
}
