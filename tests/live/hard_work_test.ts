import assert from "node:assert/strict";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { endOf } from "./support/calls.ts";
import { inspect } from "./support/engine.ts";

const image = `${lab.registry}/lab/busybox:1`;

/** A project of one test's own, destroyed when the test ends. */
async function scratchProject(mcp, name, services) {
  const composeContent = JSON.stringify({ services });
  succeeded(await mcp.call("project.create", { name, composeContent }));
  const params = { projectId: name };
  return {
    params,
    containers: () => docker("ps", "--all", "--format", "{{.State}}", "--filter", `name=^${name}-`),
    async [Symbol.asyncDispose]() {
      succeeded(
        await mcp.call("project.destroy", { ...params, removeFiles: true }, { confirm: true }),
      );
      assert.equal(await this.containers(), "");
    },
  };
}

labTest("five deploys of one new project at once all succeed, and make one network", async () => {
  await using mcp = await connect({ env: { ...lab.env, ARCANE_MCP_WAIT: "0" } });
  await using project = await scratchProject(mcp, "crowd", { app: { image } });
  const request = {
    name: "arcane_execute_action",
    arguments: { action: "project.up", params: project.params },
  };
  const answers = await Promise.all(
    [1, 2, 3, 4, 5].map(() => mcp.client.callTool(request, { timeout: 300_000 })),
  );
  for (const { isError, content } of answers) assert.ok(!isError, content[0].text);
  assert.equal(await project.containers(), "running");
  assert.equal(
    await docker("network", "ls", "--format", "{{.Name}}", "--filter", "name=crowd"),
    "crowd_default",
  );
});

labTest("fifty calls at once all succeed", async () => {
  await using mcp = await connect({ env: lab.env });
  const actions = ["container.list", "volume.list", "image.list", "project.list", "network.list"];
  const calls = Array.from({ length: 50 }, (_, index) => mcp.call(actions[index % actions.length]));
  (await Promise.all(calls)).forEach(succeeded);
  succeeded(await mcp.call("app.health"));
});

for (
  const [name, command, check] of [["steady", "idle", succeeded], ["crashing", "flaky", failed]]
) {
  labTest(
    `a ${name} deploy that outlasts the wait answers running, then its true end`,
    async () => {
      await using mcp = await connect({ env: { ...lab.env, ARCANE_MCP_WAIT: "2s" } });
      await using project = await scratchProject(mcp, name, {
        first: { image, command: ["sleep", "4"] },
        app: {
          image,
          command: [command],
          depends_on: { first: { condition: "service_completed_successfully" } },
        },
      });
      const started = succeeded(await mcp.call("project.up", project.params));
      assert.equal(started.structured.running, true);
      const answer = await endOf(mcp, started);
      check(answer);
      assert.equal(/running/.test(await project.containers()), check === succeeded);
      if (check === failed) assertSays(answer, /FATAL/);
    },
  );
}

labTest("a slow stop whose route names no activity answers running, then its end", async () => {
  await using mcp = await connect({ env: { ...lab.env, ARCANE_MCP_WAIT: "2s" } });
  const finish = async (answer) => succeeded(await endOf(mcp, succeeded(answer)));
  // As the first process, `sleep` ignores the signal to stop and uses up the grace period.
  await using project = await scratchProject(mcp, "slow", {
    app: { image, entrypoint: ["sleep", "600"], stop_grace_period: "6s" },
  });
  await finish(await mcp.call("project.up", project.params));
  const startedAt = () => inspect("slow-app-1", ".State.StartedAt");

  for (
    const [action, params] of [
      ["project.restart", project.params],
      ["container.restart", { containerId: "slow-app-1" }],
    ]
  ) {
    const before = await startedAt();
    const answer = await mcp.call(action, params);
    assert.equal(answer.structured.running, true, answer.text);
    await finish(answer);
    assert.notEqual(await startedAt(), before);
  }
  const down = await mcp.call("project.down", project.params, { confirm: true });
  assert.equal(down.structured.running, true, down.text);
  await finish(down);
  assert.equal(await project.containers(), "");
});

labTest("a project can't be created under another's name", async () => {
  await using mcp = await connect({ env: lab.env });
  const composeContent = JSON.stringify({ services: { web: { image } } });
  assertSays(failed(await mcp.call("project.create", { name: "shop", composeContent })), /shop/);
  const { items } = succeeded(await mcp.call("project.list", { search: "shop" })).structured;
  assert.equal(items.length, 1);
});

labTest(
  "a backup is downloaded whole and never over another file, and an uploaded image runs",
  async () => {
    const folder = await Deno.makeTempDir();
    await using mcp = await connect({ env: { ...lab.env, ARCANE_MCP_FILES_DIR: folder } });
    const backup = succeeded(await mcp.call("volume_backup.create", { volumeName: "shop_data" }));
    const { backupId } = backup.structured.data;
    succeeded(await mcp.call("volume_backup.download", { backupId, file: "shop.tar.gz" }));
    assertSays(
      failed(await mcp.call("volume_backup.download", { backupId, file: "shop.tar.gz" })),
      /exists/,
    );
    const listing = await new Deno.Command("tar", { args: ["-tzf", `${folder}/shop.tar.gz`] })
      .output();
    assert.match(new TextDecoder().decode(listing.stdout), /uploads\/note\.txt/);
    succeeded(await mcp.call("volume_backup.delete", { backupId }, { confirm: true }));

    await docker("tag", image, "uploaded:1");
    await docker("save", "--output", `${folder}/image.tar`, "uploaded:1");
    await docker("rmi", "uploaded:1");
    succeeded(await mcp.call("image.upload", { file: "image.tar" }));
    assert.equal(await docker("run", "--rm", "uploaded:1", "echo", "it runs"), "it runs");
    await docker("rmi", "uploaded:1");
    await Deno.remove(folder, { recursive: true });
  },
);

labTest("a username and password work for calls and sockets, with one login", async () => {
  const env = { ARCANE_URL: lab.url, ARCANE_USERNAME: lab.username, ARCANE_PASSWORD: lab.password };
  await using mcp = await connect({ env });
  (await Promise.all(Array.from({ length: 20 }, () => mcp.call("container.counts")))).forEach(
    succeeded,
  );
  const logs = succeeded(await mcp.call("container.logs", { containerId: "flaky", tail: 2 }));
  assertSays(logs, /FATAL/);
  assertHides(logs, [lab.password]);
});

labTest("an action that this Arcane is too old for is refused", async () => {
  await using mcp = await connect({ env: lab.env });
  const answer = failed(
    await mcp.call("container.kill", { containerId: "sick" }, { confirm: true }),
  );
  assert.equal(answer.structured.error.reason, "older_arcane");
  assert.equal(await docker("inspect", "--format", "{{.State.Status}}", "sick"), "running");
});

labTest(
  "the least-privilege key of the security page diagnoses and restarts, and no more",
  async () => {
    const page = await Deno.readTextFile(new URL("../../docs/security.md", import.meta.url));
    const params = JSON.parse(/call api_key\.create '([^']+)'/.exec(page)[1]);
    await using admin = await connect({ env: lab.env });
    const { id, key } = succeeded(await admin.call("api_key.create", params)).structured.data;
    await using mcp = await connect({ env: { ...lab.env, ARCANE_API_KEY: key } });
    for (
      const [action, params] of [
        ["fleet.overview"],
        ["container.diagnose", { containerId: "flaky" }],
        ["project.logs", { projectId: "shop" }],
        ["container.restart", { containerId: "chatty" }],
      ]
    ) assert.doesNotMatch(succeeded(await mcp.call(action, params)).text, /Skipped/);
    for (
      const [action, params] of [["volume.delete", { volumeName: "unused_data" }], ["user.list"]]
    ) {
      assertSays(failed(await mcp.call(action, params, { confirm: true })), /role assignments/);
    }
    succeeded(await admin.call("api_key.delete", { id }, { confirm: true }));
  },
);
