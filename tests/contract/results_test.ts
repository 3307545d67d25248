/**
 * What a result holds: the same in both halves, within its size, with no secret, and true.
 *
 * @module
 */

import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { findContainer } from "../../sample/containers.ts";
import { ensureVolume, findVolume } from "../../sample/volumes.ts";
import { newId } from "../../sample/world.ts";
import { progressStream, SAMPLE_SECRETS, type ServedSample } from "../support/arcane.ts";
import { assertHides, assertSays, failed, halves, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import type { Answer } from "../support/client.ts";

const MAX_CHARS = 20_000;
const MAX_TOKENS = 12_500;

const engineOf = (arcane: ServedSample) => arcane.world.engines[0];
const shopOf = (arcane: ServedSample) =>
  engineOf(arcane).projects.find(({ name }) => name === "shop")!;

function assertSmall(answer: Answer) {
  for (const half of halves(answer)) {
    assert.ok(half.length <= MAX_CHARS, `${half.length} characters`);
    assert.ok(countTokens(half) < MAX_TOKENS, `${countTokens(half)} tokens`);
  }
}

function addContainers(arcane: ServedSample, count: number) {
  const engine = engineOf(arcane);
  const model = findContainer(engine, "shop-db-1")!;
  for (let n = 0; n < count; n++) {
    const summary = { ...model.summary, id: newId(), names: [`worker-${n}`] };
    engine.containers.push({ ...model, summary });
  }
}

function setLog(arcane: ServedSample, messages: string[]) {
  findContainer(engineOf(arcane), "chatty")!.log = messages.map((message) => ({
    level: "stdout",
    message,
  }));
}

testCases("each half of a result stands alone", {
  async "a page has its rows, the total, the next start and a next step"(mcp) {
    const answer = succeeded(await mcp.call("container.list", { limit: 3 }));
    const { items, total, nextStart, next } = answer.structured;
    assert.deepEqual([items.length, total, nextStart], [3, 8, 3]);
    assertSays(answer, /chatty/, /\b8\b/, /start\W{1,3}3/i);
    assert.ok(next.length > 0);
    for (const step of next) assert.ok(answer.text.includes(step), answer.text);
  },
  async "Arcane's warning is in both"(mcp, arcane) {
    arcane.override(
      "GET /environments/0/volumes/:name/backups",
      async (_, sample) =>
        Response.json({
          ...await (await sample()).json(),
          warnings: ["backups are not on a mount"],
        }),
    );
    const answer = await mcp.call("volume_backup.list", { volumeName: "shop_data" });
    assertSays(succeeded(answer), /backups are not on a mount/);
  },
  async "a searched log has its lines and how many were searched"(mcp) {
    const answer = await mcp.call("container.logs", {
      containerId: "chatty",
      grep: "1999",
      tail: 5,
    });
    assertSays(succeeded(answer), /line 19995/, /line 19999/, /20,?000/);
  },
  async "a refusal has its reason and the way on"(mcp) {
    const answer = failed(await mcp.call("volume.delete", { volumeName: "unused_data" }));
    assertSays(answer, /volume\.delete is destructive/, /confirm: true/);
    assert.equal(answer.structured.changed, "no");
  },
  async "an error has Arcane's reason"(mcp) {
    const answer = await mcp.call("volume.delete", { volumeName: "shop_data" }, { confirm: true });
    assertSays(failed(answer), /volume is in use/);
  },
});

testCases("a preview stands alone", {
  async "with the request, and that it was not sent"(mcp, arcane) {
    const answer = succeeded(await mcp.call("container.restart", { containerId: "chatty" }));
    assertSays(answer, /POST \/api\/environments\/0\/containers\/chatty\/restart/, /not sent/);
    assert.deepEqual(arcane.writes, []);
  },
}, { env: { ARCANE_MCP_SAFE_MODE: "true" } });

testCases("a result stays small", {
  async "a long list is cut between items, and goes on where it stopped"(mcp, arcane) {
    addContainers(arcane, 300);
    for (const fields of [undefined, ["*"]]) {
      const answer = succeeded(await mcp.call("container.list", { limit: -1 }, { fields }));
      const { items, total, nextStart, omitted } = answer.structured;
      assertSmall(answer);
      assert.deepEqual([total, nextStart], [308, items.length]);
      assert.ok(omitted);
      assert.match(answer.text, new RegExp(`start\\W{1,3}${nextStart}`));
    }
  },
  async "a 5 MB log keeps its end"(mcp, arcane) {
    setLog(
      arcane,
      Array.from({ length: 5000 }, (_, n) => `${"padding ".repeat(125)}entry ${n + 1}`),
    );
    const answer = succeeded(
      await mcp.call("container.logs", { containerId: "chatty", tail: 5000 }),
    );
    assertSmall(answer);
    assertSays(answer, /entry 5000/, /grep|since|tail/);
    assert.ok(answer.structured.omitted);
  },
  async "one 5 MB line does not push out the next"(mcp, arcane) {
    setLog(arcane, ["word ".repeat(1_000_000), "the end"]);
    const answer = succeeded(await mcp.call("container.logs", { containerId: "chatty", tail: 2 }));
    assertSmall(answer);
    assertSays(answer, /the end/);
  },
  async "a huge file is cut, and says so"(mcp, arcane) {
    shopOf(arcane).composeContent += "# a long comment\n".repeat(20_000);
    const answer = succeeded(await mcp.call("project.compose", { projectId: "shop" }));
    assertSmall(answer);
    assert.ok(answer.structured.omitted);
  },
  async "a huge error is cut"(mcp, arcane) {
    const problem = { status: 500, detail: "it broke ".repeat(100_000) };
    arcane.override("GET /environments/0/volumes", () => Response.json(problem, { status: 500 }));
    assertSmall(failed(await mcp.call("volume.list")));
  },
  async "pages of a list whose order shifts give each row once"(mcp, arcane) {
    for (let n = 0; n < 29; n++) ensureVolume(engineOf(arcane), `extra_${n}`);
    const seen: string[] = [];
    for (let start = 0; start !== undefined;) {
      const { structured } = succeeded(await mcp.call("volume.list", { limit: 5, start }));
      assert.equal(structured.total, 32);
      seen.push(...structured.items.map(({ name }: { name: string }) => name));
      start = structured.nextStart;
    }
    assert.deepEqual(
      seen.sort(),
      engineOf(arcane).volumes.map(({ summary }) => summary.name).sort(),
    );
  },
  async "networks and events are asked for in a stable order too"(mcp, arcane) {
    for (const action of ["network.list", "event.list"]) succeeded(await mcp.call(action));
    const sorts = arcane.requests.flatMap(({ query }) => query.sort ?? []);
    assert.deepEqual(sorts, ["name", "timestamp"]);
  },
});

testCases("secrets", {
  async "are hidden wherever Arcane shows them, whatever fields are picked"(mcp) {
    const reads = [
      ["project.compose", { projectId: "shop" }, /DB_PASSWORD/],
      ["project.runtime", { projectId: "shop" }, /shop-web-1/],
      ["project_file.get", { projectId: "shop", relativePath: ".env" }, /TZ=UTC/],
      ["container.get", { containerId: "shop-db-1" }, /DB_PASSWORD/],
      ["container.get", { containerId: "shop-web-1" }, /postgres:\/\/shop:\(hidden\)@db/],
    ] as const;
    for (const [action, params, shown] of reads) {
      assertHides(succeeded(await mcp.call(action, params)), SAMPLE_SECRETS);
      const whole = succeeded(await mcp.call(action, params, { fields: ["*"] }));
      assertHides(whole, SAMPLE_SECRETS);
      assertSays(whole, shown);
    }
    const fields = ["config.env"];
    assertHides(
      await mcp.call("container.get", { containerId: "sick" }, { fields }),
      SAMPLE_SECRETS,
    );
  },
  async "are hidden in a file that Arcane sends in base64"(mcp, arcane) {
    const content = "DB_PASSWORD=s3cr3t-value\n";
    findVolume(engineOf(arcane), "shop_data")!.files[".env"] = content;
    const answer = await mcp.call("volume_file.get", { volumeName: "shop_data", path: "/.env" });
    assertSays(succeeded(answer), /DB_PASSWORD=\(hidden\)/);
    assertHides(answer, ["s3cr3t-value", btoa(content)]);
  },
  async "are hidden in a log, and can't be found by searching it"(mcp, arcane) {
    setLog(arcane, ["DB_PASSWORD=s3cr3t-value", "ready"]);
    const log = { containerId: "chatty", tail: 2 };
    assertHides(succeeded(await mcp.call("container.logs", log)), ["s3cr3t-value"]);
    const probe = succeeded(await mcp.call("container.logs", { ...log, grep: "s3cr3t" }));
    assertHides(probe, ["DB_PASSWORD"]);
  },
  async "are hidden in an error that echoes the request"(mcp, arcane) {
    arcane.override("POST /container-registries", async (request) => {
      const errors = [{ message: "bad", location: "body", value: await request.json() }];
      const detail = `cannot log in with s3cr3t-value and ${arcane.key}`;
      return Response.json({ status: 422, detail, errors }, { status: 422 });
    });
    const registry = { url: "registry.example", username: "me", token: "s3cr3t-value" };
    const answer = failed(await mcp.call("registry.create", registry));
    assert.equal(answer.structured.error.status, 422);
    assertHides(answer, ["s3cr3t-value", arcane.key]);
  },
  async "are never overwritten by their mask"(mcp, arcane) {
    const read = await mcp.call("project.compose", { projectId: "shop" });
    const envContent = read.structured.data.envContent.replace("TZ=UTC", "TZ=Europe/Madrid");
    const answer = await mcp.call("project.update", { projectId: "shop", envContent }, {
      confirm: true,
    });
    assertSays(failed(answer), /DB_PASSWORD/, /UPSTREAM/, /project\.set_env/);
    const others = [
      ["project.create", {
        name: "copy",
        composeContent: "services:\n  a:\n    image: (hidden)\n",
      }],
      ["container.create", { name: "copy", image: "a", env: ["API_TOKEN=(hidden)"] }],
      ["volume.create", { name: "copy", labels: { password: "(hidden)" } }],
    ] as const;
    for (const [action, params] of others) {
      assertSays(failed(await mcp.call(action, params)), /\(hidden\)/);
    }
    assert.deepEqual(arcane.writes, []);
  },
});

testCases("a secret in a read's arguments", {
  async "is hidden where Arcane gives it back under another name"(mcp, arcane) {
    const data = {
      renderedCompose: "services:\n  web:\n    environment:\n      DB: quiet-otter\n",
    };
    arcane.override("POST /*/config/render", () => Response.json({ success: true, data }));
    const stack = { name: "a", composeContent: "services:", envContent: "DB_PASSWORD=quiet-otter" };
    const answer = succeeded(await mcp.call("swarm_stack.render", stack));
    assertSays(answer, /DB: \(hidden\)/);
  },
});

const REDEPLOY = "POST /environments/0/projects/:id/redeploy";
const STARTED = { type: "activity", activityId: "a1" };

function activityEnds(arcane: ServedSample, activity: object) {
  const body = { success: true, data: { activity: { id: "a1", ...activity }, messages: [] } };
  arcane.override("GET /environments/0/activities/a1", () => Response.json(body));
}

const redeploys = (arcane: ServedSample) =>
  arcane.writes.filter(({ path }) => path.endsWith("/redeploy")).length;

const redeploy = ["project.redeploy", { projectId: "shop", watchSeconds: 0 }, {
  confirm: true,
}] as const;

testCases("a progress stream inside a 200", {
  async "fails with its error line, and is not sent again"(mcp, arcane) {
    arcane.override(
      REDEPLOY,
      () => progressStream([STARTED, { error: "port is already allocated" }]),
    );
    assertSays(failed(await mcp.call(...redeploy)), /port is already allocated/);
    assert.equal(redeploys(arcane), 1);
  },
  async "with no end mark, fails if its activity failed"(mcp, arcane) {
    arcane.override(REDEPLOY, () => progressStream([STARTED]));
    activityEnds(arcane, { status: "failed", error: "no space left on device" });
    assertSays(failed(await mcp.call(...redeploy)), /no space left on device/);
  },
  async "with no end mark, succeeds if its activity did"(mcp, arcane) {
    arcane.override(REDEPLOY, () => progressStream([STARTED]));
    activityEnds(arcane, { status: "success" });
    succeeded(await mcp.call(...redeploy));
  },
  async "has an unknown outcome when nothing can tell"(mcp, arcane) {
    for (const [lines, then] of [[[], "end"], [[STARTED], "end"], [[STARTED], "cut"]] as const) {
      arcane.override(REDEPLOY, () => progressStream([...lines], then));
      assert.equal(failed(await mcp.call(...redeploy)).structured.changed, "unknown");
    }
    assert.equal(redeploys(arcane), 3);
  },
  async "reports the state of the services afterwards"(mcp) {
    assertSays(succeeded(await mcp.call(...redeploy)), /web/, /db/, /running/);
  },
  async "fails when its end mark leaves a service crashed"(mcp, arcane) {
    arcane.override(REDEPLOY, async (_, sample) => {
      const response = await sample();
      const { summary, details } = findContainer(engineOf(arcane), "shop-web-1")!;
      Object.assign(summary, { state: "exited", status: "Exited (4) 1 second ago" });
      Object.assign(details.state, { status: "exited", running: false, exitCode: 4 });
      return response;
    });
    assertSays(failed(await mcp.call(...redeploy)), /web/, /exit/);
  },
}, { version: "2.8" });
