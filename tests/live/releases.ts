// deno-lint-ignore-file explicit-module-boundary-types
/** Releases in the lab's registry, and stacks that run them, for the tests of undo and upgrades. @module */

import assert from "node:assert/strict";
import { succeeded } from "../support/assertions.ts";
import { docker, lab } from "../support/lab.ts";
import { endOf } from "../workflows/live_support.ts";

const IDLE = "while :; do sleep 1 & wait; done";
const CLOCK = "test -d /data && cat /proc/uptime >> /data/times";
const START = `trap '${CLOCK}; exit 0' TERM; ${CLOCK}; touch /ready; echo started`;

/** What a release does once it is started. */
export const PROGRAMS = {
  good: `${START}; ${IDLE}`,
  crashes: "echo FATAL migration 0042 failed >&2; exit 1",
  crashesLate: `${START}; sleep 25; echo FATAL out of handles >&2; exit 1`,
  turnsUnhealthy: `${START}; sleep 12; echo ERROR lost the queue; rm /ready; ${IDLE}`,
  quits: `${START}; sleep 3; echo unknown option, nothing to do`,
  job: "echo done",
};

export const HEALTH_CHECK =
  "healthcheck: {test: [CMD, test, -f, /ready], interval: 2s, retries: 2}";

export const unique = (name) => `${name}-${crypto.randomUUID().slice(0, 6)}`;

export const dockerOn = (environmentId, ...args) =>
  docker(...environmentId === "0" ? [] : ["--host", lab.edgeDockerHost], ...args);

/** Pushes a release under the tag, and leaves the engine's own images as they were. */
export async function publish(image, version, program = PROGRAMS.good) {
  const old = await docker("image", "inspect", "--format", "{{.Id}}", image).catch(() => "");
  const blank = await docker("create", `${lab.registry}/lab/busybox:1`);
  const changes = [
    `CMD ${JSON.stringify(["sh", "-c", program])}`,
    `LABEL org.opencontainers.image.version=${version}`,
  ];
  const id = await docker("commit", ...changes.flatMap((one) => ["--change", one]), blank, image);
  await docker("rm", blank);
  await docker("push", "--quiet", image);
  if (old) await docker("tag", old, image);
  await docker("rmi", "--force", id);
}

export async function done(mcp, action, params, options = { confirm: true }) {
  return await endOf(mcp, await mcp.call(action, params, options));
}

/** Straight to Arcane, as its own pages would. */
export async function direct(method, path, body) {
  const response = await fetch(`${lab.url}/api${path}`, {
    method,
    headers: { "X-API-Key": lab.key, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  assert.ok(response.ok, text);
  return text.includes("\n{") ? undefined : JSON.parse(text).data;
}

/** A project that is destroyed with its scope. */
export async function stack(mcp, name, composeContent, options = {}) {
  const { environmentId = "0", envContent, deploys = true } = options;
  succeeded(await mcp.call("project.create", { name, composeContent, envContent, environmentId }));
  let id;
  // A scan of the projects folder that is under way can drop the new project, until the next scan.
  for (let tries = 0; !id && tries < 50; tries++) {
    const { items } = (await mcp.call("project.list", { search: name, environmentId })).structured;
    id = items.find((one) => one.name === name)?.id;
  }
  const path = `/environments/${environmentId}/projects/${id}`;
  if (deploys) await direct("POST", `${path}/up`, {});
  const inspect = (service, format) =>
    dockerOn(environmentId, "inspect", "--format", format, `${name}-${service}-1`);
  return {
    name,
    path,
    environmentId,
    args: { projectId: id, environmentId },
    inspect,
    files: async () => {
      const { composeContent, envContent } = await direct("GET", `${path}/compose`);
      return { composeContent, envContent };
    },
    /** Such as `running 2`. */
    runs: (service = "app") =>
      inspect(
        service,
        '{{.State.Status}} {{index .Config.Labels "org.opencontainers.image.version"}}',
      ),
    shell: (script, service = "app") =>
      dockerOn(environmentId, "exec", `${name}-${service}-1`, "sh", "-c", script),
    async [Symbol.asyncDispose]() {
      await direct("DELETE", `${path}/destroy`, { removeFiles: true, removeVolumes: true });
    },
  };
}

/** One service with a volume and a health check. */
export function appCompose(image) {
  return `# ${image}
services:
  app:
    image: ${image}   # keep this comment
    restart: unless-stopped
    ${HEALTH_CHECK}
    volumes: [data:/data]
volumes:
  data:
`;
}
