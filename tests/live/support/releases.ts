// deno-lint-ignore-file explicit-module-boundary-types
/** Releases in the lab's registry, and stacks that run them, for the tests of undo and upgrades. @module */

import { docker } from "../../support/lab.ts";
import { createProject, direct } from "./direct.ts";
import { BUSYBOX, dockerOn } from "./engine.ts";

const FOR_EVER = "while :; do sleep 1 & wait; done";
const CLOCK = "test -d /data && cat /proc/uptime >> /data/times";
const START = `trap '${CLOCK}; exit 0' TERM; ${CLOCK}; touch /ready; echo started`;

/** What a release does once it is started. */
export const PROGRAMS = {
  good: `${START}; ${FOR_EVER}`,
  crashes: "echo FATAL migration 0042 failed >&2; exit 1",
  crashesLate: `${START}; sleep 25; echo FATAL out of handles >&2; exit 1`,
  turnsUnhealthy: `${START}; sleep 12; echo ERROR lost the queue; rm /ready; ${FOR_EVER}`,
  quits: `${START}; sleep 3; echo unknown option, nothing to do`,
  job: "echo done",
};

export const HEALTH_CHECK =
  "healthcheck: {test: [CMD, test, -f, /ready], interval: 2s, retries: 2}";

/** Pushes a release under the tag, and leaves the engine's own images as they were. */
export async function publish(image, version, program = PROGRAMS.good) {
  const old = await docker("image", "inspect", "--format", "{{.Id}}", image).catch(() => "");
  const blank = await docker("create", BUSYBOX);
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

/** A project that is destroyed with its scope. */
export async function stack(name, composeContent, options = {}) {
  const { environmentId = "0", envContent, deploys = true } = options;
  const { id, path } = await createProject(name, composeContent, envContent, environmentId);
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
