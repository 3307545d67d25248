import assert from "node:assert/strict";
import { hang, SAMPLE_SECRETS, sendFrames, serveSample } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import { connect } from "../support/client.ts";

const CONFIRM = { confirm: true };
const forbidden = () => Response.json({ detail: "permission denied" }, { status: 403 });

for (const version of ["2.0", "2.8", "2.17", "3.0"]) {
  Deno.test(`the everyday jobs take one call each on Arcane ${version}`, async (t) => {
    await using arcane = serveSample({ version });
    await using mcp = await connect({ env: arcane.env });
    const shop = { projectId: "shop" };
    const jobs: [string, unknown, ...RegExp[]][] = [
      ["container.diagnose", { containerId: "flaky" }, /restarting/, /FATAL/],
      ["container.diagnose", { containerId: "sick" }, /wget/, /Connection refused/],
      ["fleet.overview", {}, /offline/, /flaky/, /sick/, /api.*0\/1/],
      ["fleet.find", { text: "shop_data" }, /shop-db-1/],
      ["fleet.top", { by: "memory" }, /shop-db-1/, /edge-web/],
      ["fleet.logs", { since: "520w", environments: ["edge"] }, /of 1 running container/],
      ["fleet.timeline", { since: "520w" }, /changes since/],
      ["fleet.audit", {}, /no_restart_policy/],
      ["fleet.backups", {}, /shop_data/],
      ["project.redeploy", shop, /\w{12} → \w{12}/, /@sha256:[\da-f]{64} for web/],
      ["volume_backup.create", { volumeName: "shop_data" }, /backupId/, /\d B|KiB/, /shop-db-1/],
      ["system.prune_preview", {}, /old_job_data \(1 MiB\)/, /volume backups/],
      ["project.set_env", { ...shop, variables: { TZ: "CET" } }, /project\.up/],
      ["project.unset_env", { ...shop, names: ["TZ"] }, /removed/],
      ["project.edit_compose", { ...shop, oldText: "db:1", newText: "db:2" }, /Saved/],
      ["system.prune", { containers: { mode: "stopped" } }, /old-job/],
    ];
    for (const [action, params, ...says] of jobs) {
      await t.step(action, async () => {
        const answer = succeeded(await mcp.call(action, params, CONFIRM));
        assertSays(answer, ...says);
        assertHides(answer, SAMPLE_SECRETS);
        assert.doesNotMatch(answer.text, /skipped/i);
      });
    }

    await t.step("volume_backup.restore", async () => {
      const { volumes, backups } = arcane.world.engines[0];
      const volume = volumes.find(({ summary }) => summary.name === "shop_data")!;
      const whole = { ...volume.files };
      volume.files = { "orders.csv": "damaged", newer: "stays" };
      const params = { volumeName: "shop_data", backupId: backups[0].summary.id };
      succeeded(await mcp.call("volume_backup.restore", params, CONFIRM));
      const isSnapshot = ["2.17", "3.0"].includes(version);
      assert.deepEqual(volume.files, isSnapshot ? whole : { ...whole, newer: "stays" });
      assert.ok(isSnapshot || !arcane.writes.some(({ path }) => path.endsWith("/restore")));
    });

    await t.step("hidden containers count wherever Arcane has them", () => {
      const lists = arcane.requests.filter(({ path }) => path.endsWith("/containers"));
      const asked = new Set(lists.map(({ query }) => query.includeHidden));
      assert.deepEqual([...asked], [["2.17", "3.0"].includes(version) ? "true" : undefined]);
    });

    await t.step("project.up of a missing image", async () => {
      assertSays(
        failed(await mcp.call("project.up", { projectId: "broken" })),
        /broken\/missing:1/,
      );
    });
  });
}

Deno.test("a project's .env is safe from careless updates", async (t) => {
  await using arcane = serveSample();
  await using mcp = await connect({ env: arcane.env });
  const projectId = "shop";
  const envNow = () =>
    arcane.world.engines[0].projects.find(({ name }) => name === projectId)!.envContent;

  await t.step("a replacement that is masked, partial or empty is not sent", async () => {
    const masked = (await mcp.call("project.compose", { projectId })).structured.data.envContent;
    for (const envContent of [masked, "NEW=1", ""]) {
      const answer = failed(await mcp.call("project.update", { projectId, envContent }));
      assertSays(answer, /DB_PASSWORD/, /project\.set_env/);
    }
    const unapproved = { projectId, envContent: "", dropVariables: true };
    assertSays(failed(await mcp.call("project.update", unapproved)), /destructive/);
    assert.deepEqual(arcane.writes, []);
  });

  await t.step("edits at once all hold", async () => {
    const before = envNow();
    const names = ["A", "B", "C", "D", "E"];
    await Promise.all(
      names.map((name) => mcp.call("project.set_env", { projectId, variables: { [name]: "1" } })),
    );
    assert.deepEqual(
      envNow().replace(before, "").trim().split("\n").sort(),
      names.map((name) => `${name}=1`),
    );
  });
});

Deno.test("a log hides its subject's secrets before grep, and is readable without them", async (t) => {
  await using arcane = serveSample({ version: "2.0" });
  await using mcp = await connect({ env: arcane.env });
  const line = { seq: 1, level: "stdout", message: `using ${SAMPLE_SECRETS[0]}` };
  arcane.override(
    "GET /environments/0/ws/*",
    (request) => sendFrames(request, [JSON.stringify([line])]).response,
  );

  for (
    const [action, subject] of [
      ["container.logs", { containerId: "shop-db-1" }],
      ["project.logs", { projectId: "shop" }],
      ["container.diagnose", { containerId: "shop-db-1" }],
    ] as const
  ) {
    await t.step(
      action,
      async () => assertSays(await mcp.call(action, subject), /using \(hidden\)/),
    );
  }
  await t.step("grep", async () => {
    const answer = await mcp.call("container.logs", { containerId: "shop-db-1", grep: "fake-db" });
    assert.equal(answer.structured.data.matched, 0);
  });
  await t.step("a forbidden look-up", async () => {
    using _ = arcane.override("GET /environments/0/containers/:id", forbidden);
    const answer = succeeded(await mcp.call("container.logs", { containerId: "chatty", tail: 1 }));
    assertSays(answer, /using/, /could not be looked up/);
  });
});

Deno.test("a workflow names an excluded part, and is not offered without one that it needs", async () => {
  await using arcane = serveSample();
  const ARCANE_MCP_EXCLUDE_TOOLS = "container.logs,project.list,volume.get";
  await using mcp = await connect({ env: { ...arcane.env, ARCANE_MCP_EXCLUDE_TOOLS } });
  assertSays(
    succeeded(await mcp.call("container.diagnose", { containerId: "flaky" })),
    /Skipped container\.logs/,
  );
  assertSays(succeeded(await mcp.call("fleet.overview")), /skipped projects/);
  const backup = failed(await mcp.call("volume_backup.create", { volumeName: "shop_data" }));
  assert.equal(backup.structured.error.reason, "excluded");
});

Deno.test("an agent that hangs costs the overview one line", async () => {
  await using arcane = serveSample();
  await using mcp = await connect({ env: arcane.env });
  arcane.override(`* /environments/${arcane.idOf("edge")}/*`, () => hang());
  const { text, structured } = succeeded(await mcp.call("fleet.overview"));
  const said = structured.data.problems.filter(({ environment }) => environment === "edge");
  assert.match(said.map(({ problem }) => problem).join("\n"), /^unreachable: .* within 4\.5s\.$/);
  assert.match(text, /flaky/);
});

Deno.test("a prune's refusal leads to its preview", async () => {
  await using arcane = serveSample();
  await using mcp = await connect({ env: arcane.env });
  assertSays(
    failed(await mcp.call("system.prune", { images: { mode: "all" } })),
    /system\.prune_preview/,
  );
});

testCases("a change that Arcane would take for another thing's", {
  async "is refused when a new project has another's name"(mcp, arcane) {
    const services = "services:\n  a:\n    image: a\n";
    for (const [name, top] of [["shop", ""], ["Shop", ""], ["blog", "name: 'shop'\n"]]) {
      const answer = await mcp.call("project.create", { name, composeContent: top + services });
      assertSays(failed(answer), /would replace its containers/);
    }
    assert.deepEqual(arcane.writes, []);
    succeeded(
      await mcp.call("project.create", {
        name: "shop2",
        composeContent: `name: shop\${N}\n${services}`,
        envContent: "N=2\n",
      }),
    );
  },

  async "is refused when roles are set for an ID that is no user's"(mcp, arcane) {
    const missing = () =>
      Response.json({ title: "Not Found", detail: "User not found" }, { status: 404 });
    arcane.override("GET /users/bob", missing);
    const revoke = { userId: "bob", assignments: [] };
    assertSays(failed(await mcp.call("user.set_roles", revoke, { confirm: true })), /No user has/);
    assert.deepEqual(arcane.writes, []);
  },

  async "warns of a new variable that no service gets"(mcp) {
    const variables = { TZ: "Europe/Madrid", LOG_LEVEL: "debug" };
    const answer = await mcp.call("project.set_env", { projectId: "shop", variables });
    assertSays(succeeded(answer), /does not use LOG_LEVEL\./);
  },
});

Deno.test("a restore brings back more files than one page holds", async () => {
  await using arcane = serveSample();
  await using mcp = await connect({ env: arcane.env });
  const { volumes, backups } = arcane.world.engines[0];
  const volume = volumes.find(({ summary }) => summary.name === "shop_data");
  const paths = ["a", "b", "c"].flatMap((folder) =>
    Array.from({ length: 60 }, (_, index) => `${folder}/${index}.txt`)
  );
  volume.files = Object.fromEntries(paths.map((path) => [path, path]));
  succeeded(await mcp.call("volume_backup.create", { volumeName: "shop_data" }));
  volume.files = {};
  const params = { volumeName: "shop_data", backupId: backups[0].summary.id };
  succeeded(await mcp.call("volume_backup.restore", params, CONFIRM));
  assert.deepEqual(Object.keys(volume.files), paths);
});
