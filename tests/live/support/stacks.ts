// deno-lint-ignore-file explicit-module-boundary-types
/** Small Compose projects on a real Arcane, and what Docker says of them. @module */

import assert from "node:assert/strict";
import { succeeded } from "../../support/assertions.ts";
import { docker, lab } from "../../support/lab.ts";
import { done } from "./calls.ts";
import { createProject, destroyProject } from "./direct.ts";
import { BUSYBOX } from "./engine.ts";

/** A service that runs until it is stopped, and then stops at once. */
export const idle = (rest = {}) => ({
  image: BUSYBOX,
  command: ["sleep", "9999"],
  stop_grace_period: "0s",
  ...rest,
});

/** A saved project. It goes with its scope, and so does all that bears its name. */
export async function stack(mcp, file, envContent?, host = { environmentId: "0", flags: [] }) {
  const { environmentId, flags } = host;
  let name = `t${crypto.randomUUID().slice(0, 8)}`;
  const composeContent = JSON.stringify(file, null, 1);
  const { id: projectId } = await createProject(name, composeContent, envContent, environmentId);
  const engine = (...args) => docker(...flags, ...args);
  const call = async (action, args = {}, options = { confirm: true }) =>
    await done(mcp, action, { projectId, environmentId, ...args }, options);
  const label = () => `label=com.docker.compose.project=${name}`;
  const lines = async (...args) => (await engine(...args)).split("\n").filter(Boolean);
  return {
    get name() {
      return name;
    },
    set name(other) {
      name = other;
    },
    projectId,
    call,
    engine,
    /** An ordinary deploy: not approved, and not watched. */
    up: (args = {}) => call("project.up", { watchSeconds: 0, ...args }, {}),
    save: async (file) =>
      succeeded(await call("project.update", { composeContent: JSON.stringify(file, null, 1) })),
    sh: (service, script) => engine("exec", `${name}-${service}-1`, "sh", "-c", script),
    /** Each service's container ID. */
    async ids() {
      const format = '{{.Label "com.docker.compose.service"}} {{.ID}}';
      const rows = await lines("ps", "--all", "--filter", label(), "--format", format);
      return Object.fromEntries(rows.map((row) => row.split(" ")));
    },
    networks: () => lines("network", "ls", "--quiet", "--filter", label()),
    async [Symbol.asyncDispose]() {
      const containers = await lines("ps", "--all", "--quiet", "--filter", label());
      if (containers.length) await engine("rm", "--force", "--volumes", ...containers);
      await destroyProject(name, environmentId);
    },
  };
}

/** The names of the losses for which the call was refused. */
export function refusedFor({ structured, text }) {
  assert.deepEqual([structured.error?.reason, structured.changed], ["would_lose", "no"], text);
  return structured.error.losses.map(({ name }) => name);
}

/** A proxy to Arcane that keeps each path. Its answer waits for `hold`. Logs don't pass it. */
export function relay(hold = async (_path) => {}) {
  const paths: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname, search } = new URL(request.url);
    paths.push(pathname);
    if (request.headers.has("upgrade")) return new Response(null, { status: 502 });
    const answer = await fetch(new Request(`${lab.url}${pathname}${search}`, request));
    await hold(pathname);
    return answer;
  });
  return {
    paths,
    env: { ...lab.env, ARCANE_URL: `http://127.0.0.1:${server.addr.port}` },
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
