import assert from "node:assert/strict";
import { PAGE_FILE, renderPage } from "../../scripts/build_view.ts";
import { SNAPSHOT_KEY } from "../../surfaces/view/snapshot.ts";
import { SAMPLE_SECRETS, serveSample } from "../support/arcane.ts";
import { connect } from "../support/client.ts";
import { makeHostile } from "./worlds.ts";

const show = (mcp, args) => mcp.client.callTool({ name: "arcane_show", arguments: args });

/** Every part, with those that a busy machine left for later asked for as the page would. */
async function partsOf(mcp, result) {
  const { target, parts } = result._meta[SNAPSHOT_KEY];
  for (const part of Object.keys(parts).filter((name) => parts[name].state === "pending")) {
    Object.assign(parts, (await show(mcp, { ...target, part }))._meta[SNAPSHOT_KEY].parts);
  }
  return parts;
}

Deno.test("the page is up to date, and within 100 KB", async () => {
  const page = Deno.readTextFileSync(PAGE_FILE);
  assert.ok(page === await renderPage(), "Run: deno task build:view");
  assert.ok(new TextEncoder().encode(page).length <= 100_000);
  assert.equal(page.match(/<\/script/g).length, 1);
});

for (const era of ["legacy", "modern"]) {
  Deno.test(`only a ${era} client that can show pages gets the fourth tool`, async () => {
    await using plain = await connect({ era, args: ["--demo"] });
    await using apps = await connect({ era, args: ["--demo"], showsPages: true });
    const [three, four] = await Promise.all([plain, apps].map(({ client }) => client.listTools()));
    assert.deepEqual(four.tools.slice(0, -1), three.tools);
    const { name, annotations, _meta: { ui: { resourceUri: uri } } } = four.tools.at(-1);
    assert.deepEqual([name, annotations.readOnlyHint], ["arcane_show", true]);
    const lists = ({ client }) =>
      client.listResources().then(({ resources }) => resources.some((one) => one.uri === uri));
    assert.deepEqual([await lists(plain), await lists(apps)], [false, true]);
    const { contents: [page] } = await apps.client.readResource({ uri });
    assert.equal(page.mimeType, "text/html;profile=mcp-app");
    await assert.rejects(show(plain, { view: "fleet" }), /Unknown tool/);
  });
}

Deno.test("both views read every part, write nothing and hold no secret", async () => {
  await using arcane = serveSample();
  makeHostile(arcane);
  await using mcp = await connect({ env: arcane.env, showsPages: true });
  const views = [
    [{ view: "fleet" }, /^fleet.overview:/, "overview projects updates usage"],
    [
      { view: " Project", projectId: "shop", environmentId: 0 },
      /^project.diagnose:/,
      "diagnosis history host log plan runtime",
    ],
  ];
  for (const [args, text, names] of views) {
    const result = await show(mcp, args);
    assert.match(result.content[0].text, text);
    const parts = await partsOf(mcp, result);
    assert.equal(Object.keys(parts).sort().join(" "), names);
    for (const part of Object.values(parts)) assert.equal(part.state, "ready", part.message);
    for (const secret of SAMPLE_SECRETS) assert.ok(!JSON.stringify(result).includes(secret));
  }
  assert.deepEqual(arcane.writes, []);
  assert.equal((await mcp.nextAudit({ action: "project.logs" })).tool, "arcane_show");
});

Deno.test("the view shows nothing that the server withholds", async () => {
  await using arcane = serveSample();
  const args = ["--exclude-tools", "project.logs"];
  await using mcp = await connect({ env: arcane.env, args, showsPages: true });
  const target = { view: "project", projectId: "shop" };
  assert.ok(!("log" in await partsOf(mcp, await show(mcp, target))));
  const { log } = (await show(mcp, { ...target, part: "log" }))._meta[SNAPSHOT_KEY].parts;
  assert.match(log.message, /not available/);
});

Deno.test("bad arguments of the view are refused by name", async () => {
  await using mcp = await connect({ args: ["--demo"], showsPages: true });
  const cases = [
    [{ view: "hosts" }, /fleet or project/],
    [{ view: "project" }, /projectId/],
    [{ view: "project", projectId: "shopp" }, /shopp/],
    [{ view: "fleet", projectId: "shop" }, /goes with view/],
    [{ view: "fleet", environmentId: "nowhere" }, /nowhere/],
    [{ view: "fleet", confirm: true }, /takes only/],
    [{ view: "fleet", part: "constructor" }, /takes only/],
  ];
  for (const [args, words] of cases) {
    const { isError, content, _meta } = await show(mcp, args);
    assert.ok(isError && !_meta?.[SNAPSHOT_KEY], JSON.stringify(args));
    assert.match(content[0].text, words);
  }
  assert.ok(!(await show(mcp, { view: "fleet", projectId: "", environmentId: null })).isError);
});
