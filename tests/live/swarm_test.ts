/** The losses and false successes of Swarm, checked in Docker. @module */

import assert from "node:assert/strict";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { docker, labTest } from "../support/lab.ts";
import { anonymousOf, exists, lossesOf, scene } from "./support/scene.ts";
import { YES } from "./support/calls.ts";
import { direct } from "./support/direct.ts";
import { BUSYBOX, IDLE } from "./support/engine.ts";

labTest("Swarm tasks that crash are no success, and a stack is not replaced unasked", async () => {
  await using s = await scene();
  const name = s.name("stack");
  const stack = (command) => ({
    name,
    composeContent: JSON.stringify({
      services: { app: { image: BUSYBOX, command, deploy: { replicas: 2 } } },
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

labTest("a task's anonymous volume is not dropped, and other services deploy freely", async () => {
  await using s = await scene();
  const name = s.name("stack");
  const serviceId = `${name}_db`;
  const service = (V, volumes = []) => ({
    image: BUSYBOX,
    command: IDLE,
    environment: { V },
    volumes,
  });
  const deploy = (db, web) => {
    const services = { db: service(db, ["/data"]), web: service(web) };
    const composeContent = JSON.stringify({ services });
    return s.call("swarm_stack.deploy", { name, composeContent, watchSeconds: 0 }, YES);
  };
  try {
    succeeded(await deploy("1", "1"));
    const task = await docker("ps", "--quiet", "--filter", `name=${serviceId}`);
    await docker("exec", task, "sh", "-c", "echo kept > /data/file");
    succeeded(await deploy("1", "2"));
    // `docker service inspect` fills in defaults, and sending those back would replace the task.
    const { spec: Spec, version: Version } = await direct(
      "GET",
      `/environments/0/swarm/services/${serviceId}`,
    );
    const update = (spec) =>
      s.call(
        "swarm_service.update",
        { serviceId, spec, version: Version.Index, watchSeconds: 0 },
        YES,
      );
    for (
      const answer of [
        await deploy("2", "2"),
        await s.call("swarm_service.scale", { serviceId, replicas: 0 }, YES),
        await update({ ...Spec, TaskTemplate: { ...Spec.TaskTemplate, ForceUpdate: 1 } }),
      ]
    ) assert.deepEqual(lossesOf(answer), [await anonymousOf(task)], answer.text);
    succeeded(await update({ ...Spec, Labels: { ...Spec.Labels, team: "a" } }));
    assert.equal(await docker("exec", task, "cat", "/data/file"), "kept");
    assertSays(failed(await s.call("swarm_stack.delete", { name })), /_db, \S+_web/, /\.env/);
  } finally {
    await docker("stack", "rm", name);
  }
});

labTest("the only manager does not take the swarm's services along unasked", async () => {
  await using s = await scene();
  const params = { force: true };
  const answer = await s.call("change.preview", { action: "swarm.leave", params });
  assert.deepEqual(answer.structured.data.losses.map(({ name }) => name), ["swarm"]);
  assert.deepEqual(lossesOf(await s.call("swarm.leave", params, YES)), ["swarm"]);
  assert.equal(await exists("service", "api"), true);
});

labTest("a node's label is not dropped unasked", async () => {
  await using s = await scene();
  const nodeId = await docker("info", "--format", "{{.Swarm.NodeID}}");
  const label = (labels, options?) => s.call("swarm_node.update", { nodeId, labels }, options);
  succeeded(await label({ disk: "ssd" }));
  assertSays(failed(await label({ rack: "a" })), /Drops the labels disk/);
  assert.equal(await docker("node", "inspect", "-f", "{{.Spec.Labels}}", nodeId), "map[disk:ssd]");
  succeeded(await label({}, YES));
});

labTest("starting every stopped container starts no ended task", async () => {
  await using s = await scene();
  const ended = [
    "ps",
    "--quiet",
    "--filter",
    "label=com.docker.swarm.task",
    "--filter",
    "status=exited",
  ];
  const tasks = await docker(...ended);
  const running = (await docker("ps", "--quiet")).split("\n");
  await docker(
    "run",
    "--name",
    s.name("job"),
    BUSYBOX,
    "sh",
    "-c",
    "[ -e /f ] && sleep 99; touch /f",
  );
  try {
    assertSays(await s.call("container.start_stopped", { watchSeconds: 0 }), /ended tasks of api/);
    assert.equal(await docker("inspect", "-f", "{{.State.Status}}", s.name("job")), "running");
    assert.equal(await docker(...ended), tasks);
  } finally {
    const started = (await docker("ps", "--quiet")).split("\n").filter((id) =>
      !running.includes(id)
    );
    await docker("stop", "--time", "0", ...started);
  }
});
