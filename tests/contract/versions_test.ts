/**
 * The same actions on each version of Arcane, on mixed versions, and across an upgrade.
 *
 * @module
 */

import assert from "node:assert/strict";
import digestText from "../../api/operations.json" with { type: "text" };
import { operationsAt } from "../../api/digest.ts";
import { pause } from "../../base/waiting.ts";
import { createSample } from "../../sample/arcane.ts";
import { sampleConnector } from "../../sample/sample.ts";
import { findVolume } from "../../sample/volumes.ts";
import { SAMPLE_SECRETS, SAMPLE_VERSIONS, serveSample } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import { connect } from "../support/client.ts";
import { scriptedSample } from "../support/scripted.ts";

const CONFIRM = { confirm: true };

function refused(answer, arcane, reason, ...patterns) {
  assert.equal(failed(answer).structured.error.reason, reason, answer.text);
  assert.equal(answer.structured.changed, "no");
  assertSays(answer, ...patterns);
  assert.deepEqual(arcane.writes, []);
}

function ok(data, status = 200) {
  return Response.json({ success: true, data }, { status });
}

function lastWrite({ writes }) {
  const { method, path, query } = writes.at(-1);
  return `${method} ${path} ${new URLSearchParams(query)}`.trim();
}

testCases("a manager on 2.17 with an agent on 2.0", {
  async "refuses on the agent what only the manager has"(mcp, arcane) {
    const edge = { containerId: "edge-web", environmentId: "edge" };
    const answer = await mcp.call("container.kill", edge, CONFIRM);
    refused(answer, arcane, "older_arcane", /this one runs 2\.0\.0/);
    succeeded(await mcp.call("container.kill", { containerId: "chatty" }, CONFIRM));
  },
  async "refuses on the agent an argument that only the manager takes"(mcp, arcane) {
    const edge = { automatic: true, environmentId: "edge" };
    const answer = await mcp.call("updater.run", edge, CONFIRM);
    refused(answer, arcane, "older_arcane", /automatic .* needs Arcane 2\.17\.1/);
    succeeded(await mcp.call("updater.run", { automatic: true }, CONFIRM));
  },
  async "takes each one's own route"(mcp, arcane) {
    for (const [environmentId, route] of [["0", "workspace"], ["edge", "browse"]]) {
      await mcp.call("volume_file.list", { volumeName: "shop_data", environmentId });
      const { path } = arcane.requests.findLast(({ path }) => path.includes("/shop_data/"))!;
      assert.equal(path.split("/").at(-1), route);
    }
  },
}, { version: "2.17", agentVersion: "2.0" });

Deno.test("an upgrade to Arcane 3 is noticed without a restart", async () => {
  await using arcane = serveSample({ version: "2.17" });
  await using mcp = await connect({ env: arcane.env });
  succeeded(await mcp.call("container.list"));
  const upgraded = createSample({ version: "3.0" });
  arcane.override("* /*", (request) => upgraded.fetch(request));

  assertSays(failed(await mcp.call("container.list")), /from 2\.17\.3 to 3\.0\.1/, /Call again/);
  succeeded(await mcp.call("container.restart", { containerId: "chatty" }));
  assert.equal(lastWrite(arcane), "POST /agents/0/containers/chatty action=restart");
});

for (
  const [version, restart] of [
    ["2.8.1", "POST /environments/0/containers/chatty/restart"],
    ["3.0.1", "POST /agents/0/containers/chatty action=restart"],
  ]
) {
  Deno.test(`a build of ${version} with no number is known by the routes that it lists`, async () => {
    await using arcane = serveSample({ version });
    const routes = [...operationsAt(JSON.parse(digestText), version).keys()];
    const paths = Object.fromEntries(routes.map((route) => [route.split(" ")[1], {}]));
    arcane.override("GET /version", () => Response.json({ currentVersion: "next-1a2b3c" }));
    arcane.override("GET /openapi.json", () => Response.json({ info: { version: "dev" }, paths }));
    await using mcp = await connect({ env: arcane.env });

    succeeded(await mcp.call("container.restart", { containerId: "chatty" }));
    assert.deepEqual(arcane.requests.slice(0, 2).map(({ method, path }) => `${method} ${path}`), [
      "GET /version",
      "GET /openapi.json",
    ]);
    assert.equal(lastWrite(arcane), restart);
  });
}

Deno.test("a version that a firewall holds up is learnt from the document, once", async () => {
  const sample = sampleConnector("3.0");
  let asked = 0;
  await using server = scriptedSample({
    connect: sample.connect,
    async fetch(url, init) {
      if (url.pathname === "/api/version" && ++asked) await pause(15_000, init.signal);
      return await sample.fetch(url, init);
    },
  });
  for (let round = 0; round < 3; round++) {
    const { isError, text } = await server.call("container.stop", { containerId: "chatty" });
    assert.equal(isError, false, text[0]);
    await server.clock.advance(120_000);
  }
  assert.equal(asked, 1);
  assert.equal(server.writes()[0], "POST /api/agents/0/containers/chatty");
});

for (const version of SAMPLE_VERSIONS) {
  const shop = { projectId: "shop" };
  const says = async (call, ...patterns) => {
    const answer = succeeded(await call);
    assertSays(answer, ...patterns);
    assertHides(answer, SAMPLE_SECRETS);
    assert.doesNotMatch(answer.text, /skipped/i);
    return answer.structured.data;
  };
  testCases(`a project on Arcane ${version}`, {
    async "has its log's newest lines in a tail"(mcp, arcane) {
      const { containers } = arcane.world.engines[0];
      const logOf = (name) => containers.find(({ details }) => details.name === name)!.log;
      const lines = (text, length) =>
        Array.from({ length }, (_, at) => ({ level: "stdout", message: `${text} ${at}` }));
      logOf("shop-web-1").splice(0, Infinity, ...lines("web", 3));
      logOf("shop-db-1").splice(0, Infinity, ...lines("db", 3));
      const answer = succeeded(await mcp.call("project.logs", { ...shop, tail: 2 }));
      // On 2.0 a project's lines carry no time, so services can't be merged by it.
      assertSays(answer, /db 2/, ...version === "2.0" ? [] : [/web 2/]);
      assert.doesNotMatch(answer.text, /(web|db) 0/);
    },
    async "has no lines in an empty log"(mcp) {
      assert.deepEqual((await says(mcp.call("container.logs", { containerId: "sick" }))).lines, []);
    },
    async "is planned and diagnosed without a change"(mcp, arcane) {
      const { services } = await says(mcp.call("project.plan", shop));
      assert.deepEqual(services.map(({ service }) => service), ["db", "web"]);
      await says(mcp.call("project.diagnose", shop), /db/);
      const params = { ...shop, variables: { TZ: "CET" } };
      await says(mcp.call("change.preview", { action: "project.set_env", params }), /\+TZ=CET/);
      assert.deepEqual(arcane.writes, []);
    },
    async "has one piece of a file edited"(mcp) {
      const file = { ...shop, relativePath: ".env" };
      const edit = { ...file, oldText: "TZ=UTC", newText: "TZ=CET" };
      await says(mcp.call("project_file.edit", edit, CONFIRM));
      await says(mcp.call("project.compose", shop), /TZ=CET/);
    },
    async "gets a secret that is never shown"(mcp, arcane) {
      const answer = await mcp.call("project.set_env", { ...shop, generate: ["APP_SECRET"] });
      const { envContent } = arcane.world.engines[0].projects.find(({ name }) => name === "shop")!;
      assertHides(succeeded(answer), [/APP_SECRET=(.{16,})/.exec(envContent)![1]]);
    },
  }, { version });
}

testCases("Arcane 3", {
  async "refuses an action that is gone, and names what replaces it"(mcp, arcane) {
    const answer = await mcp.call("dashboard.get");
    refused(answer, arcane, "gone_from_arcane", /Use fleet\.overview instead/);
    assert.deepEqual(answer.structured.next, ["fleet.overview"]);
  },
  async "refuses an argument that is gone"(mcp, arcane) {
    const params = { environmentId: "edge", regenerateApiKey: true };
    const answer = await mcp.call("environment.update", params, CONFIRM);
    refused(answer, arcane, "gone_from_arcane", /no longer takes regenerateApiKey/);
  },
  async "takes the verb from the action, never from an argument"(mcp, arcane) {
    for (
      const params of [
        { containerId: "chatty", action: "kill" },
        { containerId: "chatty?action=kill" },
        { containerId: "chatty/redeploy" },
        { containerId: "compose" },
      ]
    ) failed(await mcp.call("container.start", params));
    assert.deepEqual(arcane.writes, []);

    await mcp.call("container.start", { containerId: "chatty&action=kill" });
    assert.deepEqual(arcane.writes.at(-1)?.query ?? { action: "start" }, { action: "start" });
    // With no files to read, the service's name is Arcane's to judge.
    arcane.override("GET /agents/0/projects/:id/*", () => Response.json({}, { status: 403 }));
    await mcp.call("project.restart", { projectId: "shop", services: ["web&action=down"] });
    assert.deepEqual(arcane.writes.at(-1)!.query, {
      services: "web&action=down",
      action: "restart",
    });
  },
  async "keeps the kind of each verb that shares a route"(mcp, arcane) {
    const chatty = { containerId: "chatty" };
    refused(await mcp.call("container.kill", chatty), arcane, "needs_confirmation");
    const pod = { podId: "p", action: "kill" };
    refused(await mcp.call("podman_pod.lifecycle", pod), arcane, "needs_confirmation");
    succeeded(await mcp.call("container.stop", chatty));
    assert.equal(lastWrite(arcane), "POST /agents/0/containers/chatty action=stop");
  },
  async "keeps a project's files unless asked"(mcp, arcane) {
    succeeded(await mcp.call("project.destroy", { projectId: "shop" }, CONFIRM));
    assert.deepEqual(arcane.writes[0].body, { removeFiles: false, removeVolumes: false });
  },
  async "is never said to have finished work that it only started"(mcp, arcane) {
    arcane.override("POST /agents/0/jobs/:job", () => ok({ runId: "r1" }, 202));
    arcane.override("POST /agents/0/system/upgrade", () => ok({ upToDate: false }, 202));
    // These name an activity that is already over, though the work is not.
    arcane.override("POST /agents/0/jobs/:job/runs/:run", () => ok({ activityId: "old" }));
    arcane.override("POST /agents/0/backups/:backup", () => ok({ activityId: "old" }));
    for (
      const [action, params] of [
        ["job.run", { jobId: "auto-heal" }],
        ["system.upgrade", {}],
        ["job_history.retry", { jobId: "auto-heal", runId: "r1" }],
        ["system_backup.restore", { id: "b1", recoveryKey: "fake-key" }],
      ] as const
    ) {
      const answer = succeeded(await mcp.call(action, params, CONFIRM));
      assertSays(answer, /only started/);
      assert.doesNotMatch(answer.text, /succeeded/);
      assert.equal(answer.structured.started, true);
    }
  },
  async "is followed to the end of a scan or a patch"(mcp, arcane) {
    const activity = { status: "failed", error: "no space left" };
    arcane.override("POST /agents/0/images/*", () => ok({ status: "pending", activityId: "a1" }));
    arcane.override("GET /agents/0/activities/a1", () => ok({ activity }));
    for (const action of ["vulnerability.scan", "image_patch.create"]) {
      assertSays(failed(await mcp.call(action, { imageId: "1a2b" })), /no space left/);
    }
  },
}, { version: "3.0" });

testCases("Arcane 2.8", {
  async "refuses an argument that it would ignore"(mcp, arcane) {
    for (
      const [action, params] of [
        ["container.list", { status: "exited" }],
        ["gitops_sync.list", { autoSync: false }],
        ["updater.run", { automatic: true }],
        ["gitops_sync.delete", { syncId: "s1", removeStack: true }],
        ["variable.create", { key: "A", value: "b", injectIntoContainers: false }],
      ] as const
    ) {
      const named = new RegExp(`${Object.keys(params).at(-1)} of ${action} needs Arcane`);
      refused(await mcp.call(action, params, CONFIRM), arcane, "older_arcane", named);
    }
    succeeded(await mcp.call("updater.run", { automatic: false, dryRun: true }));
  },
  async "refuses a field that it has dropped"(mcp, arcane) {
    const answer = await mcp.call("settings.update", { accentColor: "red" }, CONFIRM);
    refused(answer, arcane, "gone_from_arcane", /no longer takes accentColor/);
  },
  async "is said by search to lack the newer actions"(mcp) {
    succeeded(await mcp.call("container.list"));
    const search = (query) => mcp.tool("arcane_find_action", { query });
    assertSays(await search("podman_pod.list"), /not in this Arcane \(2\.8\.1\)/);
    assert.doesNotMatch((await search("container.list")).text, /not in this Arcane/);
  },
  async "is not taken to have listed every file, or an empty folder"(mcp, arcane) {
    const volume = { volumeName: "shop_data" };
    assertSays(failed(await mcp.call("volume_file.list", { ...volume, path: "no" })), /no folder/);
    arcane.override("GET /*/workspace", () => ok({ files: [], fileTreeTruncated: true }));
    assertSays(await mcp.call("volume_file.list", volume), /files may be missing/);
  },
}, { version: "2.8" });

Deno.test("an upload that Arcane 2.8 turns down says what it takes", async () => {
  const folder = await Deno.makeTempDir();
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => Deno.remove(folder, { recursive: true }));
  await Deno.writeFile(`${folder}/logo.png`, new Uint8Array([137, 0]));
  await using arcane = serveSample({ version: "2.8" });
  const detail = "file must contain valid UTF-8 text";
  arcane.override("PUT /*/workspace", () => Response.json({ detail }, { status: 400 }));
  await using mcp = await connect({ env: { ...arcane.env, ARCANE_MCP_FILES_DIR: folder } });
  const params = { volumeName: "shop_data", file: "logo.png" };
  const answer = failed(await mcp.call("volume_file.upload", params, CONFIRM));
  assertSays(answer, /must contain valid UTF-8/, /only a UTF-8 text file that the volume does not/);
});

for (const version of SAMPLE_VERSIONS) {
  testCases(`a volume's folder on Arcane ${version}`, {
    async "lists the same entries"(mcp, arcane) {
      const volume = findVolume(arcane.world.engines[0], "shop_data")!;
      volume.files = { "a.txt": "", "conf/b.txt": "", "conf/deep/c.txt": "" };
      const paths = async (path) =>
        succeeded(await mcp.call("volume_file.list", { volumeName: "shop_data", path }))
          .structured.items.map((item) => item.path);
      assert.deepEqual(await paths(undefined), ["/a.txt", "/conf"]);
      assert.deepEqual(await paths("/conf/"), ["/conf/b.txt", "/conf/deep"]);
    },
  }, { version });
}
