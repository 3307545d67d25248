// deno-lint-ignore-file explicit-module-boundary-types
/** What Docker itself says and does. @module */

import { docker, lab } from "../../support/lab.ts";

export const BUSYBOX = `${lab.registry}/lab/busybox:1`;
export const EDGE = ["--host", lab.edgeDockerHost];
/** Ends at once when it is told to stop. */
export const IDLE = ["sh", "-c", "trap 'exit 0' TERM; while :; do sleep 1 & wait; done"];

export const unique = (name) => `${name}-${crypto.randomUUID().slice(0, 6)}`;

export const dockerOn = (environmentId, ...args) =>
  docker(...environmentId === "0" ? [] : EDGE, ...args);

export const inspect = (name, field) => docker("inspect", "--format", `{{${field}}}`, name);

export function inVolume(volume, script, host = []) {
  const options = ["--rm", "--network", "none", "--volume", `${volume}:/v`, "--workdir", "/v"];
  return docker(...host, "run", ...options, BUSYBOX, "sh", "-ec", script);
}
