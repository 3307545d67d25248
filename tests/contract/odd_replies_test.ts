import assert from "node:assert/strict";
import { allActions } from "../../catalog/catalog.ts";
import { progressStream, SAMPLE_SECRETS } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import { validArguments } from "../support/dispatcher.ts";

const ok = (data) => () => Response.json({ success: true, data });
const shop = { projectId: "shop" };
const [password, , token] = SAMPLE_SECRETS;

const MODES = { containers: { mode: "stopped" }, volumes: { mode: "anonymous" } };
const ARGUMENTS = {
  "project.set_env": { variables: { A: "1" } },
  "project.update": { envContent: "A=1" },
  "system.prune": MODES,
  "system.prune_preview": MODES,
};

testCases("a reply of an unusual form", {
  async "makes no workflow fail by a fault of its own"(mcp, arcane) {
    for (const data of [null, "text", {}, [{}], [null]]) {
      using _ = arcane.override("* /environments*", ok(data));
      await Promise.all(
        allActions().filter(({ workflow }) => workflow).map(async (action) => {
          const params = { ...validArguments(action), ...ARGUMENTS[action.id] };
          const { structured } = await mcp.call(action.id, params, { confirm: true });
          const place = `${action.id} on ${JSON.stringify(data)}`;
          assert.notEqual(structured.error?.reason, "internal_error", place);
        }),
      );
    }
  },
}, { env: { ARCANE_MCP_MAX_REQUESTS: "10" } });

testCases("a sparse reply", {
  async "is not taken for an empty .env"(mcp, arcane) {
    arcane.override("GET /environments/0/projects/:id/compose", ok([{}]));
    const answer = await mcp.call("project.set_env", { ...shop, variables: { A: "1" } });
    assert.equal(failed(answer).structured.error.reason, "unexpected_reply");
    assert.deepEqual(arcane.writes, []);
  },

  async "is not taken for another prune when the activity names no modes"(mcp, arcane) {
    const activity = { status: "success", metadata: {} };
    arcane.override("GET /environments/0/activities/:id", ok({ activity }));
    succeeded(await mcp.call("system.prune", MODES, { confirm: true }));
  },

  async "is not taken for the end of a prune when it names no activity"(mcp, arcane) {
    arcane.override("POST /*", ok({ success: true, spaceReclaimed: 0 }));
    const answer = await mcp.call("system.prune", MODES, { confirm: true });
    assert.equal(answer.structured.started, true);
    assertSays(answer, /only started/);
  },
});

testCases("a stream that fails after it has changed something", {
  async "does not say that nothing was changed"(mcp, arcane) {
    const lines = [{ service: "db", status: "Recreated" }, { error: "network proxy not found" }];
    arcane.override("POST /*", async (_, sample) => {
      await (await sample()).text();
      return progressStream(lines);
    });
    const answer = await mcp.call("project.up", { ...shop, forceRecreate: true }, {
      confirm: true,
    });
    assert.equal(failed(answer).structured.changed, "partly");
  },
});

testCases("a name that sounds like a secret's", {
  async "does not hide what is said of it"(mcp, arcane) {
    arcane.world.environments.find(({ id }) => id === "0").name = "auth";
    const { summary } = arcane.world.engines[0].containers
      .find(({ details }) => details.name === "sick");
    summary.names = ["api-token"];
    const answer = await mcp.call("fleet.overview", {});
    assertSays(answer, /auth.*api-token.*running, unhealthy/);
    assert.doesNotMatch(answer.text, /\(hidden\)/);
  },
});

testCases("a secret that comes without its name", {
  async "is hidden where Compose complains of a project's own"(mcp, arcane) {
    const detail = `invalid containerPort: ${password}`;
    arcane.override("PUT /*", () => Response.json({ detail }, { status: 400 }));
    arcane.override("POST /*", () => progressStream([{ error: detail }]));
    const update = { ...shop, composeContent: "services: {}" };
    const calls = [["project.update", update], ["project.up", shop], ["project.pull", shop]];
    for (const [action, params] of calls) {
      const answer = failed(await mcp.call(action, params));
      assertSays(answer, /invalid containerPort: \(hidden\)/);
      assertHides(answer, [password]);
    }
  },

  async "is hidden in progress when the call carried it"(mcp, arcane) {
    const lines = [{ stream: `RUN login ${token}` }, { done: true }];
    arcane.override("POST /*/images/build", () => progressStream(lines));
    const heard = Promise.withResolvers();
    const build = { contextDir: "/app", buildArgs: { NPM_TOKEN: token } };
    await mcp.call("image.build", build, { onProgress: heard.resolve });
    assert.equal((await heard.promise).message, "RUN login (hidden)");
  },

  async "is hidden in a container's log that is downloaded as text"(mcp, arcane) {
    arcane.override("GET /*/logs/download", () => new Response(`using ${token}`));
    const answer = succeeded(await mcp.call("container.download_logs", { containerId: "sick" }));
    assertSays(answer, /using \(hidden\)/);
  },
}, { version: "2.17" });

testCases("an empty value", {
  async "is absent as a filter or an optional ID"(mcp, arcane) {
    succeeded(await mcp.call("project.list", { sort: "", search: " ", environmentId: "" }));
    const { path, query } = arcane.requests.at(-1);
    assert.deepEqual([path, query.sort, query.search], [
      "/environments/0/projects",
      "name",
      undefined,
    ]);
  },

  async "does not replace a secret in .env unapproved"(mcp, arcane) {
    const envContent = "TZ=\nDB_PASSWORD=\nUPSTREAM=\n";
    const answer = failed(await mcp.call("project.update", { ...shop, envContent }));
    assertSays(answer, /would drop DB_PASSWORD, UPSTREAM\./);
    assert.deepEqual(arcane.writes, []);
  },
});
