import assert from "node:assert/strict";
import { after } from "../support/clock.ts";
import { arcaneSays, scripted } from "../support/scripted.ts";
import { inspected, listed } from "./fixtures.ts";
import { ask, fleetScript, hosts, never, rowsOf } from "./fleet_support.ts";

const READS = [
  ["fleet.overview", {}],
  ["fleet.find", { text: "web" }],
  ["fleet.top", { by: "disk" }],
  ["fleet.logs", {}],
  ["fleet.timeline", {}],
  ["fleet.audit", {}],
  ["fleet.backups", {}],
];

/** Every answer takes 0.2 s, and none comes from the hosts that hang. */
function slow(answers, hangs = (_id: number) => false) {
  const slowly = (
    [id, answer],
  ) => [
    id,
    (args) =>
      args.environmentId && hangs(Number(args.environmentId))
        ? never()
        : after(200, typeof answer === "function" ? answer(args) : answer),
  ];
  return Object.fromEntries(Object.entries(fleetScript(answers)).map(slowly));
}

for (const [action, params] of READS) {
  Deno.test(`${action} spends one line on each kind of host that it can't read`, async () => {
    const refusals = {
      1: arcaneSays("permission denied", 403),
      2: Response.json({ message: "Not Found" }, { status: 404 }),
      3: never(),
    };
    const answer = ({ environmentId }) => refusals[environmentId] ?? [];
    const off = hosts(124, { enabled: false }).slice(4);
    const { data, text, calls } = await ask(action, params, {
      "environment.list": [...hosts(4), ...off],
      "container.list": answer,
      "volume.list": answer,
    });
    assert.match(data.summary, /1 of 124 environments/);
    for (
      const said of [/host1.*not readable/, /host2.*too old/, /host3.*unreachable/, /120 disabled/]
    ) {
      assert.match(text, said);
    }
    assert.doesNotMatch(text, /host4/);
    assert.equal(calls.filter(({ args }) => Number(args.environmentId) > 0).length, 3);
  });
}

for (
  const [which, hangs] of [["first", (id) => id >= 1 && id <= 25], [
    "every other",
    (id) => id % 2 === 1,
  ]]
) {
  Deno.test(`with the ${which} 25 of 50 hosts hanging, all the others are read in time`, async () => {
    const script = slow({ "environment.list": hosts(50) }, hangs);
    const { data, seconds } = await ask("fleet.overview", {}, script, { waitMs: 50_000 });
    assert.equal(data.environments.filter(({ status }) => status === "ok").length, 25);
    assert.deepEqual(rowsOf(data.problems, "environment"), ["25 environments"]);
    assert.ok(seconds < 30, `${seconds} s`);
  });
}

Deno.test("when the wait runs out, the answer has what came and names the rest", async () => {
  const script = slow({ "environment.list": hosts(50) });
  const { data, seconds } = await ask("fleet.overview", {}, script, { waitMs: 5000 });
  const { ok, "not reached in time": late } = Object.groupBy(
    data.environments,
    ({ status }) => status,
  );
  assert.ok(seconds < 5 && ok.length > 5);
  assert.equal(ok.length + late.length, 50);
});

Deno.test("details that don't fit the wait are named, and every host is still listed", async () => {
  const containers = Array.from({ length: 100 }, (_, at) => listed(`c${at}`, "Up 1 day"));
  const { data, warnings, seconds } = await ask(
    "fleet.audit",
    {},
    slow({
      "environment.list": hosts(20),
      "container.list": containers,
      "container.get": ({ containerId }) => inspected(containerId, {}),
    }),
    { waitMs: 20_000 },
  );
  assert.ok(seconds < 20);
  assert.match(data.summary, /in 20 environments/);
  assert.match(warnings.join(), /skipped settings .* more\): ARCANE_MCP_WAIT ran out/);
});

Deno.test("a host's time does not run while its request is in our queue", async () => {
  await using server = scripted(slow({
    "environment.list": hosts(4),
    "container.get": inspected("web", {}),
  }));
  const crowd = Array.from(
    { length: 150 },
    (_, at) => server.start("container.get", { containerId: "web", environmentId: String(at % 4) }),
  );
  const { structured } = await server.call("fleet.overview", {});
  assert.deepEqual(rowsOf(structured.data.environments, "status"), ["ok", "ok", "ok", "ok"]);
  await server.clock.until(Promise.all(crowd));
});

Deno.test("environments picks hosts by name or ID, and refuses an unknown one", async () => {
  const script = { "environment.list": hosts(4) };
  const { data } = await ask("fleet.overview", { environments: [" HOST1", "3"] }, script);
  assert.deepEqual(rowsOf(data.environments, "name"), ["host1", "host3"]);
  const { failure } = await ask("fleet.overview", { environments: ["nas"] }, script);
  assert.match(failure.message, /"nas", which is no environment/);
});

Deno.test("pages of a long answer join up", async () => {
  const script = {
    "container.list": Array.from({ length: 45 }, (_, at) => listed(`web${at}`, "Up 1 day")),
  };
  const names = [];
  for (let start = 0; start !== undefined;) {
    const { data } = await ask("fleet.find", { text: "web", variables: false, start }, script);
    names.push(...rowsOf(data.matches, "name"));
    start = data.nextStart;
  }
  assert.deepEqual(names, script["container.list"].map(({ id }) => id));
});
