/** `project.plan` says what a deploy will do, and the deploy then does exactly that. @module */

import assert from "node:assert/strict";
import { assertHides, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { idle, relay, stack } from "./support/stacks.ts";
import { BUSYBOX } from "./support/engine.ts";

async function planAndDeploy(project, expected: Record<string, [string, RegExp?]>) {
  const before = await project.ids();
  const plan = succeeded(await project.call("project.plan"));
  const { services } = plan.structured.data;
  for (const { service, change, differences } of services) {
    const [wanted, why = /^$/] = expected[service] ?? ["keep"];
    assert.equal(change, wanted, plan.text);
    assert.match(differences.join("; "), why);
  }
  succeeded(await project.up());
  const after = await project.ids();
  assert.deepEqual(services.map(({ service }) => service).sort(), Object.keys(after).sort());
  for (const { service, change } of services) {
    const isNew = before[service] !== after[service];
    assert.equal(isNew, ["create", "recreate"].includes(change), service);
  }
  return plan;
}

labTest("after each kind of edit, the deploy does what the plan said", async (t) => {
  await using mcp = await connect({ env: lab.env });
  const file = {
    services: {
      app: idle({
        image: "${IMAGE}",
        command: "sleep ${PAUSE}",
        environment: { TZ: "${TZ}", DB_PASSWORD: "${PW}" },
        ports: ["127.0.0.3:${PORT}:80"],
        volumes: ["data:${TARGET}"],
        networks: ["${NET}"],
      }),
      db: idle({ networks: ["front", "back"], cap_add: ["${CAP}"] }),
    },
    volumes: { data: null },
    networks: { front: null, back: null },
  };
  const env = `IMAGE=${BUSYBOX}\nPAUSE=900\nTZ=UTC\nPORT=9101\nTARGET=/a\nNET=front\nCAP=CHOWN\n`;
  await using project = await stack(mcp, file, `${env}PW=first-secret-77\n`);
  await planAndDeploy(project, { app: ["create"], db: ["create"] });
  await t.step("no change", () => planAndDeploy(project, {}));
  for (
    const [variables, service, why] of [
      [{ IMAGE: `${lab.registry}/shop/db:1` }, "app", /^image \S+busybox:1 → \S+db:1$/],
      [{ TZ: "CET" }, "app", /^variable TZ changed$/],
      [{ PW: "second-secret-88" }, "app", /^variable DB_PASSWORD changed$/],
      [{ PORT: "9102" }, "app", /^port 127.0.0.3:9102:80 added; port 127.0.0.3:9101:80 removed$/],
      [{ TARGET: "/b" }, "app", /^mount \w+_data:\/b added; mount \w+_data:\/a removed$/],
      [{ NET: "back" }, "app", /^network \w+_back added; network \w+_front removed$/],
      [{ PAUSE: "901" }, "app", /^command changed$/],
      [{ CAP: "KILL" }, "db", /^unknown: /],
    ]
  ) {
    await t.step(`a changed ${Object.keys(variables)}`, async () => {
      succeeded(await project.call("project.set_env", { variables }));
      const plan = await planAndDeploy(project, { [service]: ["recreate", why] });
      assertHides(plan, ["first-secret-77", "second-secret-88"]);
    });
  }
  await t.step("a variable that nothing uses", async () => {
    succeeded(await project.call("project.set_env", { variables: { OTHER: "1" } }));
    await planAndDeploy(project, {});
  });
  await t.step("a stopped service", async () => {
    await project.engine("stop", `${project.name}-db-1`);
    await planAndDeploy(project, { db: ["start"] });
  });
  await t.step("an added and a removed service", async () => {
    await project.save({ ...file, services: { ...file.services, cache: idle() } });
    await planAndDeploy(project, { cache: ["create"] });
    await project.save(file);
    await planAndDeploy(project, { cache: ["orphan", /no longer in the file/] });
  });
});

labTest("the plan keeps a project that uses Compose's rarer keys", async () => {
  await using mcp = await connect({ env: lab.env });
  const app = idle({
    environment: { 2: "b", 10: "a", URL: "a<b>&c é \u2028", EMPTY: "", NONE: null },
    labels: { 9: "x", 10: "y", a: 1 },
    deploy: { replicas: 2, resources: { limits: { memory: "64m", cpus: "0.1" } } },
    healthcheck: { test: "true", interval: "1s" },
    ulimits: { nofile: { soft: 100, hard: 200 }, nproc: 500 },
    extra_hosts: ["b:10.0.0.1", "a:10.0.0.2"],
    env_file: ".env",
    tmpfs: "/t",
    volumes: ["./conf:/conf:ro", "data:/data"],
    "x-note": "ignored",
  });
  const services = {
    app,
    vpn: idle({ environment: ["V=${V}"] }),
    rider: idle({ network_mode: "service:vpn", volumes_from: ["app:ro"] }),
    follower: idle({ depends_on: { vpn: { condition: "service_started", restart: true } } }),
  };
  await using project = await stack(mcp, {
    services: {
      ...services,
      app: { ...app, env_file: undefined, deploy: { replicas: 2 } },
      env: { ...app, deploy: undefined },
    },
    volumes: { data: { labels: { b: 1, a: "<" }, driver: "local" } },
    networks: {
      default: { internal: true, labels: ["a=b"], ipam: { config: [{ subnet: "10.77.1.0/24" }] } },
    },
  }, "V=1\n");
  succeeded(await project.up());
  await planAndDeploy(project, {});
  succeeded(await project.call("project.set_env", { variables: { V: "2" } }));
  await planAndDeploy(project, {
    vpn: ["recreate", /V changed/],
    env: ["recreate", /V changed/],
    rider: ["recreate", /shares/],
    follower: ["keep", /restarted along with vpn/],
  });
});

labTest("two processes deploy one new project ten times, and no network is doubled", async () => {
  await using one = await connect({ env: lab.env });
  await using other = await connect({ env: lab.env });
  for (let round = 0; round < 10; round++) {
    await using project = await stack(one, { services: { a: idle(), b: idle() } });
    const args = { projectId: project.projectId, watchSeconds: 0 };
    const answers = await Promise.all([one, other].map((mcp) => mcp.call("project.up", args)));
    assert.ok(answers.some(({ isError }) => !isError), answers[0].text);
    assert.equal((await project.networks()).length, 1);
    await project.sh("a", "ping -c 1 -W 2 b");
    succeeded(await project.up());
  }
});

labTest("a redeploy that is cancelled during its pull sends no deploy", async () => {
  const [pulling, cancelled] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await using proxy = relay(async (path) => {
    if (!path.endsWith("/pull")) return;
    pulling.resolve();
    await cancelled.promise;
  });
  await using mcp = await connect({ env: proxy.env });
  await using project = await stack(mcp, { services: { a: idle() } });
  succeeded(await project.up());
  const ids = await project.ids();
  const cancel = new AbortController();
  const options = { confirm: true, signal: cancel.signal };
  const redeploy = project.call("project.redeploy", { forceRecreate: true }, options);
  await pulling.promise;
  cancel.abort();
  await assert.rejects(redeploy);
  await mcp.client.ping();
  cancelled.resolve();
  // It waits for the redeploy's lock, so that job has ended when it answers.
  succeeded(await project.up());
  assert.ok(!proxy.paths.some((path) => path.endsWith("/redeploy")));
  assert.deepEqual(await project.ids(), ids);
});
