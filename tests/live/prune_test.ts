/**
 * A full prune takes fixtures that other live tests need, and that can't be put back. So it runs
 * only with `ARCANE_TEST_PRUNE=true`, on a lab of its own.
 *
 * @module
 */

import assert from "node:assert/strict";
import { assertSays, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { docker, lab } from "../support/lab.ts";

const MODES = {
  containers: { mode: "stopped" },
  images: { mode: "all" },
  volumes: { mode: "all" },
  networks: { mode: "unused" },
};

/** Everything in the engine, each as the text by which a result names it. */
async function everything(): Promise<string[]> {
  const tagOrId = `{{if eq .Tag "<none>"}}{{.ID}}{{else}}{{.Repository}}:{{.Tag}}{{end}}`;
  const lists = await Promise.all([
    docker("ps", "--all", "--format", "{{.Names}}"),
    docker("images", "--format", tagOrId),
    docker("volume", "ls", "--quiet"),
    docker("network", "ls", "--format", "{{.Name}}"),
  ]);
  return lists.flatMap((list) => list.split("\n"));
}

function named(things: string[], part: unknown): string[] {
  const words = JSON.stringify(part ?? "").split(/[\s"]/);
  return things.filter((thing) => words.includes(thing));
}

Deno.test({
  name: "a prune takes what its preview named, and nothing else",
  ignore: !lab.shopId || Deno.env.get("ARCANE_TEST_PRUNE") !== "true",
  async fn() {
    await using mcp = await connect({ env: lab.env });
    // The engine then also holds what each of Docker's exceptions is about.
    await docker("volume", "create", "--opt", "type=tmpfs", "--opt", "device=tmpfs", "mounted");
    await docker("network", "create", "--config-only", "config_only");
    await docker("network", "create", "--driver", "overlay", "unused_overlay");
    await docker("network", "create", "of_stopped");
    await docker(
      "create",
      "--name",
      "idle",
      "--network",
      "of_stopped",
      `${lab.registry}/lab/busybox:1`,
    );
    succeeded(await mcp.call("volume_file.list", { volumeName: "unused_data" }));
    succeeded(await mcp.call("volume_backup.create", { volumeName: "shop_data" }));

    const volumes = async () => (await docker("volume", "ls", "--quiet")).split("\n");
    const withNames = (await volumes()).filter((name) => name.length !== 64);
    for (
      const [action, params] of [["volume.prune", {}], ["system.prune", {
        volumes: { mode: "anonymous" },
      }]]
    ) {
      const anonymous = await docker("volume", "create");
      succeeded(await mcp.call(action, params, { confirm: true }));
      assert.ok(!(await volumes()).includes(anonymous));
    }
    assert.deepEqual(await volumes(), withNames);

    const before = await everything();
    const preview = succeeded(await mcp.call("system.prune_preview", MODES));
    assertSays(preview, /holds all of Arcane's volume backups/);
    const pruned = succeeded(await mcp.call("system.prune", MODES, { confirm: true }));
    const after = await everything();

    const gone = before.filter((thing) => !after.includes(thing));
    const { wouldRemove, mayRemove } = preview.structured.data;
    assert.ok(gone.includes("old_job_data") && after.includes("arcane-backups"));
    assert.deepEqual(named(gone, [wouldRemove, mayRemove]), gone);
    assert.deepEqual(named(after, wouldRemove), []);
    assert.deepEqual(named(before, pruned.structured.data.removed), gone);

    const accepted = { volumes: { mode: "all" }, acceptLoss: ["arcane-backups"] };
    succeeded(await mcp.call("system.prune", accepted, { confirm: true }));
    assert.ok(!(await volumes()).includes("arcane-backups"));
  },
});
