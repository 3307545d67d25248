// deno-lint-ignore-file explicit-module-boundary-types
/** Single containers, volumes and networks on a real engine, which go with their test. @module */

import { connect } from "../../support/client.ts";
import { docker, lab } from "../../support/lab.ts";
import { done } from "./calls.ts";
import { BUSYBOX, IDLE } from "./engine.ts";

/** A client, and names that are removed from the engine with it. */
export async function scene() {
  const mcp = await connect({ env: lab.env });
  const prefix = `scene-${crypto.randomUUID().slice(0, 8)}`;
  return {
    mcp,
    name: (suffix) => `${prefix}-${suffix}`,
    call: (action, params, options = {}) => done(mcp, action, params, options),
    async [Symbol.asyncDispose]() {
      await mcp[Symbol.asyncDispose]();
      for (const [kind, all] of [["container", "-aq"], ["volume", "-q"], ["network", "-q"]]) {
        const ids = (await docker(kind, "ls", all, "--filter", `name=${prefix}`)).split("\n");
        const force = kind === "container" ? ["-fv"] : [];
        if (ids[0]) await docker(kind, "rm", ...force, ...ids).catch(() => {});
      }
    },
  };
}

export const run = (name, options = [], command = IDLE, image = BUSYBOX) =>
  docker("run", "-d", "--name", name, ...options, image, ...command);
export const exists = (kind, name) => docker(kind, "inspect", name).then(() => true, () => false);
export const lossesOf = ({ structured }) => structured.error?.losses?.map(({ name }) => name);
export const anonymousOf = (name) =>
  docker(
    "inspect",
    "-f",
    '{{range .Mounts}}{{if eq .Destination "/data"}}{{.Name}}{{end}}{{end}}',
    name,
  );
