import assert from "node:assert/strict";
import { SAMPLE_KEY } from "../../sample/sample.ts";
import { arcaneSays, runScripted, scripted } from "../support/scripted.ts";

const ID = "11111111-2222-4333-8444-555555555555";
const WEBHOOK = { name: "w", targetType: "project", targetId: ID };

for (
  const [action, params, asks] of [
    ["user.update", { userId: ID, password: "a-new-password" }, true],
    ["user.update", { userId: ID, username: "other" }, true],
    ["user.update", { userId: ID, displayName: "Admin" }, false],
    ["api_key.update", { id: ID, expiresAt: "2099-01-01T00:00:00Z" }, true],
    ["api_key.update", { id: ID, permissions: [{ permission: "users:list" }] }, true],
    ["api_key.update", { id: ID, description: "For cron" }, false],
    ["role.update", { id: ID, name: "ops", permissions: ["users:list"] }, true],
    ["registry.update", { id: ID, token: "t" }, true],
    ["registry.update", { id: ID, url: "registry.example" }, true],
    ["registry.update", { id: ID, description: "Main" }, false],
    ["git_repository.update", { id: ID, sshKey: "k" }, true],
    ["template.set_default", { composeContent: "services: {}", envContent: "A=1" }, true],
    ["account.change_password", { newPassword: "a-new-password" }, true],
    ["webhook.create", { ...WEBHOOK, actionType: "down" }, true],
    ["webhook.create", { ...WEBHOOK, actionType: "redeploy" }, true],
    ["webhook.create", { ...WEBHOOK, actionType: "update" }, true],
    ["webhook.create", { ...WEBHOOK, actionType: "restart" }, false],
  ]
) {
  Deno.test(`${action} ${JSON.stringify(params)} ${asks ? "asks" : "does not ask"}`, async () => {
    await using server = scripted({ [action]: {} });
    const { error } = (await server.call(action, params)).structured;
    assert.equal(error?.reason, asks ? "needs_confirmation" : undefined, error?.message);
  });
}

const key = (keyPrefix) => ({ "api_key.get": { id: ID, name: "assistant", keyPrefix } });
const OWN = key(SAMPLE_KEY.slice(0, 8));
for (
  const [name, action, params, script, lost] of [
    ["its own key", "api_key.delete", { id: ID }, OWN, "assistant"],
    ["another key", "api_key.delete", { id: ID }, key("arc_other")],
    [
      "its own key, into the past",
      "api_key.update",
      { id: ID, expiresAt: "2001-01-01T00:00:00Z" },
      OWN,
      "assistant",
    ],
    [
      "its own user",
      "user.delete",
      { userId: ID },
      { "account.get": { id: ID, username: "bot" } },
      "bot",
    ],
    ["another user", "user.delete", { userId: ID }, {
      "account.get": { id: "1", username: "bot" },
    }],
  ]
) {
  Deno.test(`${action} of ${name} is ${lost ? "a" : "no"} loss`, async () => {
    const { failure } = await runScripted(action, params, { [action]: {}, ...script });
    assert.equal(failure?.losses[0].name, lost);
  });
}

Deno.test("a role's question names what it loses, and its description stays", async () => {
  const role = { name: "ops", description: "On call", permissions: ["a:x", "b:y"] };
  await using server = scripted({ "role.get": role, "role.update": {} });
  const params = { id: ID, name: "ops", permissions: ["a:x"] };
  assert.match((await server.call("role.update", params)).structured.error.message, /loses b:y/);
  await server.call("role.update", params, { confirm: true });
  assert.equal(server.calls.at(-1).args.description, "On call");
});

Deno.test("an agent that refuses a new token makes the update a failure", async () => {
  const { failure } = await runScripted("environment.update", {
    environmentId: ID,
    accessToken: "t",
  }, {
    "environment.update": { status: "online" },
    "system.info": arcaneSays("invalid agent token", 401),
  });
  assert.deepEqual([failure.reason, failure.changed], ["environment_unreachable", "partly"]);
});

Deno.test("a template's update asks only when it overwrites a hidden value", async () => {
  await using server = scripted({
    "template.content": { content: "services: {}", envContent: "DB_PASSWORD=s3cr3t-s3cr3t" },
    "template.update": {},
  });
  const update = (more) =>
    server.call("template.update", {
      id: ID,
      name: "t",
      description: "d",
      content: "a: b",
      ...more,
    });
  assert.equal((await update({})).isError, false);
  assert.match(
    (await update({ envContent: "DB_PASSWORD=other" })).text[0],
    /hidden values in: DB_PASSWORD/,
  );
});
