import assert from "node:assert/strict";
import { actionById, allActions } from "../../catalog/catalog.ts";
import { find } from "../../pipeline/find.ts";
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

Deno.test("what this Arcane lacks comes last, on one line, and takes no place", async () => {
  const { call, search } = inProcess({}, "2.0");
  await call("container.counts");
  const { text, structured: { actions, notInThisArcane, hint } } = await search(
    "pause a container",
  );
  const lines = text[0].split("\n");
  assert.ok(notInThisArcane.includes("container.pause"));
  assert.equal(lines.at(-1), `These are not in this Arcane (2.0.0): ${notInThisArcane.join(", ")}`);
  assert.match(hint, /lacks the best match, container\.pause/);
  assert.equal(lines[0], hint);
  assert.equal(actions.length, 5);
  assert.deepEqual(actions.filter(({ id }) => notInThisArcane.includes(id)), []);
});

Deno.test("no destructive action leads in place of one that this Arcane lacks", async () => {
  const { call, search } = inProcess({}, "2.0");
  await call("container.counts");
  for (const { title } of allActions().filter(({ since }) => since !== "2.0.0")) {
    const { actions, notInThisArcane } = (await search(title)).structured;
    if (notInThisArcane) assert.notEqual(actions[0]?.kind, "destructive", title);
  }
});

Deno.test("a domain lists apart what this Arcane lacks", async () => {
  const { call, search } = inProcess({}, "2.0");
  await call("container.counts");
  const { inDomain, notInThisArcane } = (await search("network")).structured;
  assert.deepEqual(notInThisArcane, ["network.connect", "network.disconnect"]);
  assert.ok(inDomain.includes("network.list") && !inDomain.includes("network.connect"));
});

Deno.test("when nothing fits, both halves say so first and point beyond the catalog", async () => {
  const cases = [["reboot the host", /^No action clearly fits/], ["xyzzy", /^No action matches/]];
  for (const [query, start] of cases) {
    const { text, structured } = await inProcess().search(query);
    for (const half of [text[0], structured.hint]) {
      assert.match(half, start);
      assert.match(half, /api\.operations.*api\.call/);
    }
  }
  assert.equal(
    (await inProcess().search("run a command in a container")).structured.hint,
    undefined,
  );
});

Deno.test("a search points to no action that is withheld", () => {
  const reads = allActions().filter(({ kind }) => kind === "read");
  const { hint } = find({ tool: "test", query: "xyzzy" }, reads, undefined).structured;
  assert.match(hint, /api\.operations/);
  assert.doesNotMatch(hint, /api\.call/);
});
