// deno-lint-ignore-file explicit-module-boundary-types
/** A dozen stacks on the lab's two hosts, each with something for a fleet read to find. @module */

import { docker, lab } from "../../support/lab.ts";
import { createProject, destroyProject, direct } from "./direct.ts";
import { BUSYBOX } from "./engine.ts";

export const JWT_SECRET = "kq7Vw2Lx9Zr4Tb8Nc3Hd";
export const POSTGRES = `${lab.registry}/lab/postgres:16`;

const idle = (before = "true") => ["sh", "-c", `${before}; trap 'exit 0' TERM; sleep 9999 & wait`];
const service = (rest = {}) => ({
  image: BUSYBOX,
  command: idle(),
  restart: "unless-stopped",
  network_mode: "none",
  ...rest,
});

/** By name: the environment, the services, and the volumes. `folder` is an empty one of the test's. */
function stacksIn(folder) {
  const edge = lab.edgeId;
  const database = { image: POSTGRES, network_mode: "bridge", volumes: ["db:/data"] };
  return {
    wiki: ["0", {
      app: service({ environment: { DB_HOST: "postgres" } }),
      db: service({
        ...database,
        ports: ["15432:5432"],
        environment: { POSTGRES_PASSWORD: "changeme" },
      }),
    }, ["db"]],
    photos: ["0", {
      app: service({
        command: idle("dd if=/dev/zero of=/dev/shm/x bs=1M count=40"),
        volumes: [`${folder}:/library`],
      }),
    }],
    auth: ["0", {
      app: service({
        environment: { JWT_ACCESS: "${JWT_SECRET}" },
        labels: { "app.signing": "${JWT_SECRET}", "proxy.rule": "login.example.test" },
        command: idle('for i in 1 2 3; do echo "ERROR cannot verify $$JWT_ACCESS"; echo ok; done'),
      }),
    }],
    proxy: ["0", { app: service({ volumes: [`${folder}/docker.sock:/run/docker.sock:ro`] }) }],
    vpn: ["0", { app: service({ cap_add: ["NET_ADMIN"] }) }],
    media: ["0", {
      app: service({
        command: idle("dd if=/dev/zero of=/data/film bs=1M count=30"),
        volumes: ["films:/data"],
      }),
    }, ["films"]],
    importer: ["0", { job: service({ restart: "no", command: ["sh", "-c", "sleep 1; exit 3"] }) }],
    forum: [edge, {
      app: service({
        command: idle("echo 'FATAL: disk quota exceeded' >&2; echo 'sync done, errors=0'"),
      }),
      db: service({
        ...database,
        ports: ["127.0.0.1:25432:5432"],
        environment: { POSTGRES_PASSWORD: "${JWT_SECRET}" },
      }),
    }, ["db"]],
    home: [edge, { app: service({ network_mode: "host" }) }],
    metrics: [edge, {
      app: service({ command: idle("(while :; do seq 20000 >/dev/null; usleep 200000; done &)") }),
    }],
    notes: [edge, { app: service({ restart: "no", environment: { ADMIN_PASSWORD: "" } }) }],
    feeds: [edge, { app: service({ volumes: ["state:/data"] }) }, ["state"]],
  };
}

export async function dozenStacks() {
  const folder = await Deno.makeTempDir();
  // An empty file under the socket's name is all that the audit needs.
  await Deno.writeTextFile(`${folder}/docker.sock`, "");
  await docker("tag", BUSYBOX, POSTGRES);
  await docker("push", POSTGRES);
  const stacks = Object.entries(stacksIn(folder));
  for (const [name, [environmentId, services, named = []]] of stacks) {
    const volumes = Object.fromEntries(named.map((one) => [one, {}]));
    const compose = JSON.stringify({ services, volumes });
    const { path } = await createProject(
      name,
      compose,
      `JWT_SECRET=${JWT_SECRET}\n`,
      environmentId,
    );
    await direct("POST", `${path}/up`, {});
  }
  return {
    folder,
    async [Symbol.asyncDispose]() {
      for (const [name, [environmentId]] of stacks) await destroyProject(name, environmentId);
      await docker("rmi", POSTGRES);
      await Deno.remove(folder, { recursive: true });
    },
  };
}
