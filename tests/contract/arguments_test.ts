/**
 * Arguments as clients really send them: stripped, turned into text, or padded with nulls.
 *
 * @module
 */

import assert from "node:assert/strict";
import { findVolume } from "../../sample/volumes.ts";
import type { ServedSample } from "../support/arcane.ts";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { type Case, testCases } from "../support/cases.ts";

const hasVolume = (arcane: ServedSample, name: string) =>
  !!findVolume(arcane.world.engines[0], name);

testCases("a client that strips arguments", {
  async "is told that params takes any key"(mcp) {
    const { tools } = await mcp.client.listTools();
    for (const name of ["arcane_read_action", "arcane_execute_action"]) {
      const { properties } = tools.find((tool) => tool.name === name)!.inputSchema;
      const params = properties!.params as Record<string, unknown>;
      assert.equal(params.type, "object");
      assert.ok(params.additionalProperties);
    }
  },
  async "is told what is missing, a valid call and the other surface"(mcp, arcane) {
    for (const params of [{}, undefined, null, "", "{}"]) {
      const answer = failed(await mcp.call("container.get", params));
      assertSays(answer, /containerId/, /params/, /individual/);
      assert.equal(answer.structured.error.reason, "invalid_args");
    }
    assert.ok(!arcane.requests.some(({ path }) => path.includes("/containers")));
  },
  async "is told of every missing argument at once"(mcp) {
    const answer = failed(await mcp.call("volume_backup.restore_files", {}));
    assertSays(answer, /volumeName/, /backupId/);
  },
  async "is given the nearest name to a wrong one"(mcp, arcane) {
    assertSays(
      failed(await mcp.call("container.restart", { container_id: "chatty" })),
      /containerId/,
    );
    assert.deepEqual(arcane.writes, []);
  },
});

const onEverySurface: Record<string, Case> = {
  async "a number sent as text is a number"(mcp) {
    const { structured } = succeeded(await mcp.call("container.list", { limit: "2", start: "1" }));
    assert.deepEqual([structured.items.length, structured.nextStart], [2, 3]);
  },
  async "text that is no number is refused by name"(mcp) {
    for (const limit of ["many", "2x", "1.5"]) {
      assertSays(failed(await mcp.call("container.list", { limit })), /limit/);
    }
  },
  async "an object, a list and a nested value sent as text are decoded"(mcp, arcane) {
    succeeded(await mcp.call("volume.create", { name: "a", labels: '{"team":"web"}' }));
    const imageRefs = ["registry.example/shop/web:latest"];
    succeeded(await mcp.call("image_update.check_batch", { imageRefs: JSON.stringify(imageRefs) }));
    succeeded(
      await mcp.call("container.create", {
        name: "b",
        image: "c",
        hostConfig: { privileged: "false" },
      }),
    );
    assert.deepEqual(arcane.writes.map(({ body }) => body), [
      { name: "a", labels: { team: "web" } },
      { imageRefs },
      { name: "b", image: "c", hostConfig: { privileged: false } },
    ]);
  },
  async "fields sent as text is a list"(mcp) {
    const { structured } = succeeded(await mcp.call("volume.list", {}, { fields: '["driver"]' }));
    assert.equal(structured.items[0].driver, "local");
    assert.equal(structured.items[0].inUse, undefined);
  },
  async "text that is meant to be text is never decoded"(mcp, arcane) {
    const labels = { a: "true", b: "20", c: "null", d: '["x"]', e: '{"y":1}' };
    succeeded(await mcp.call("volume.create", { name: "2024", labels }));
    assert.deepEqual(arcane.writes[0].body, { name: "2024", labels });
  },
  async "a numeric environmentId is that environment"(mcp) {
    assertSays(succeeded(await mcp.call("container.list", { environmentId: 0 })), /chatty/);
  },

  async "nothing but true confirms"(mcp, arcane) {
    for (const confirm of [false, "false", "no", "maybe", "", 0, 1, null, {}]) {
      failed(await mcp.call("volume.delete", { volumeName: "unused_data" }, { confirm }));
    }
    assert.deepEqual(arcane.writes, []);
    succeeded(await mcp.call("volume.delete", { volumeName: "unused_data" }, { confirm: "true" }));
    assert.ok(!hasVolume(arcane, "unused_data"));
  },
  async 'an option of "false" needs no approval, and is sent as false'(mcp, arcane) {
    succeeded(await mcp.call("project.up", { projectId: "shop", recreateVolumes: "false" }));
    assert.deepEqual(arcane.writes.map(({ body }) => body), [{ recreateVolumes: false }]);
  },
  async "an option that destroys needs approval, however it is spelt"(mcp, arcane) {
    const calls = [
      ["project.up", { projectId: "shop", recreateVolumes: "true" }],
      ["updater.run", { dryRun: "false" }],
      ["updater.run", { dryRun: null }],
    ] as const;
    for (const [action, params] of calls) {
      assert.equal((await mcp.call(action, params)).structured.error.reason, "needs_confirmation");
    }
    assert.deepEqual(arcane.writes, []);
  },
  async "text that is neither true nor false is refused, even when approved"(mcp, arcane) {
    for (const dryRun of ["maybe", "truthy", 2]) {
      assertSays(failed(await mcp.call("updater.run", { dryRun }, { confirm: true })), /dryRun/);
    }
    assert.deepEqual(arcane.writes, []);
  },

  async "a null is absent from the query, the path and the body"(mcp, arcane) {
    const nulls = { search: null, limit: null, environmentId: null };
    assertSays(succeeded(await mcp.call("project.list", nulls, { fields: null })), /shop/);
    succeeded(await mcp.call("volume.create", { name: "a", driver: null, labels: null }));
    succeeded(
      await mcp.call("container.create", {
        name: "b",
        image: "c",
        hostConfig: { privileged: null },
      }),
    );
    assert.doesNotMatch(JSON.stringify(arcane.requests), /null|"search"/);
  },
  async "a null for a required argument is a missing one"(mcp, arcane) {
    assertSays(failed(await mcp.call("container.restart", { containerId: null })), /containerId/);
    assert.deepEqual(arcane.writes, []);
  },
};

const withParams: Record<string, Case> = {
  async "params sent as text is an object"(mcp) {
    assertSays(succeeded(await mcp.call("container.get", '{"containerId":"sick"}')), /unhealthy/);
  },
  async "params that is no object is refused"(mcp) {
    for (const params of ['{"containerId":', "sick", '["sick"]', ["sick"], 7]) {
      assertSays(failed(await mcp.call("container.get", params)), /params/);
    }
  },
  async "confirm inside params approves nothing"(mcp, arcane) {
    failed(await mcp.call("volume.delete", { volumeName: "unused_data", confirm: true }));
    assert.deepEqual(arcane.writes, []);
  },
};

for (const surface of ["dynamic", "meta", "individual"]) {
  const cases = { ...onEverySurface, ...surface !== "individual" && withParams };
  const options = { version: "2.17", env: { ARCANE_MCP_SURFACE: surface } };
  testCases(`arguments on the ${surface} surface`, cases, options);
}
