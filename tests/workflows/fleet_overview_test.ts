import assert from "node:assert/strict";
import { inTurn } from "../support/scripted.ts";
import { inspected, listed } from "./fixtures.ts";
import { ago, ask, byId, rowsOf, uuid } from "./fleet_support.ts";

async function overview(answers) {
  const answer = await ask("fleet.overview", {}, answers);
  return { ...answer, problems: rowsOf(answer.data.problems, "name", "problem") };
}

const crashed = inspected("flaky", { status: "restarting", exitCode: 1 });
const steady = (id) => inspected(id, { startedAt: ago(5) });
const backAfter = (id, seconds) =>
  inspected(id, { startedAt: ago(seconds), finishedAt: ago(seconds + 1) });

Deno.test("the overview sorts by gravity, and counts what is well", async () => {
  const { data, problems, warnings } = await overview({
    "container.list": [
      listed("job", "Exited (2) 1 day ago"),
      listed("new", "Created"),
      listed("sick", "Up 1 day (unhealthy)"),
      listed("flaky", "Up Less than a second"),
      listed("stopped", "Exited (143) 1 day ago"),
      listed("task", "Exited (1) 1 day ago", {
        labels: { "com.docker.swarm.service.name": "api" },
      }),
      listed("web", "Up 1 day (healthy)", { updateInfo: { hasUpdate: true } }),
    ],
    "container.get": inTurn(backAfter("flaky", 0), crashed),
    "project.list": [{ name: "shop", serviceCount: 2, runningCount: 2, runtimeServices: null }],
  });
  assert.deepEqual(problems, [
    "flaky | restarting",
    "sick | running, unhealthy",
    "job | exited, exit 2",
    "new | created",
  ]);
  const { running, stopped, updates, projectsUp } = data.environments[0];
  assert.deepEqual([running, stopped, updates, projectsUp, warnings], [1, 1, 1, 1, []]);
});

Deno.test("the overview trusts neither the uptime nor the state in a stale list", async () => {
  const { problems } = await overview({
    "container.list": [listed("web", "Up 1 second"), listed("job", "Up 1 second")],
    "container.get": byId({
      web: backAfter("web", 9000),
      job: inspected("job", { status: "exited", exitCode: 1 }),
    }),
  });
  assert.deepEqual(problems, ["job | exited, exit 1"]);
});

for (const count of [9, 40, 70]) {
  Deno.test(`a loop in the last of ${count} new containers is found, or named as unchecked`, async () => {
    const last = `c${count - 1}`;
    const { problems, warnings } = await overview({
      "container.list": Array.from(
        { length: count },
        (_, at) => listed(`c${at}`, "Up 2 seconds", { created: at }),
      ),
      "container.get": ({ containerId }) => containerId === last ? crashed : steady(containerId),
    });
    if (count > 60) assert.match(warnings.join(), /check for crashes of 10 more containers/);
    else assert.deepEqual(problems, [`${last} | restarting`]);
  });
}

const memory = 64 * 1024 ** 2;
const stop = { type: "container_stop", resourceId: "app", startedAt: ago(70) };
for (
  const [name, hostConfig, activities, isProblem] of [
    ["with no limit", {}, [], false],
    ["that Docker would have restarted", { memory, restartPolicy: "unless-stopped" }, [], false],
    ["that Arcane stopped", { memory }, [stop], false],
    ["that Arcane stopped long before", { memory }, [{ ...stop, startedAt: ago(9000) }], true],
    ["with a memory limit", { memory }, [], true],
  ]
) {
  Deno.test(`exit 137 of a container ${name} is ${isProblem ? "a" : "no"} problem`, async () => {
    const state = { status: "exited", exitCode: 137, finishedAt: ago(60) };
    const { problems } = await overview({
      "container.list": [listed("app", "Exited (137) 1 minute ago")],
      "container.get": { ...inspected("app", state), hostConfig },
      "activity.list": activities,
    });
    assert.deepEqual(
      problems,
      isProblem ? ["app | exited, exit 137, perhaps over its 64 MiB of memory"] : [],
    );
  });
}

Deno.test("the overview names a change that never ended", async () => {
  const change = {
    id: "a",
    time: ago(600),
    action: "project.upgrade",
    ended: false,
    services: {},
    files: {},
  };
  const { data } = await overview({
    "project.list": [{ id: uuid(1), name: "shop", updatedAt: ago(590) }],
    "project_file.get": { content: JSON.stringify({ version: 1, changes: [change] }) },
  });
  assert.deepEqual(rowsOf(data.problems, "name", "cause"), ["shop | unfinished_change"]);
});

Deno.test("among many changed projects, the history of one that is down is read", async () => {
  const cutOff = { id: "a", time: ago(600), action: "fleet.upgrade", services: {}, files: {} };
  const project = (at, rest) => ({ id: uuid(at), name: `p${at}`, serviceCount: 1, ...rest });
  const { data } = await overview({
    "project.list": [
      ...Array.from({ length: 40 }, (_, at) => project(at, { updatedAt: ago(9), runningCount: 1 })),
      project(40, { updatedAt: ago(590), runningCount: 0 }),
    ],
    "project_file.get": ({ projectId }) => ({
      content: JSON.stringify({
        version: 1,
        changes: [{ ...cutOff, ended: projectId !== uuid(40) }],
      }),
    }),
  });
  assert.deepEqual(rowsOf(data.problems, "name", "cause"), ["p40 | unfinished_change"]);
});

Deno.test("the overview gives the causes that the list shows, with no further request", async () => {
  const { data, calls } = await overview({
    "container.list": [
      listed("job", "Exited (127) 1 day ago"),
      listed("client", "Up 1 day", { hostConfig: { networkMode: `container:${"a".repeat(64)}` } }),
    ],
  });
  assert.deepEqual(rowsOf(data.problems, "name", "cause"), [
    "client | stale_network",
    "job | bad_command",
  ]);
  assert.equal(calls.length, 4);
});
