import assert from "node:assert/strict";
import { after } from "../support/clock.ts";
import { arcaneSays, runScripted, scripted, scriptedSample } from "../support/scripted.ts";

/** Each action only sends its route, so that the wire alone is under test. */
const bare = (...ids) => ({
  workflows: Object.fromEntries(
    ids.map((id) => [id, () => (call) => ({ apply: () => call.send() })]),
  ),
});
const EDGE = { "environment.list": [{ id: "3", name: "edge" }], "environment.get": { id: "3" } };
const never = () => new Promise(() => {});

Deno.test("a name never changes a verdict", async () => {
  for (const containerId of ["web", "jobs-runner", "backups", "oidc", "projects", "activities"]) {
    const verdictOn = async (answer) => {
      const script = { "container.stop": answer };
      const { failure } = await runScripted(
        "container.stop",
        { containerId },
        script,
        bare("container.stop"),
      );
      return [failure?.reason, failure?.changed];
    };
    assert.deepEqual(await verdictOn(Response.json({ status: "blocked" })), [
      "access_proxy",
      "unknown",
    ]);
    assert.deepEqual(
      await verdictOn(arcaneSays("Error response from daemon: No such container: x")),
      ["not_found", "no"],
    );
    assert.equal((await verdictOn({ error: "it failed" }))[0], "arcane_error");
  }
});

/** A deploy on an agent whose stream names its activity and then says nothing more. */
function silentDeploy(activity) {
  const line = new TextEncoder().encode('{"type":"activity","activityId":"a1"}\n');
  const body = new ReadableStream({ start: (stream) => stream.enqueue(line) });
  return runScripted("project.up", { projectId: "p", environmentId: "3" }, {
    ...EDGE,
    "project.list": [{ id: "p", name: "p" }],
    "project.up": new Response(body, { headers: { "content-type": "application/x-json-stream" } }),
    "activity.get": activity,
  }, { ...bare("project.up"), waitMs: 0 });
}

Deno.test("a deploy on an agent that froze is given up within the wait", async () => {
  const { failure, seconds, structured } = await silentDeploy(never);
  assert.deepEqual([failure.reason, failure.changed, structured.activityId], [
    "outcome_unknown",
    "unknown",
    "a1",
  ]);
  assert.ok(seconds < 50, `${seconds}s`);
});

Deno.test("a silent deploy is waited for while its activity runs, and ends with it", async () => {
  let looks = 0;
  const { failure, seconds } = await silentDeploy(() => ({
    status: ++looks < 9 ? "running" : "success",
  }));
  assert.equal(failure, undefined);
  assert.ok(seconds > 120);
  assert.match(
    (await silentDeploy({ status: "failed", error: "no space" })).failure.message,
    /no space/,
  );
});

Deno.test("an agent that refuses Arcane's token is not taken for a bad key", async () => {
  const script = { ...EDGE, "container.list": arcaneSays("Unauthorized: invalid API key", 401) };
  const list = async (more) =>
    (await runScripted("container.list", { environmentId: "3" }, { ...script, ...more })).failure;
  const { reason, message } = await list({ "account.get": { id: "me" } });
  assert.equal(reason, "environment_unreachable");
  assert.match(message, /accessToken/);
  assert.doesNotMatch(message, /ARCANE_API_KEY/);
  assert.equal((await list({ "account.get": arcaneSays("invalid", 401) })).reason, "unauthorized");
});

Deno.test("pages that never end are given up", async () => {
  const page = ({ start }) =>
    Response.json({ success: true, data: [{ id: start }], pagination: { hasNextPage: true } });
  const { failure, calls } = await runScripted("event.list", { limit: -1 }, { "event.list": page });
  assert.deepEqual([failure.reason, calls.length], ["too_large", 200]);
});

const oversize = [
  ["container.get", { containerId: "a".repeat(70_000) }, /^containerId has 70000 characters/],
  ["project.get", { projectId: "a".repeat(70_000) }, /^projectId /],
  ["container.list", { environmentId: "a".repeat(70_000) }, /^environmentId /],
  ["container.list", { search: "語".repeat(3000) }, /^search /],
  ["project.set_env", { projectId: "p", variables: { BIG: "a".repeat(1e7) } }, /variables\.BIG/],
];
for (const [action, params, message] of oversize) {
  Deno.test(`${action} refuses a huge ${Object.keys(params).at(-1)} by name`, async () => {
    const { failure, calls } = await runScripted(action, params, {});
    assert.match(failure.message, message);
    assert.deepEqual(calls, []);
  });
}

Deno.test("an update check names the image that it could not check, and gives the rest", async () => {
  const results = { "mine:1": { hasUpdate: false, error: "denied" }, "web:1": { hasUpdate: true } };
  await using server = scripted({ "image_update.check_all": results });
  const { structured } = await server.call("image_update.check_all", {});
  assert.match(structured.warnings[0], /^1 of 2 images could not be checked.*mine:1/);
  assert.equal(structured.data["web:1"].hasUpdate, true);
});

for (const hasDocument of [true, false]) {
  Deno.test(`a slow /version is learnt once, ${hasDocument ? "from" : "without"} the document`, async () => {
    const paths = [];
    await using server = scriptedSample({
      async fetch({ pathname }) {
        paths.push(pathname);
        if (pathname === "/api/version") {
          return await after(15_000, Response.json({ currentVersion: "3.0.1" }));
        }
        if (pathname !== "/api/openapi.json") return Response.json({ success: true, data: [] });
        return hasDocument
          ? Response.json({ info: { version: "3.0.1" } })
          : new Response(null, { status: 404 });
      },
    });
    await server.call("volume.list", {});
    await server.clock.advance(120_000);
    const asked = paths.length;
    await server.call("volume.list", {});
    assert.deepEqual(paths.slice(asked - 1), ["/api/agents/0/volumes", "/api/agents/0/volumes"]);
  });
}
