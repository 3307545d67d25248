/** The changes that lock someone out, or that overwrite a stored secret. @module */

import assert from "node:assert/strict";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { lab, labTest } from "../support/lab.ts";
import { lossesOf, scene } from "./support/scene.ts";
import { YES } from "./support/calls.ts";

labTest("nobody is locked out without approval", async () => {
  await using s = await scene();
  const create = async (action, params) => succeeded(await s.call(action, params)).structured.data;
  const name = s.name("one");
  const permissions = [{ permission: "containers:list" }];
  const user = await create("user.create", {
    username: name,
    password: `A1!${crypto.randomUUID()}`,
  });
  const role = await create("role.create", { name, permissions: ["containers:list"] });
  const key = await create("api_key.create", { name, permissions });
  const registry = await create("registry.create", {
    url: lab.registry,
    username: name,
    token: "first-token",
  });
  const lists = ["user.list", "role.list", "registry.list", "template.get_default", "webhook.list"];
  const stored = () => Promise.all(lists.map(async (action) => (await s.call(action)).text));
  try {
    succeeded(
      await s.call("user.set_roles", { userId: user.id, assignments: [{ roleId: role.id }] }, YES),
    );
    const before = await stored();
    for (
      const [action, params] of [
        ["user.update", { userId: user.id, password: "Another-password-1!" }],
        ["user.update", { userId: user.id, username: s.name("two") }],
        ["api_key.update", { id: key.id, expiresAt: "2020-01-01T00:00:00Z" }],
        ["api_key.update", { id: key.id, permissions: [{ permission: "images:list" }] }],
        ["role.update", { id: role.id, name, permissions: ["images:list"] }],
        ["registry.update", { id: registry.id, token: "second-token" }],
        ["template.set_default", { composeContent: "services: {}", envContent: "A=1" }],
        ...["down", "redeploy", "update"].map((actionType) => [
          "webhook.create",
          { name, actionType, targetType: "project", targetId: lab.shopId },
        ]),
      ]
    ) {
      const { structured, text } = await s.call(action, params);
      assert.equal(structured.error?.reason, "needs_confirmation", text);
    }
    assert.deepEqual(await stored(), before);
    const response = await fetch(`${lab.url}/api/environments/0/containers`, {
      headers: { "X-API-Key": key.key },
    });
    assert.equal(response.status, 200, await response.text());
    assertSays(await s.call("role.delete", { id: role.id }), /users: 1/);
  } finally {
    await s.call("user.delete", { userId: user.id }, YES);
    for (const [kind, { id }] of Object.entries({ role, api_key: key, registry })) {
      await s.call(`${kind}.delete`, { id }, YES);
    }
  }
});

labTest("a global secret that a new list leaves out is a loss", async () => {
  await using s = await scene();
  const set = (variables) => s.call("template.set_variables", { variables }, YES);
  const zone = { key: "ZONE", value: "UTC" };
  succeeded(await set([zone, { key: "MAIL_PASSWORD", value: "sunshine-4711" }]));
  assert.deepEqual(lossesOf(await set([zone])), ["MAIL_PASSWORD"]);
  assertSays(await s.call("template.get_variables"), /MAIL_PASSWORD/);
  succeeded(await set([]));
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
