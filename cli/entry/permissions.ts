/**
 * What Deno grants the entry. It is wide, since each admin has another Arcane and other files,
 * and the entry gives it all up as soon as the worker runs.
 *
 * @module
 */

/** Deno would send requests to a proxy named by these, whatever the worker's list says. */
export const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"]
  .flatMap((name) => [name, name.toLowerCase()]);

/** They locate `~` and the clients' configuration files. */
export const FOLDER_VARIABLES = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

/** `yaml` prints all that it parses when one of these is set. */
export const DEBUG_VARIABLES = ["LOG_TOKENS", "LOG_STREAM"];

/** The `ws` and `yaml` libraries read these when they run from source. */
export const LIBRARY_VARIABLES = ["WS_NO_BUFFER_UTIL", "WS_NO_UTF_8_VALIDATE", ...DEBUG_VARIABLES];

/** The flags for `deno run` and `deno compile`. With `hosts`, no other can ever be reached. */
export function denoFlags(hosts?: string): string[] {
  const variables = ["ARCANE_*", ...PROXY_VARIABLES, ...FOLDER_VARIABLES, ...LIBRARY_VARIABLES];
  return [
    "--no-prompt",
    "--unstable-worker-options",
    "--unstable-no-legacy-abort",
    // Without it the heap grows to twice the size under load.
    "--v8-flags=--optimize-for-size",
    hosts ? `--allow-net=${hosts}` : "--allow-net",
    "--allow-read",
    "--allow-write",
    `--allow-env=${variables}`,
    // Lets the entry list the permitted variables, and so notice a misspelt one.
    "--ignore-env",
  ];
}
