import assert from "node:assert/strict";
import type { Args } from "../../catalog/action.ts";
import { arcaneSays, inTurn, runScripted } from "../support/scripted.ts";
import { inspected, listed } from "./fixtures.ts";

const ago = (seconds: number) => new Date(Date.now() - seconds * 1000).toISOString();
const between = (seconds: number) =>
  inspected("flaky", { startedAt: ago(seconds), finishedAt: ago(9) });
const crashed = inspected("flaky", { status: "restarting", exitCode: 1 });

const diagnose = (answers) => runScripted("container.diagnose", { containerId: "flaky" }, answers);

for (const [name, later] of [["crashes", crashed], ["starts again", between(0)]]) {
  Deno.test(`diagnosis catches a loop that shows as running and then ${name}`, async () => {
    assert.equal(
      (await diagnose({ "container.get": inTurn(between(2), later) })).data.state,
      "restarting",
    );
  });
}

Deno.test("diagnosis calls one restart no loop, but mentions it", async () => {
  const { data, warnings } = await diagnose({ "container.get": between(2) });
  assert.equal(data.state, "running");
  assert.match(warnings.join(), /started again within the last minute/);
});

Deno.test("a start after a long stop, or by a clock that is ahead, is no restart", async () => {
  for (const [startedAt, finishedAt] of [[ago(5), ago(86_400)], [ago(-600), ago(-601)]]) {
    const answers = { "container.get": inspected("flaky", { startedAt, finishedAt }) };
    assert.doesNotMatch((await diagnose(answers)).warnings.join(), /started again/);
  }
});

Deno.test("diagnosis gives each log line once, and only the siblings in trouble", async () => {
  const labels = { "com.docker.compose.project": "shop" };
  const { data } = await diagnose({
    "container.get": { ...crashed, labels },
    "container.logs": {
      lines: ["01", "02"].flatMap((
        s,
      ) => [`2026-01-01T00:00:${s}Z start`, `2026-01-01T00:00:${s}Z FATAL`]),
    },
    "container.list": [
      listed("db", "Exited (137) 1 hour ago", { labels }),
      listed("migrate", "Exited (0) 1 hour ago", { labels }),
      listed("stranger", "Exited (1) 1 hour ago"),
    ],
  });
  assert.deepEqual(data.log, ["start (×2)", "FATAL (×2)"]);
  assert.deepEqual(data.siblingsInTrouble, ["db - exited, exit 137"]);
});

const idOf = (name: string) => String(["nas", "off", "hung", "slow"].indexOf(name) + 1);

function overview(answers, ...names: string[]) {
  const environments = names.map((name) => ({ id: idOf(name), name, enabled: name !== "off" }));
  return runScripted("fleet.overview", {}, {
    "environment.list": environments,
    "swarm_service.list": arcaneSays("Swarm mode is not enabled", 409),
    "project.list": [],
    ...answers,
  });
}

Deno.test("the overview sorts by gravity, and counts what is well", async () => {
  const { data, warnings } = await overview(
    {
      "container.list": [
        listed("job", "Exited (2) 1 day ago"),
        listed("sick", "Up 1 day (unhealthy)"),
        listed("flaky", "Up Less than a second"),
        listed("stopped", "Exited (143) 1 day ago"),
        listed("task", "Exited (1) 1 day ago", {
          labels: { "com.docker.swarm.service.name": "api" },
        }),
        listed("web", "Up 1 day (healthy)"),
      ],
      "container.get": inTurn(between(0), crashed),
    },
    "nas",
    "off",
  );
  assert.deepEqual(data.problems, [
    "[nas] container flaky - restarting",
    "[nas] container sick - running, unhealthy",
    "[nas] container job - exited, exit 2",
  ]);
  assert.deepEqual(data.healthy, ["[nas] 1 container running, 1 stopped cleanly"]);
  assert.deepEqual(warnings, ["[off] skipped everything: the environment is disabled"]);
});

Deno.test("the overview does not trust the uptime in a stale list", async () => {
  const answers = {
    "container.list": [listed("web", "Up 1 second")],
    "container.get": between(9000),
  };
  assert.deepEqual((await overview(answers, "nas")).data.problems, []);
});

Deno.test("the overview names what has just crashed or never started, and no sparse project", async () => {
  const { data } = await overview({
    "container.list": [listed("job", "Up 1 second"), listed("new", "Created")],
    "container.get": inspected("job", { status: "exited", exitCode: 1 }),
    "project.list": [{ name: "shop", serviceCount: 2, runningCount: 2, runtimeServices: null }],
  }, "nas");
  assert.deepEqual(data.problems, [
    "[nas] container job - exited, exit 1",
    "[nas] container new - created",
  ]);
});

Deno.test("an agent that stops answering is asked nothing more, and spoils no other", async () => {
  const late = new Promise(() => {});
  const { data, warnings, calls } = await overview(
    {
      "container.list": ({ environmentId }: Args) => environmentId === idOf("hung") ? late : [],
      "swarm_service.list": ({ environmentId }: Args) => environmentId === idOf("slow") ? late : [],
    },
    "hung",
    "slow",
    "nas",
  );
  const asked = (name: string) =>
    calls.filter(({ args }) => args.environmentId === idOf(name)).length;
  assert.deepEqual(["hung", "slow", "nas"].map(asked), [1, 2, 3]);
  assert.deepEqual(data.problems, [
    "[hung] unreachable: Environment 3 did not answer within 4.5s.",
  ]);
  assert.deepEqual(warnings, [
    "[slow] skipped Swarm services: Environment 4 did not answer within 4.5s.",
    "[slow] skipped projects: Environment 4 did not answer within 4.5s.",
  ]);
});

const activity = (status: string) => ({
  activity: { type: "image_pull", status, error: "no space" },
});
const wait = (answer: unknown) =>
  runScripted("activity.wait", { activityId: "a" }, { "activity.get": answer });

Deno.test("activity.wait polls to the end, and marks Arcane's word as unchecked", async () => {
  const { data, seconds } = await wait(
    inTurn(...["queued", "running", "success"].map(activity)),
  );
  assert.deepEqual([data.status, data.checked, seconds], ["success", false, 2]);
});

for (const [status, says] of [["failed", /no space/], ["cancelled", /cancelled/]] as const) {
  Deno.test(`activity.wait fails on an activity that ends as ${status}`, async () => {
    assert.match(
      (await wait(inTurn(activity("running"), activity(status)))).failure!.message,
      says,
    );
  });
}
