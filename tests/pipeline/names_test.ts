import assert from "node:assert/strict";
import { after } from "../support/clock.ts";
import { arcaneSays, runScripted, scripted } from "../support/scripted.ts";

const uuid = (digit) => `${String(digit).repeat(8)}-0000-4000-8000-000000000000`;
const [EDGE, ADA, SHOP] = [1, 2, 3].map(uuid);
const environments = [
  { id: "0", name: "local", enabled: true, status: "online" },
  { id: EDGE, name: "edge", enabled: true, status: "online" },
];
const sent = (calls, id) => calls.filter((call) => call.id === id).map(({ args }) => args);
const onEdge = (answer, otherwise) => ({ environmentId }) =>
  environmentId === EDGE ? answer : otherwise;
const notFound = arcaneSays("No such container: web", 404);

const ACCESS = {
  "environment.list": environments,
  "user.list": [{ id: ADA, username: "ada" }],
  "user.get": { id: ADA },
  "role.list": [{ id: "role_viewer", name: "Viewer" }],
  "user.set_roles": [],
};

Deno.test("names work for a user, and inside a list of records, with one look-up a kind", async () => {
  const assignments = [
    { roleId: "Viewer", environmentId: "edge" },
    { roleId: "role_admin", environmentId: "local" },
  ];
  const { calls } = await runScripted("user.set_roles", { userId: "ada", assignments }, ACCESS);
  assert.deepEqual(sent(calls, "user.set_roles"), [{
    userId: ADA,
    assignments: [
      { roleId: "role_viewer", environmentId: EDGE },
      { roleId: "role_admin", environmentId: "0" },
    ],
  }]);
  assert.equal(sent(calls, "environment.list").length, 1);
});

Deno.test("an unknown environment inside a record is refused with those that exist", async () => {
  const params = { userId: ADA, assignments: [{ roleId: "role_admin", environmentId: "egde" }] };
  const { failure, calls } = await runScripted("user.set_roles", params, ACCESS);
  assert.match(failure.message, /"egde" is not .* environment.*"edge"/);
  assert.deepEqual(sent(calls, "user.set_roles"), []);
});

Deno.test("an ID of a free form goes through when the list can't be read", async () => {
  const { calls } = await runScripted("role.get", { id: "custom" }, { "role.get": {} });
  assert.deepEqual(sent(calls, "role.get"), [{ id: "custom" }]);
});

Deno.test("a name that two things have is never guessed", async () => {
  const { failure } = await runScripted("api_key.delete", { id: "ci" }, {
    "api_key.list": [{ id: ADA, name: "ci" }, { id: SHOP, name: "ci" }],
  });
  assert.match(failure.message, /more than one API key/);
});

Deno.test("reads share a look-up for a moment, and a change makes its own", async () => {
  await using server = scripted({
    "project.list": [{ id: SHOP, name: "shop" }],
    "project.get": {},
    "project.archive": {},
  });
  const lookUps = () => sent(server.calls, "project.list").length;
  for (const _ of [1, 2, 3]) await server.call("project.get", { projectId: "shop" });
  assert.equal(lookUps(), 1);
  await server.clock.advance(11_000);
  await server.call("project.get", { projectId: "shop" });
  assert.equal(lookUps(), 2);
  await server.call("project.archive", { projectId: "shop" }, { confirm: true });
  assert.equal(lookUps(), 3);
});

Deno.test("a slow look-up counts toward the wait", async () => {
  const script = { "project.list": () => after(9000, [{ id: SHOP, name: "shop" }]) };
  await using server = scripted(script, { waitMs: 2000 });
  const { structured } = await server.call("project.get", { projectId: "shop" });
  assert.deepEqual([structured.running, server.clock.seconds], [true, 2]);
});

Deno.test("a project on another host is named there, and is not acted on", async () => {
  const { failure, structured, calls } = await runScripted("project.down", { projectId: "shop" }, {
    "environment.list": environments,
    "project.list": onEdge([{ id: SHOP, name: "shop" }], []),
    "project.down": {},
  });
  assert.match(failure.message, /A project of that name is in environment "edge"/);
  assert.deepEqual(structured.next, [
    `project.down {"projectId":"shop","environmentId":"${EDGE}"}`,
  ]);
  assert.deepEqual(sent(calls, "project.down"), []);
});

Deno.test("a container on another host is named there", async () => {
  const { failure, structured } = await runScripted("container.get", { containerId: "web" }, {
    "environment.list": environments,
    "container.get": onEdge({ id: "web" }, notFound),
  });
  assert.equal(failure.reason, "not_found");
  assert.deepEqual(structured.next, [
    `container.get {"containerId":"web","environmentId":"${EDGE}"}`,
  ]);
});

Deno.test("a missing file does not send the caller to a volume of the same name", async () => {
  const { failure } = await runScripted("volume_file.get", { volumeName: "data", path: "/a" }, {
    "environment.list": environments,
    "volume.get": { name: "data" },
    "volume_file.get": arcaneSays("no such file", 404),
  });
  assert.equal(failure.reason, "not_found");
  assert.doesNotMatch(failure.message, /edge/);
});

Deno.test("a host that hangs holds the error back for seconds only", async () => {
  const { failure, seconds, structured } = await runScripted("container.get", {
    containerId: "web",
  }, {
    "environment.list": environments,
    "container.get": onEdge(new Promise(() => {}), notFound),
  });
  assert.deepEqual([failure.reason, seconds], ["not_found", 4]);
  assert.deepEqual(structured.next, ['fleet.find {"text":"web"}']);
});
