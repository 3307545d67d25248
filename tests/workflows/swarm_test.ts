import assert from "node:assert/strict";
import { arcaneSays, inTurn, runScripted, scripted } from "../support/scripted.ts";

function swarm(states: string[], tasks: unknown[][], runningAfter: number) {
  const spec = (Image: string, Env: string[]) => ({
    TaskTemplate: { ContainerSpec: { Image, Env } },
  });
  const after = states.map((State) => ({
    id: "s",
    spec: spec("api:1@sha256:a", ["A=1"]),
    updateStatus: { State },
  }));
  const row = (
    runningReplicas: number,
  ) => [{ id: "s", mode: "replicated", replicas: 1, runningReplicas }];
  return {
    "swarm_service.rollback": {},
    "swarm_service.get": inTurn({ id: "s", spec: spec("api:2@sha256:b", []) }, ...after),
    "swarm_service.list": inTurn(row(0), row(runningAfter)),
    "swarm_service.tasks": inTurn([OLD_FAILURE], ...tasks.map((some) => [OLD_FAILURE, ...some])),
  };
}

const task = (currentState: string, id = "new") => ({
  id,
  currentState,
  error: `${id} exit 1`,
  createdAt: "2026",
});
const OLD_FAILURE = task("failed", "old");
const rollBack = (answers) => runScripted("swarm_service.rollback", { serviceId: "api" }, answers);

Deno.test("a rollback waits for a slow task, and says what changed", async () => {
  const tasks = [...Array(8).fill([task("preparing")]), [task("running")]];
  const { data, warnings } = await rollBack(
    swarm(["rollback_started", "rollback_completed"], tasks, 1),
  );
  assert.deepEqual(data, {
    replicas: "0/1 → 1/1",
    image: "api:2 → api:1",
    alsoChanged: ["TaskTemplate.ContainerSpec.Env"],
    watchedSeconds: 5,
  });
  assert.match(warnings.join(), /second rollback/);
});

Deno.test("a rollback whose task runs and then fails is a failure", async () => {
  const tasks = [...Array(4).fill([task("running")]), [task("failed")]];
  const { failure } = await rollBack(swarm(["rollback_completed"], tasks, 1));
  assert.match(failure!.message, /new exit 1/);
});

Deno.test("a rollback that does not end in time is no success", async () => {
  const { failure, seconds } = await rollBack(swarm(["rollback_started"], [[]], 0));
  assert.equal(failure?.reason, "rollback_unfinished");
  assert.ok(seconds < 45);
});

const SERVICE = { id: "s", name: "web_app", mode: "replicated", replicas: 1, runningReplicas: 1 };
const own = (currentState, id = "new", rest = {}) => (
  { ...task(currentState, id), serviceId: "s", desiredState: "running", ...rest }
);

/** The task lists after the change, in turn. */
function cluster(action, lists, rest = {}) {
  const tasks = inTurn(...action.endsWith("create") ? [] : [[]], ...lists);
  return {
    [action]: { id: "s" },
    "swarm_service.get": { id: "s" },
    "swarm_service.list": [SERVICE],
    "swarm_service.tasks": tasks,
    "swarm_service.logs": { lines: ["FATAL no database"] },
    "swarm_stack.services": [SERVICE],
    "swarm_stack.tasks": tasks,
    "swarm_stack.source": arcaneSays("not found", 404),
    ...rest,
  };
}

const STACK = { name: "web", composeContent: "services: {app: {image: app}}" };
const STARTS = [
  ["swarm_service.create", { spec: { Name: "web_app" } }],
  ["swarm_service.update", { serviceId: "s", spec: { Labels: {} }, version: 1 }],
  ["swarm_service.scale", { serviceId: "s", replicas: 1 }],
  ["swarm_stack.deploy", STACK],
  ["swarm_stack.update", STACK],
];
for (const [action, args] of STARTS) {
  const run = (lists, rest?) =>
    runScripted(action, args, cluster(action, lists, rest), { version: "2.8.0" });

  Deno.test(`${action} succeeds once its tasks have stayed up`, async () => {
    const { data } = await run([[own("preparing")], [own("running")]]);
    assert.deepEqual([data.replicas, data.watchedSeconds], [{ web_app: "1/1" }, 5]);
  });

  Deno.test(`${action} fails with the log of a task that crashes`, async () => {
    const { failure, text } = await run([[own("running")], [own("running")], [own("failed")]]);
    assert.deepEqual([failure.reason, failure.changed], ["service_failed", "partly"]);
    assert.match(text, /web_app failed[^]*FATAL no database/);
  });
}

const [CREATE, SPEC] = STARTS[0];
for (
  const [name, lists, reason] of [
    ["can't be placed", [[own("pending", "new", { error: "no suitable node" })]], "service_failed"],
    ["exits with 0 in a loop", [[own("complete", "a"), own("complete", "b")]], "service_failed"],
    ["never appears", [[]], "not_up_yet"],
    ["pulls for two minutes", [...Array(120).fill([own("preparing")]), [own("running")]]],
    ["runs once and ends well", [[own("complete")]]],
  ]
) {
  Deno.test(`a task that ${name} gives ${reason ?? "success"}`, async () => {
    const { failure } = await runScripted(CREATE, SPEC, cluster(CREATE, lists));
    assert.equal(failure?.reason, reason);
  });
}

Deno.test("an update is watched through its pauses, to the task that fails", async () => {
  const lists = [...Array(70).fill([own("running")]), [own("running"), own("failed", "second")]];
  const [action, args] = STARTS[1];
  const updating = { "swarm_service.get": { id: "s", updateStatus: { State: "updating" } } };
  const { failure } = await runScripted(action, args, cluster(action, lists, updating));
  assert.match(failure.message, /second exit 1/);
});

Deno.test("a deploy needs approval over a stack that exists", async () => {
  const script = cluster("swarm_stack.deploy", [[own("running")]]);
  await using taken = scripted(script);
  const { structured } = await taken.call("swarm_stack.deploy", STACK);
  assert.equal(structured.error.reason, "needs_confirmation");
  assert.match(structured.error.message, /Stack web exists/);
});

Deno.test("a stack keeps the override and the files that a call leaves out", async () => {
  const saved = {
    overrideContent: "services: {}",
    files: [{ relativePath: "a", content: "YQ==" }],
  };
  const script = cluster("swarm_stack.update", [[own("running")]], { "swarm_stack.source": saved });
  const { calls } = await runScripted("swarm_stack.update", STACK, script, { version: "2.8.0" });
  const { overrideContent, files } = calls.find(({ id }) => id === "swarm_stack.update").args;
  assert.deepEqual({ overrideContent, files }, saved);
});

for (
  const [name, roles, secrets, isLoss] of [
    ["the only manager of a swarm with a secret", ["manager", "worker"], ["key"], true],
    ["the only manager of an empty swarm", ["manager"], [], false],
    ["one of two managers", ["manager", "manager"], [], true],
    ["one of three managers", ["manager", "manager", "manager"], ["key"], false],
  ]
) {
  Deno.test(`a forced leave of ${name} is ${isLoss ? "a" : "no"} loss`, async () => {
    const { failure } = await runScripted("swarm.leave", { force: true }, {
      "swarm.leave": {},
      "swarm_node.list": roles.map((role) => ({ role })),
      "swarm_secret.list": secrets.map((Name) => ({ spec: { Name } })),
    });
    assert.equal(failure?.reason, isLoss ? "would_lose" : undefined);
  });
}
