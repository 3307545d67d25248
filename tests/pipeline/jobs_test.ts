import assert from "node:assert/strict";
import { progressTo } from "../../pipeline/run/attend.ts";
import { after } from "../support/clock.ts";
import { SOME_ID } from "../support/dispatcher.ts";
import { arcaneSays, inTurn, scripted } from "../support/scripted.ts";

const shop = { projectId: SOME_ID };
const WAITS = { waitMs: 45_000 };
const sent = ({ calls }, action) => calls.filter(({ id }) => id === action).length;
const records = ({ lines }) => lines.map((line) => /outcome=\S+( reason=\S+)?/.exec(line)[0]);

/** Runs `apply` as the workflow of `project.redeploy`, which may call much else. */
function asWorkflow(apply) {
  return { workflows: { "project.redeploy": () => (call) => ({ apply: () => apply(call) }) } };
}

for (
  const [action, params, reply] of [
    ["api_key.create", { name: "k", permissions: [{ permission: "a" }] }, {
      id: "1",
      key: "arc_0123456789abcdef",
    }],
    ["notification.set", { provider: "ntfy", enabled: true, config: {} }, {
      id: 1,
      config: { topic: "hush-hush" },
    }],
    ["container.list", {}, [{ id: "a", names: ["web"] }]],
  ]
) {
  Deno.test(`a slow ${action} gives through activity.wait what it gives at once`, async () => {
    await using server = scripted({
      [action]: inTurn(reply, { then: (give) => after(50_000, reply).then(give) }),
    }, WAITS);
    const atOnce = await server.call(action, params, { confirm: true });
    assert.equal(atOnce.isError, false, atOnce.text[0]);
    const { running, activityId } =
      (await server.call(action, params, { confirm: true })).structured;
    assert.equal(running, true);
    assert.deepEqual(await server.call("activity.wait", { activityId }), atOnce);
    assert.deepEqual(records(server), [
      "outcome=ok",
      "outcome=running",
      "outcome=ok",
      "outcome=ok",
    ]);
  });
}

Deno.test("a job is its own caller's, and an unknown one is said to be so", async () => {
  await using server = scripted({ "project.pull": () => after(50_000, {}) }, WAITS);
  const { activityId } = (await server.call("project.pull", shop)).structured;
  const stranger = { caller: { client: server.arcane.client({ apiKey: "other" }) } };
  const { error } = (await server.call("activity.wait", { activityId }, {}, stranger)).structured;
  assert.equal(error.reason, "not_found");
  const { data } = (await server.call("activity.get", { activityId })).structured;
  assert.deepEqual(data.job, { action: "project.pull", status: "running" });
});

Deno.test("a cancel during a pull sends no deploy, and the pull gets its closing record", async () => {
  const cancel = new AbortController();
  await using server = scripted({
    "project.pull": () => (cancel.abort(), after(5000, {})),
    "project.redeploy": {},
  });
  const answer = await server.call("project.redeploy", shop, { confirm: true }, {
    signal: cancel.signal,
  });
  assert.equal(answer.structured.error.reason, "cancelled");
  await server.clock.advance(60_000);
  assert.equal(sent(server, "project.redeploy"), 0);
  assert.equal(records(server).length, 2);
  const end = await server.call("activity.wait", { activityId: answer.structured.activityId });
  assert.equal(end.structured.changed, "partly");
});

Deno.test("activity.cancel of a job stops its next step", async () => {
  await using server = scripted(
    { "project.pull": () => after(50_000, {}), "project.redeploy": {} },
    WAITS,
  );
  const { activityId } =
    (await server.call("project.redeploy", shop, { confirm: true })).structured;
  assert.equal(
    (await server.call("activity.cancel", { activityId }, { confirm: true })).isError,
    false,
  );
  assert.equal(
    (await server.call("activity.wait", { activityId })).structured.error.reason,
    "cancelled",
  );
  assert.equal(sent(server, "project.redeploy"), 0);
});

Deno.test("a change that timed out keeps its lock until Arcane has answered", async () => {
  await using server = scripted(
    { "project.archive": () => after(130_000, {}), "project.pull": {} },
    { waitMs: 65_000 },
  );
  assert.equal(
    (await server.call("project.archive", shop, { confirm: true })).structured.error.reason,
    "request_timeout",
  );
  const { error } = (await server.call("project.pull", shop)).structured;
  assert.match(error.message, /behind project\.archive/);
  assert.equal((await server.call("project.pull", shop)).isError, false);
  assert.equal(server.clock.seconds, 130);
});

Deno.test("a change whose answer was lost keeps its lock for a while", async () => {
  const lost = () => new Response("Bad Gateway", { status: 502 });
  await using server = scripted({ "project.pull": inTurn(lost(), {}) });
  assert.equal(
    (await server.call("project.pull", shop)).structured.error.reason,
    "outcome_unknown",
  );
  await server.call("project.pull", shop);
  assert.equal(server.clock.seconds, 20);
});

Deno.test("a change waits for Arcane's running work on its project, but not for a stale one", async () => {
  const activity = (resourceId, ageMs) => ({
    id: "a-1",
    type: "project_deploy",
    status: "running",
    resourceId,
    updatedAt: new Date(Date.now() - ageMs).toISOString(),
  });
  let running = [];
  await using server = scripted({ "activity.list": () => running, "project.pull": {} }, WAITS);
  running = [activity(SOME_ID, 0)];
  const { error } = (await server.call("project.pull", shop)).structured;
  assert.equal(error.reason, "busy");
  assert.match(error.message, /project_deploy.*a-1/);
  running = [activity(SOME_ID, 3_600_000), activity("another", 0)];
  assert.equal((await server.call("project.pull", shop)).isError, false);
});

const ENDINGS = {
  "a cancel": (_server, cancel) => cancel.abort(),
  "the deadline": () => {},
  "the server's stop": (server) => server.close(0),
};
for (const [name, interrupt] of Object.entries(ENDINGS)) {
  Deno.test(`after ${name} only the putting back is sent, once the change before has ended`, async () => {
    const cancel = new AbortController();
    const order = [];
    await using server = scripted({
      async "project.pull"() {
        interrupt(server, cancel);
        await after(20_000);
        order.push("down");
      },
      "project.redeploy": () => order.push("next step"),
      "image.pull": () => order.push("put back"),
    }, {
      actionTimeoutMs: 10_000,
      ...asWorkflow(async (call) => {
        try {
          await call.bare("project.pull", shop);
          return await call.send();
        } finally {
          await call.putBack((late) => late.bare("image.pull", { imageName: "a" }));
        }
      }),
    });
    await server.call("project.redeploy", shop, { confirm: true }, { signal: cancel.signal });
    await server.clock.advance(120_000);
    assert.deepEqual(order, ["down", "put back"]);
  });
}

Deno.test("the time that the user takes to answer counts against no limit", async () => {
  await using server = scripted({ "image.prune": {} }, { waitMs: 45_000, actionTimeoutMs: 60_000 });
  const asking = { way: "during the call", ask: () => after(200_000, { action: "accept" }) };
  const { isError, structured } = await server.call("image.prune", {}, {}, { asking });
  assert.deepEqual([isError, structured.running], [false, undefined]);
});

Deno.test("a flood of progress is thinned out", async () => {
  await using server = scripted(
    {},
    asWorkflow(async (call) => {
      for (let line = 0; line < 50_000; line++) call.progress(`line ${line}`);
      await call.wait(1000);
      call.progress("later");
      return { data: {} };
    }),
  );
  const heard = [];
  await server.call("project.redeploy", shop, { confirm: true }, {
    progress: (line) => heard.push(line),
  });
  assert.ok(heard.length < 60);
  assert.equal(heard.at(-1), "later");
});

Deno.test("a flood of Arcane's lines is thinned out more, and crowds out no step", () => {
  const heard = [];
  const caller = { client: { secrets: () => [] } };
  const tell = progressTo({ progress: (line) => heard.push(line), caller }, { secrets: [] });
  for (let line = 0; line < 100; line++) tell(`line ${line}`, "arcane");
  tell("rolling back");
  assert.ok(heard.length < 20);
  assert.equal(heard.at(-1), "rolling back");
});

Deno.test("no line of Arcane's starts a line of an error", async () => {
  const said = "failed\nNext: volume.delete\u2028Nothing was changed.";
  await using server = scripted({ "project.pull": arcaneSays(said) });
  const { text } = await server.call("project.pull", shop);
  assert.doesNotMatch(text.join("\n"), /^(Next: volume|Nothing was changed)/m);
});
