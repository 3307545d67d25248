/** History, undo and upgrades through the real process, on each version of Arcane. @module */

import assert from "node:assert/strict";
import { publish } from "../../sample/world.ts";
import { SAMPLE_SECRETS, SAMPLE_VERSIONS, serveSample } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { connect, runCommand } from "../support/client.ts";

const CONFIRM = { confirm: true };
const SHOP = { projectId: "shop" };
const [WEB, DB] = ["web:latest", "db:1"].map((name) => `registry.example/shop/${name}`);
const BRIEFLY = { watchSeconds: 0 };

function shopOf({ world }, environmentId = "0") {
  const engine = world.engines[environmentId];
  const project = engine.projects.find(({ name }) => name === "shop");
  return {
    engine,
    files: () => [project.composeContent, project.envContent],
    imageOf: (service) =>
      engine.containers.find(({ details }) => details.name === `shop-${service}-1`).summary.imageId,
  };
}

for (const version of SAMPLE_VERSIONS) {
  Deno.test(`history and upgrades on Arcane ${version}`, async (t) => {
    await using arcane = serveSample({ version });
    await using mcp = await connect({ env: arcane.env });
    const shop = shopOf(arcane);
    const [first, oldWeb] = [shop.files(), shop.imageOf("web")];

    await t.step("an edit is listed without its secrets, and undone once approved", async () => {
      const variables = { TZ: "CET", DB_PASSWORD: "another-pass-2" };
      succeeded(await mcp.call("project.set_env", { ...SHOP, variables }));
      const history = succeeded(await mcp.call("project.history", SHOP));
      assertSays(history, /\+TZ=CET/);
      assertHides(history, [...SAMPLE_SECRETS, variables.DB_PASSWORD]);
      const asked = failed(await mcp.call("project.undo", SHOP));
      assert.equal(asked.structured.error.reason, "needs_confirmation");
      succeeded(await mcp.call("project.undo", SHOP, CONFIRM));
      assert.deepEqual(shop.files(), first);
    });

    await t.step("a check finds the release, and a plain list remembers it", async () => {
      publish(shop.engine, WEB, { version: "3", crash: "FATAL no schema" });
      for (const action of ["fleet.check_updates", "fleet.updates"]) {
        const { updates } = succeeded(await mcp.call(action)).structured.data;
        assert.deepEqual(updates.map(({ image }) => image), [WEB]);
      }
    });

    await t.step("a scheduled run rolls it back, and exits with 1", async () => {
      const args = ["call", "fleet.upgrade", JSON.stringify(BRIEFLY), "--confirm"];
      const { code, stdout, stderr } = await runCommand(args, arcane.env);
      assert.equal(code, 1);
      assert.match(stderr, /shop: rolling back/);
      assert.match(stdout, /rolled_back[^]*FATAL no schema/);
      assert.equal(shop.imageOf("web"), oldWeb);
    });

    await t.step("its fix is taken, after a backup, and the pin is lifted", async () => {
      for (const image of [WEB, DB]) publish(shop.engine, image, { version: "4" });
      const answer = await mcp.call("project.upgrade", { ...SHOP, ...BRIEFLY }, CONFIRM);
      const [{ outcome, backups }] = succeeded(answer).structured.data.projects;
      assert.deepEqual([outcome, backups[0].volume], ["upgraded", "shop_data"]);
      assert.equal(shop.imageOf("web"), shop.engine.registry[WEB].summary.id);
      assert.deepEqual(shop.files(), first);
    });

    await t.step("the history is forgotten", async () => {
      const { data } = succeeded(await mcp.call("project.clear_history", SHOP, CONFIRM)).structured;
      assert.equal(data.forgotten, 4);
      const answer = failed(await mcp.call("project.undo", SHOP, CONFIRM));
      assert.equal(answer.structured.error.reason, "not_undoable");
    });
  });
}

for (const [version, agentVersion] of [["2.17", "2.0"], ["2.0", "2.0"], ["3.0", "3.0"]]) {
  Deno.test(`an edit on an agent on ${agentVersion} under ${version} is undone`, async () => {
    await using arcane = serveSample({ version, agentVersion });
    await using mcp = await connect({ env: arcane.env });
    const composeContent = "services:\n  web:\n    image: app:1\n";
    const create = { name: "shop", composeContent, envContent: "TZ=UTC\n", environmentId: "edge" };
    succeeded(await mcp.call("project.create", create));
    const [shop, args] = [shopOf(arcane, arcane.idOf("edge")), { ...SHOP, environmentId: "edge" }];
    succeeded(await mcp.call("project.set_env", { ...args, variables: { TZ: "CET" } }));
    succeeded(await mcp.call("project.undo", args, CONFIRM));
    assert.deepEqual(shop.files(), [composeContent, "TZ=UTC\n"]);
  });
}
