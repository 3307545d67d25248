import assert from "node:assert/strict";
import { inTurn, runScripted } from "../support/scripted.ts";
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
    "container.logs": { lines: ["start", "FATAL", "start", "FATAL"] },
    "container.list": [
      listed("db", "Exited (137) 1 hour ago", { labels }),
      listed("migrate", "Exited (0) 1 hour ago", { labels }),
      listed("stranger", "Exited (1) 1 hour ago"),
    ],
  });
  assert.deepEqual(data.log, ["start", "FATAL", "(the 2 lines above ×2)"]);
  assert.deepEqual(data.siblingsInTrouble, ["db - exited, exit 137"]);
});

Deno.test("a loop's cause is found when its latest run has logged nothing yet", async () => {
  const { data } = await diagnose({
    "container.get": inspected("flaky", { status: "restarting", exitCode: 1, startedAt: ago(-5) }),
    "container.logs": { lines: ["write /data/x: no space left on device"] },
  });
  assert.equal(data.findings[0].cause, "disk_full");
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
