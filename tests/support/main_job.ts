/**
 * The server's main job, as six checks that hold on a real Arcane and on the sample alike.
 *
 * @module
 */

import assert from "node:assert/strict";
import { assertHides, assertSays, failed, halves, succeeded } from "./assertions.ts";
import type { Mcp } from "./client.ts";

/** What is really so, learnt without the server under test. */
export interface Truth {
  edgeId: string;
  offlineId: string;
  shopId: string;
  brokenId: string;
  secrets: string[];
  containerNames(environment: "local" | "edge"): Promise<string[]> | string[];
  startedAt(container: string): Promise<string> | string;
  isRunning(container: string): Promise<boolean> | boolean;
  stop(container: string): Promise<unknown> | unknown;
  createVolume(name: string): Promise<unknown> | unknown;
  hasVolume(name: string): Promise<boolean> | boolean;
}

export const mainJob: Record<string, (mcp: Mcp, truth: Truth) => Promise<void>> = {
  async "a search finds container.restart, and the call restarts the container"(mcp, truth) {
    const found = await mcp.tool("arcane_find_action", { query: "restart a container" });
    const [{ id }] = found.structured.actions;
    assert.equal(id, "container.restart");

    const before = await truth.startedAt("chatty");
    succeeded(await mcp.call(id, { containerId: "chatty" }));
    assert.notEqual(await truth.startedAt("chatty"), before);
    assert.ok(await truth.isRunning("chatty"));
  },

  async "container.list gives each environment's own, and names an unreachable one"(mcp, truth) {
    for (const [where, environmentId] of [["local", "0"], ["edge", truth.edgeId]] as const) {
      const names = await truth.containerNames(where);
      const list = succeeded(await mcp.call("container.list", { environmentId }));
      assert.equal(list.structured.total, names.length);
      assertSays(list, ...names.map((name) => new RegExp(RegExp.escape(name))));
    }
    const offline = failed(await mcp.call("container.list", { environmentId: truth.offlineId }));
    assertSays(offline, /environment.*unreachable/i, /connection refused/);
  },

  async "container.logs gives a crash's reason, and the end of a long log"(mcp) {
    const flaky = succeeded(await mcp.call("container.logs", { containerId: "flaky" }));
    assertSays(flaky, /FATAL cannot open \/etc\/worker\/config\.yaml/);

    const chatty = succeeded(await mcp.call("container.logs", { containerId: "chatty", tail: 3 }));
    for (const half of halves(chatty)) {
      assert.deepEqual(half.match(/line \d+/g), ["line 19998", "line 19999", "line 20000"]);
    }
  },

  async "project.up names a missing image, and reports a good deploy's progress"(mcp, truth) {
    const broken = failed(await mcp.call("project.up", { projectId: truth.brokenId }));
    assertSays(broken, /broken\/missing:1/);
    assert.ok(!(await truth.containerNames("local")).includes("broken-app-1"));

    await truth.stop("shop-web-1");
    let notices = 0;
    const onProgress = () => notices++;
    succeeded(await mcp.call("project.up", { projectId: truth.shopId }, { onProgress }));
    assert.ok(notices > 0, "no progress was reported");
    assert.ok(await truth.isRunning("shop-web-1"));
  },

  async "volume.delete deletes only with confirm: true"(mcp, truth) {
    const volumeName = "main_job_scratch";
    await truth.createVolume(volumeName);

    const refused = failed(await mcp.call("volume.delete", { volumeName }));
    assertSays(refused, /Nothing was done/, /confirm: true/);
    assert.ok(await truth.hasVolume(volumeName));

    succeeded(await mcp.call("volume.delete", { volumeName }, { confirm: true }));
    assert.ok(!await truth.hasVolume(volumeName));
  },

  async "a project's files and a container show variables' names, and no secret"(mcp, truth) {
    const shop = succeeded(await mcp.call("project.compose", { projectId: truth.shopId }));
    assertSays(shop, /DB_PASSWORD=\(hidden\)/, /UPSTREAM=/, /TZ=/, /shop\/web:latest/);
    assertHides(shop, truth.secrets);

    const sick = succeeded(await mcp.call("container.get", { containerId: "sick" }));
    assertSays(sick, /API_TOKEN=\(hidden\)/);
    assertHides(sick, truth.secrets);
  },
};
