/** The losses and false successes of containers, volumes and networks, checked in Docker. @module */

import assert from "node:assert/strict";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { endOf, inspect, inVolume } from "../workflows/live_support.ts";

const IMAGE = `${lab.registry}/lab/busybox:1`;
const YES = { confirm: true };
const IDLE = ["sh", "-c", "trap 'exit 0' TERM; while :; do sleep 1 & wait; done"];

/** A client, and names that are removed from the engine with it. */
async function scene() {
  const mcp = await connect({ env: lab.env });
  const prefix = `scene-${crypto.randomUUID().slice(0, 8)}`;
  return {
    mcp,
    name: (suffix) => `${prefix}-${suffix}`,
    call: async (...call) => endOf(mcp, await mcp.call(...call)),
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

const run = (name, options = [], command = IDLE, image = IMAGE) =>
  docker("run", "-d", "--name", name, ...options, image, ...command);
const exists = (kind, name) => docker(kind, "inspect", name).then(() => true, () => false);
const lossesOf = ({ structured }) => structured.error?.losses?.map(({ name }) => name);
const anonymousOf = (name) =>
  docker(
    "inspect",
    "-f",
    '{{range .Mounts}}{{if eq .Destination "/data"}}{{.Name}}{{end}}{{end}}',
    name,
  );

labTest("a container that exits with 1 is no success, however it is started", async () => {
  await using s = await scene();
  const [name, command] = [s.name("bad"), ["sh", "-c", "sleep 2; echo no config; exit 1"]];
  for (
    const [action, params] of [
      ["container.create", { name, image: IMAGE, command }],
      ["container.start", { containerId: name }],
      ["container.restart", { containerId: name }],
    ]
  ) {
    const answer = failed(await s.call(action, params));
    assert.equal(answer.structured.error.reason, "service_failed");
    assertSays(answer, /exit 1/, /no config/);
    assert.equal(await inspect(name, ".State.Status"), "exited");
  }
  const good = { name: s.name("good"), image: IMAGE, command: IDLE, watchSeconds: 2 };
  assert.equal(succeeded(await s.call("container.create", good)).structured.data.state, "running");
});

labTest("a delete with volumes takes the anonymous ones and no named one", async () => {
  await using s = await scene();
  await run(s.name("app"), ["-v", "/data", "-v", `${s.name("kept")}:/kept`]);
  const anonymous = await anonymousOf(s.name("app"));
  const params = { containerId: s.name("app"), force: true, volumes: true };
  succeeded(await s.call("container.delete", params, YES));
  assert.equal(await exists("volume", s.name("kept")), true);
  assert.equal(await exists("volume", anonymous), false);
});

labTest("a stop that can't be taken back needs acceptLoss", async () => {
  await using s = await scene();
  await run(s.name("rm"), ["--rm", "-v", "/data"]);
  await run(s.name("arcane"), ["--label", "com.getarcaneapp.arcane=true"]);
  for (const containerId of [s.name("rm"), s.name("arcane")]) {
    assert.deepEqual(lossesOf(await s.call("container.stop", { containerId }, YES)), [containerId]);
    assert.equal(await inspect(containerId, ".State.Status"), "running");
  }
  assert.deepEqual(lossesOf(await s.call("container.stop_all", {}, YES)), [s.name("rm")]);
  const accepted = { containerId: s.name("arcane"), acceptLoss: [s.name("arcane")] };
  const unapproved = await s.call("container.stop", accepted);
  assert.equal(unapproved.structured.error.reason, "needs_confirmation");
  succeeded(await s.call("container.stop", accepted, YES));
  assert.equal(await inspect(s.name("arcane"), ".State.Status"), "exited");
});

labTest("a redeploy by name strands nothing, and drops no data or address unasked", async () => {
  await using s = await scene();
  const [containerId, network] = [s.name("app"), s.name("net")];
  await docker("network", "create", "--subnet", "10.77.0.0/24", network);
  const image = `${lab.registry}/shop/db:1`;
  const old = await run(
    containerId,
    ["-v", "/data", "--network", network, "--ip", "10.77.0.9"],
    IDLE,
    image,
  );
  await docker("exec", containerId, "sh", "-c", "echo kept > /data/file");
  const acceptLoss = lossesOf(await s.call("container.redeploy", { containerId }, YES));
  assert.deepEqual(acceptLoss, [await anonymousOf(containerId), `${containerId}@${network}`]);
  assert.equal(await inspect(containerId, ".Id"), old);

  succeeded(await s.call("container.redeploy", { containerId, acceptLoss, watchSeconds: 1 }, YES));
  assert.notEqual(await inspect(containerId, ".Id"), old);
  assert.equal(
    await docker("ps", "-a", "--format", "{{.Names}}", "-f", `name=${containerId}`),
    containerId,
  );
});

labTest("a restart names who loses its network by it", async () => {
  await using s = await scene();
  await run(s.name("vpn"));
  await run(s.name("rider"), ["--network", `container:${s.name("vpn")}`]);
  const answer = await s.call("container.restart", { containerId: s.name("vpn"), watchSeconds: 0 });
  assertSays(succeeded(answer), new RegExp(s.name("rider")));
});

labTest("the updater names what it replaces, and a crash is no success", async () => {
  await using s = await scene();
  const [containerId, image] = [s.name("app"), `${lab.registry}/${s.name("image")}:latest`];
  async function release(file) {
    await docker("run", "--name", s.name("base"), IMAGE, "touch", file);
    const id = await docker("commit", s.name("base"), image);
    await docker("rm", s.name("base"));
    await docker("push", image);
    return id;
  }
  const first = await release("/sound");
  await run(containerId, [], ["sh", "-c", `[ -f /broken ] && exit 1; ${IDLE[2]}`], image);
  await release("/broken");
  await docker("tag", first, image);

  succeeded(await s.call("image_update.check_ref", { imageRef: image }));
  const dry = succeeded(await s.call("updater.run", { dryRun: true })).structured.data;
  assert.ok(
    dry.items.some((one) => one.resourceName === containerId && one.status === "would_update"),
  );
  const asked = await s.call("updater.container_update", { containerId });
  assertSays(asked, /deletes the old images.*@sha256:/);
  const answer = failed(await s.call("updater.container_update", { containerId }, YES));
  assert.equal(answer.structured.error.reason, "service_failed");
  assertSays(answer, /@sha256:/);
  assert.equal(await inspect(containerId, ".State.ExitCode"), "1");
});

labTest("a name that is taken, or a volume that is not there, is no success", async () => {
  await using s = await scene();
  const name = s.name("one");
  for (const action of ["volume.create", "network.create"]) {
    succeeded(await s.call(action, { name }));
    assert.equal(failed(await s.call(action, { name })).structured.error.reason, "name_taken");
  }
  assert.equal(await docker("network", "ls", "--format", "{{.Name}}", "-f", `name=${name}`), name);
  failed(await s.call("volume.delete", { volumeName: s.name("typo"), force: true }, YES));
});

labTest("a volume's users have names, and Arcane's helper is none of them", async () => {
  await using s = await scene();
  const volumeName = s.name("data");
  await inVolume(volumeName, "touch file");
  await run(s.name("app"), ["-v", `${volumeName}:/data`]);
  succeeded(await s.call("volume_file.list", { volumeName }));
  const { data } = succeeded(await s.call("volume.usage", { volumeName })).structured;
  assert.deepEqual(data, { inUse: true, containers: [s.name("app")] });
});

labTest("Swarm tasks that crash are no success, and a stack is not replaced unasked", async () => {
  await using s = await scene();
  const name = s.name("stack");
  const stack = (command) => ({
    name,
    composeContent: JSON.stringify({
      services: { app: { image: IMAGE, command, deploy: { replicas: 2 } } },
    }),
    watchSeconds: 3,
  });
  try {
    const { data } = succeeded(await s.call("swarm_stack.deploy", stack(IDLE))).structured;
    assert.deepEqual(data.replicas, { [`${name}_app`]: "2/2" });
    const scaled = await s.call("swarm_service.scale", { serviceId: `${name}_app`, replicas: 3 });
    assert.deepEqual(succeeded(scaled).structured.data.replicas, { [`${name}_app`]: "3/3" });

    const crashing = stack(["sh", "-c", "echo no config; sleep 1; exit 1"]);
    const unasked = await s.call("swarm_stack.deploy", crashing);
    assert.equal(unasked.structured.error.reason, "needs_confirmation");
    assertSays(
      failed(await s.call("swarm_stack.deploy", crashing, YES)),
      /non-zero exit/,
      /no config/,
    );
  } finally {
    await docker("stack", "rm", name);
  }
});

labTest("a wrong agent token is no success", async () => {
  await using s = await scene();
  const { apiUrl } =
    (await s.call("environment.get", { environmentId: "edge" }, { fields: ["apiUrl"] })).structured
      .data;
  const params = { name: s.name("twin"), apiUrl, accessToken: "not-the-agents-token" };
  const environmentId = succeeded(await s.call("environment.create", params)).structured.data.id;
  try {
    const answer = await s.call("environment.update", {
      environmentId,
      accessToken: "nor-is-this-one",
    });
    assert.equal(failed(answer).structured.changed, "partly");
  } finally {
    await s.call("environment.delete", { environmentId }, YES);
  }
});
