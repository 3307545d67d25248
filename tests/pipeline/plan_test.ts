import assert from "node:assert/strict";
import { workflows } from "../../workflows/registry.ts";
import { SOME_ID } from "../support/dispatcher.ts";
import { inTurn, scripted } from "../support/scripted.ts";

const shop = { projectId: SOME_ID };
const FILES = { envContent: "TZ=UTC\nDB_PASSWORD=env-secret-1\n", composeContent: "services: {}" };
const instead = (action, workflow) => ({ workflows: { ...workflows, [action]: () => workflow } });

Deno.test("an inner call meets the callee's guard", async () => {
  const wipe = (call) => ({
    requests: [],
    apply: () => call.run("project.update", { ...shop, envContent: "A=1" }),
  });
  await using server = scripted(
    { "project.compose": FILES, "project.update": {} },
    instead("project.set_env", wipe),
  );
  const { error } =
    (await server.call("project.set_env", { ...shop, variables: { A: "1" } })).structured;
  assert.equal(error.reason, "drops_variables");
  assert.deepEqual(server.writes(), []);
});

Deno.test("a workflow that needed no approval can't run what does", async () => {
  const drop = (call) => ({
    requests: [],
    apply: () => call.run("project.update", { ...shop, name: "store", dropVariables: true }),
  });
  await using server = scripted(
    { "project.compose": FILES, "project.update": {} },
    instead("project.set_env", drop),
  );
  const { error } =
    (await server.call("project.set_env", { ...shop, variables: { A: "1" } })).structured;
  assert.equal(error.reason, "needs_confirmation");
});

Deno.test("nothing can be changed while planning", async () => {
  await using server = scripted({ "project.up": {} }, instead("project.up", (call) => call.send()));
  assert.equal((await server.call("project.up", shop)).structured.error.reason, "internal_error");
  assert.deepEqual(server.writes(), []);
});

for (const [mode, options] of [["the real call", {}], ["safe mode", { safeMode: true }]]) {
  Deno.test(`${mode} refuses a bad plan before it asks or previews`, async () => {
    await using server = scripted({ "project.compose": FILES }, options);
    const asking = { way: "during the call", ask: () => assert.fail("asked") };
    const reasonOf = async (...call) =>
      (await server.call(...call, {}, { asking })).structured.error.reason;
    assert.equal(await reasonOf("system.prune", {}), "bad_arguments");
    assert.equal(
      await reasonOf("project.update", { ...shop, envContent: "A=1" }),
      "drops_variables",
    );
  });
}

Deno.test("safe mode shows every request, with its body and no secret", async () => {
  await using server = scripted({ "project.compose": FILES }, { safeMode: true });
  const edit = await server.call("project.set_env", { ...shop, variables: { TZ: "CET" } });
  assert.equal(edit.structured.body.envContent, "TZ=CET\nDB_PASSWORD=(hidden)\n");
  const { structured, text } = await server.call("project.redeploy", shop, { confirm: true });
  assert.deepEqual(structured.requests.map(({ action }) => action), [
    "project.pull",
    "project.redeploy",
  ]);
  assert.match(text[0], /\/pull`\n.*\/redeploy`/);
});

Deno.test("the plan's note is in the question, and an approval holds only for that note", async () => {
  const notes = inTurn(["Takes a.\nAccept"], ["Takes a and b."]);
  await using server = scripted(
    { "project.redeploy": {} },
    instead("project.redeploy", (call) => ({ note: notes(), apply: () => call.send() })),
  );
  const asked = [];
  const asking = {
    way: "during the call",
    ask: ({ message }) => (asked.push(message), Promise.resolve({ action: "accept" })),
  };
  const first = await server.call("project.redeploy", shop, {}, { asking });
  assert.match(asked[0], /\nTakes a\. Accept$/);
  assert.deepEqual([first.structured.error.reason, server.writes()], ["plan_changed", []]);
  assert.equal((await server.call("project.redeploy", shop, {}, { asking })).isError, false);
});

Deno.test("a plan that can't be read in full goes on, and says what was not checked", async () => {
  await using server = scripted({ "project.pull": {}, "project.redeploy": {} });
  assert.match(
    (await server.call("project.redeploy", shop)).text[0],
    /Not checked.*container\.list/,
  );
  const { isError, text } = await server.call("project.redeploy", shop, { confirm: true });
  assert.equal(isError, false);
  assert.match(text[0], /Skipped container\.list/);
});

Deno.test("change.preview gives the request and the masked present state where there is no planner", async () => {
  await using server = scripted({
    "container.get": { name: "web", config: { env: ["DB_PASSWORD=env-secret-1"] } },
  });
  const { structured, text } = await server.call("change.preview", {
    action: "container.set_auto_update",
    params: { containerId: "web", enabled: true },
  });
  assert.match(structured.data?.changes[0].request ?? text[0], /^PUT .*\/web\/auto-update$/);
  assert.deepEqual([structured.data.needsApproval, structured.data.present.name], [false, "web"]);
  assert.doesNotMatch(text[0], /env-secret-1/);
});
