import assert from "node:assert/strict";
import { actionById } from "../../catalog/catalog.ts";
import { inProcess } from "../support/dispatcher.ts";

Deno.test("a search gives five actions, each with its required parameters in both halves", async () => {
  const { structured: { actions }, text } = await inProcess().search("restore a volume backup");
  assert.equal(actions.length, 5);
  for (const { id, params } of actions) {
    assert.ok(text[0].includes(`${id}(${params})`));
    for (const name of actionById(id).inputSchema.required ?? []) assert.ok(params.includes(name));
  }
});

Deno.test("an exact ID gives that action with its schema and its approval rule", async () => {
  const { structured: { actions: [found, ...rest] } } = await inProcess().search("updater.run");
  assert.deepEqual(found.inputSchema, actionById("updater.run").inputSchema);
  assert.match(found.note, /Needs confirm only when dryRun is false or absent/);
  assert.deepEqual(rest, []);
});

Deno.test("an empty query gives the domains, and a domain all its actions", async () => {
  const { search } = inProcess();
  assert.ok((await search(" ")).structured.domains.includes("swarm_node"));
  assert.ok((await search("swarm_node")).structured.inDomain.includes("swarm_node.demote"));
});

Deno.test("once the version is known, a search says what this Arcane lacks", async () => {
  const { call, search } = inProcess({}, "2.0");
  const kill = async () => (await search("container.kill")).structured.actions[0].unavailable;
  assert.equal(await kill(), undefined);
  await call("container.counts");
  assert.match(await kill(), /2\.0\.0/);
});

Deno.test("a query or limit out of bounds is refused by name", async () => {
  const { search } = inProcess();
  assert.match((await search("x".repeat(1_001))).text[0], /limit of 1,000 characters/);
  assert.match((await search(["list"])).text[0], /query must be text/);
  assert.match((await search("list", "many")).text[0], /limit must be a whole number/);
  assert.equal((await search("list containers", "2")).structured.actions.length, 2);
});

Deno.test("a search for a shell says that there is none", async () => {
  for (const query of ["docker exec -it web sh", "run a command inside a container"]) {
    const { text, structured } = await inProcess().search(query);
    for (const half of [text[0], structured.hint]) assert.match(half, /No action opens a shell/);
  }
});
