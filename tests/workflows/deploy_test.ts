import assert from "node:assert/strict";
import { SOME_ID } from "../support/dispatcher.ts";
import { arcaneSays, inTurn, runScripted } from "../support/scripted.ts";
import { inspected, listed } from "./fixtures.ts";

const JUST_UP = "Up Less than a second";

function service(name: string, config = {}, containerId: string | null = name) {
  const serviceConfig = { image: `${name}:1`, ...config };
  return { name, status: "running", containerId: containerId ?? undefined, serviceConfig };
}

/** A project whose one container, `app`, shows these statuses in turn. */
function arcane(statuses: string[], overrides = {}) {
  const app = service("app", { environment: { DB_PASSWORD: "correct-horse-9" } });
  return {
    send: {},
    "project.runtime": { name: "shop", runtimeServices: [app] },
    "project.compose": { name: "shop" },
    "container.list": inTurn(...statuses.map((status) => [listed("app", status)])),
    "container.get": inspected("app", { startedAt: "first" }),
    "container.logs": { lines: ["2026-01-01T00:00:00Z FATAL no database correct-horse-9"] },
    "project.pull": {},
    "image.list": [{ id: "sha256:old", repoDigests: ["app@sha256:1234"] }],
    ...overrides,
  };
}

const run = (id: string, { send, ...answers }, args = {}) =>
  runScripted(id, { projectId: SOME_ID, ...args }, { [id]: send, ...answers }, {
    version: "2.8.0",
  });

for (const id of ["project.up", "project.restart", "project.redeploy"]) {
  for (
    const [last, says] of [
      ["Exited (3) 1 second ago", /app - exited, exit 3/],
      ["Restarting (0) 1 second ago", /app - restarting, exit 0/],
      ["Up 4 seconds (unhealthy)", /app - running, unhealthy/],
    ] as const
  ) {
    Deno.test(`${id} fails on a service that is later "${last}"`, async () => {
      const { failure, text } = await run(id, arcane([...Array(4).fill(JUST_UP), last]));
      assert.equal(failure?.changed, "partly");
      assert.match(failure.message, says);
      assert.match(text, /FATAL no database \(hidden\)/);
    });
  }
}

Deno.test("a crash that Docker repaired between two looks is a failure", async () => {
  const starts = inTurn(...["first", "second"].map((startedAt) => inspected("app", { startedAt })));
  const { failure } = await run("project.up", arcane([JUST_UP], { "container.get": starts }));
  assert.match(failure!.message, /crashed, and Docker restarted it/);
});

Deno.test("a list that stays frozen is no crash, and the watch is bounded", async () => {
  const { data, seconds } = await run("project.up", arcane([JUST_UP]));
  assert.deepEqual(data.services, [{ service: "app", state: "running", done: "started" }]);
  assert.equal(seconds, 6);
});

Deno.test("containers that the deploy left alone are not waited for", async () => {
  assert.equal((await run("project.up", arcane(["Up 3 days"]))).seconds, 0);
});

Deno.test("a health check that is still pending is said", async () => {
  const { warnings } = await run("project.restart", arcane(["Up 1 second (health: starting)"]));
  assert.deepEqual(warnings, ["app has not passed its health check yet."]);
});

Deno.test("a one-off that Compose calls a failure, and services not meant to run, pass", async () => {
  const runtimeServices = [
    service("app"),
    service("debug", { profiles: ["debug"] }, null),
    service("spare", { deploy: { replicas: 0 } }, null),
    { name: "orphan", status: "exited", containerId: "orphan" },
  ];
  const { data } = await run(
    "project.up",
    arcane(["Exited (0) 1 second ago"], {
      send: arcaneSays("failed to deploy project: container app exited (0)"),
      "project.runtime": { runtimeServices },
    }),
  );
  assert.deepEqual(data.services, [{ service: "app", state: "exited, exit 0", done: "started" }]);
});

Deno.test("a service that a one-off's end kept from starting is a failure", async () => {
  const send = arcaneSays("dependency failed to start: container db exited (0)");
  assert.match(
    (await run("project.up", arcane(["Created"], { send }))).failure!.message,
    /app - created/,
  );
});

Deno.test("restarting a project that was never deployed is a failure", async () => {
  const runtime = { runtimeServices: [service("app", {}, null)] };
  const { failure } = await run(
    "project.restart",
    arcane(["Up 1 day"], { "project.runtime": runtime }),
  );
  assert.match(failure!.message, /shop has no container to restart/);
});

Deno.test("a restart of some services judges only those", async () => {
  const runtime = { runtimeServices: [service("app"), service("db", {}, null)] };
  const answers = arcane(["Up 1 day"], { "project.runtime": runtime });
  assert.equal((await run("project.restart", answers, { services: ["app"] })).failure, undefined);
});

Deno.test("Arcane's own failure gains the log of the container that it names", async () => {
  const send = arcaneSays("container app exited (1)");
  const { text } = await run("project.up", arcane(["Exited (1) now"], { send }));
  assert.match(text, /exited \(1\)[^]*FATAL no database/);
});

Deno.test("a crash is seen when no service has its configuration", async () => {
  const runtime = { runtimeServices: [{ name: "app", status: "exited", containerId: "app" }] };
  const answers = arcane(["Exited (1) now"], { "project.runtime": runtime });
  assert.match((await run("project.up", answers)).failure!.message, /app - exited, exit 1/);
  const { "container.list": _, ...withoutList } = answers;
  assert.match((await run("project.up", withoutList)).failure!.message, /app - exited/);
});

Deno.test("a runtime without services checks nothing, and forgives no error", async () => {
  const answers = arcane([JUST_UP], { "project.runtime": { runtimeServices: null } });
  assert.match((await run("project.up", answers)).warnings.join(), /was not checked/);
  const send = arcaneSays("container migrate exited (0)");
  assert.match((await run("project.up", { ...answers, send })).failure.message, /exited \(0\)/);
});

for (const part of ["project.runtime", "container.list"]) {
  Deno.test(`without ${part} the result says that it is unchecked`, async () => {
    const { [part]: _, ...answers } = arcane([JUST_UP]);
    assert.match((await run("project.up", answers)).warnings.join(), /was not checked/);
  });
}

Deno.test("a redeploy gives the old and new image, and the one to go back to", async () => {
  const lists = inTurn([listed("app", "Up 1 day")], [
    listed("app", JUST_UP, { imageId: "sha256:new" }),
  ]);
  const { data } = await run("project.redeploy", arcane([], { "container.list": lists }));
  assert.equal(data.services[0].image, "old → new");
  assert.deepEqual(data.goBackTo, ["app@sha256:1234 for app"]);
});

Deno.test("a failed redeploy names the old images ahead of a log with long lines", async () => {
  const logs = { "container.logs": { lines: ["x".repeat(3000)] } };
  const { failure, data } = await run("project.redeploy", arcane(["Exited (1) now"], logs));
  const [images, line] = [failure!.message.split("\n")[1], data.logs[0].lines[0]];
  assert.deepEqual([images, line.length], ["Images to go back to: app@sha256:1234 for app", 400]);
});

for (const [changed, imagesAfter] of [["no", []], ["partly", [{ id: "sha256:new" }]]] as const) {
  Deno.test(`a failed pull stops a redeploy before it is sent (changed: ${changed})`, async () => {
    const { failure, calls } = await run(
      "project.redeploy",
      arcane(["Up 1 day"], {
        "project.pull": arcaneSays("manifest unknown"),
        "image.list": inTurn([], imagesAfter),
      }),
    );
    assert.match(failure!.message, /pull failed.*manifest unknown/);
    assert.equal(failure!.changed, changed);
    assert.ok(!calls.some(({ id }) => id === "project.redeploy"));
  });
}

Deno.test("a redeploy pulls no image that is built here or declared local", async () => {
  const runtimeServices = [
    service("app"),
    service("own", { pull_policy: "never" }),
    service("built", { build: {} }),
  ];
  const answers = arcane(["Up 1 day"], {
    "project.runtime": { runtimeServices },
    "image.pull": {},
    "image.list": [{ id: "sha256:own", repoTags: ["own:1"] }],
  });
  const { calls } = await run("project.redeploy", answers);
  assert.deepEqual(
    calls.filter(({ id }) => id.endsWith(".pull")).map(({ args }) => args.imageName),
    ["app:1"],
  );
});

Deno.test("a redeploy that may not pull first says so", async () => {
  const forbidden = arcaneSays("No permission.", 403);
  const { warnings } = await run(
    "project.redeploy",
    arcane(["Up 1 day"], { "project.pull": forbidden }),
  );
  assert.match(warnings.join(), /hides a failed pull/);
});
