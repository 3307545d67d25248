/** The losses and false successes of single containers, checked in Docker. @module */

import assert from "node:assert/strict";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { anonymousOf, exists, lossesOf, run, scene } from "./support/scene.ts";
import { YES } from "./support/calls.ts";
import { BUSYBOX, IDLE, inspect } from "./support/engine.ts";

labTest("a container that exits with 1 is no success, however it is started", async () => {
  await using s = await scene();
  const [name, command] = [s.name("bad"), ["sh", "-c", "sleep 2; echo no config; exit 1"]];
  for (
    const [action, params] of [
      ["container.create", { name, image: BUSYBOX, command }],
      ["container.start", { containerId: name }],
      ["container.restart", { containerId: name }],
    ]
  ) {
    const answer = failed(await s.call(action, params));
    assert.equal(answer.structured.error.reason, "service_failed");
    assertSays(answer, /exit 1/, /no config/);
    assert.equal(await inspect(name, ".State.Status"), "exited");
  }
  const good = { name: s.name("good"), image: BUSYBOX, command: IDLE, watchSeconds: 2 };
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
    await docker("run", "--name", s.name("base"), BUSYBOX, "touch", file);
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

labTest("a start that Docker plainly refused has a known outcome", async () => {
  await using s = await scene();
  const name = s.name("app");
  const created = failed(
    await s.call("container.create", { name, image: BUSYBOX, command: ["/nope"] }),
  );
  assert.equal(await exists("container", name), false);
  await docker("create", "--name", name, BUSYBOX, "/nope");
  for (const answer of [created, failed(await s.call("container.start", { containerId: name }))]) {
    assertSays(answer, /nope/);
    assert.equal(answer.structured.changed, "no", answer.text);
  }
});

labTest("a new container gets every setting, in whichever spelling", async () => {
  await using s = await scene();
  const name = s.name("app");
  const answer = await s.call("container.create", {
    name,
    image: BUSYBOX,
    command: IDLE,
    env: ["A=1"],
    environment: ["B=2"],
    volumes: [`${s.name("a")}:/a`],
    hostConfig: { binds: [`${s.name("b")}:/b`] },
    ports: { "80/tcp": "9301", "53/udp": "9302", 81: "9303" },
    watchSeconds: 0,
  });
  succeeded(answer);
  assert.equal(await docker("exec", name, "sh", "-c", "echo $A $B /[ab]"), "1 2 /a /b");
  for (const [port, onHost] of [["80/tcp", /:9301/], ["53/udp", /:9302/], ["81/tcp", /:9303/]]) {
    assert.match(await docker("port", name, port), onHost);
  }
});

labTest("a forced delete of a --rm container keeps the volume that it says stays", async () => {
  await using s = await scene();
  const containerId = s.name("rm");
  await run(containerId, ["--rm", "-v", "/data"]);
  const volume = await anonymousOf(containerId);
  assertSays(
    succeeded(await s.call("container.delete", { containerId, force: true }, YES)),
    /stay/,
  );
  assert.equal(await exists("volume", volume), true);
  await docker("volume", "rm", volume);
});
