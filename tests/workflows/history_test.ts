import assert from "node:assert/strict";
import fc from "fast-check";
import { createPolicy } from "../../catalog/policy.ts";
import { formatHistory, parseHistory } from "../../workflows/history/format.ts";
import { after } from "../support/clock.ts";
import { HISTORY, onShop, refusal, VERSIONS } from "./sample_project.ts";

const PASSWORD = "fake-db-password-1111";
const tz = (TZ) => ({ variables: { TZ } });
const overwrite = { variables: { DB_PASSWORD: "another-pass-2" } };
const lossesOf = ({ error }) => error?.losses?.map(({ name }) => name);

for (const version of VERSIONS) {
  Deno.test(`on ${version}, edits are listed without secrets and undone to the byte`, async () => {
    await using shop = onShop(version);
    const first = shop.files();
    const edit = await shop.ok("project.set_env", overwrite, false);
    assert.match(edit.text, /database keeps the password/);
    await shop.ok("project.edit_compose", { oldText: "8080:8080", newText: "8081:8080" }, false);
    const edited = shop.files();
    const { items, text } = await shop.ok("project.history");
    assert.deepEqual(items.map(({ action }) => action), [
      "project.edit_compose",
      "project.set_env",
    ]);
    assert.match(items[0].diff, /^\+.*8081:8080/m);
    assert.doesNotMatch(text + JSON.stringify(items), /another-pass|fake-/);
    assert.equal(shop.folder[".arcane-mcp/.gitignore"], "*\n");

    const { data } = await shop.ok("project.undo", { changeId: items[1].id });
    assert.deepEqual([shop.files(), data.deployed], [first, false]);
    await shop.ok("project.undo");
    assert.deepEqual(shop.files(), edited);
  });

  Deno.test(`on ${version}, file actions can be undone, and never touch the history`, async () => {
    await using shop = onShop(version);
    shop.folder["conf/app.ini"] = "a=1\n";
    await shop.ok("project_file.update", { relativePath: "./conf/app.ini", content: "a=2\n" });
    assert.doesNotMatch((await shop.ok("project_file.list")).text, /arcane-mcp/);
    for (const relativePath of [HISTORY, `conf/../${HISTORY}`, ".Arcane-MCP\\history.json"]) {
      const get = await shop.call("project_file.get", { relativePath });
      const put = await shop.call("project_file.update", { relativePath, content: "{}" });
      assert.deepEqual([get.error.reason, put.error.reason], ["protected_path", "protected_path"]);
    }
    await shop.ok("project.undo");
    assert.equal(shop.folder["conf/app.ini"], "a=1\n");
    await shop.ok("project.clear_history");
    assert.deepEqual((await shop.ok("project.history")).items, []);
    assert.doesNotMatch(shop.folder[HISTORY], /fake-/);
  });

  Deno.test(`on ${version}, two processes lose no edit and no entry`, async () => {
    await using shop = onShop(version);
    const delays = fc.sample(fc.integer({ min: 20, max: 120 }), { seed: 7, numRuns: 997 });
    let turn = 0;
    shop.hooks.before = () => after(delays[turn++ % delays.length]);
    await shop.server.clock.until(Promise.all(["A", "B"].map(async (writer) => {
      const { call } = shop.rival();
      for (let edit = 0; edit < 5; edit++) {
        const params = { projectId: shop.project.id, variables: { [writer + edit]: "1" } };
        const { isError, text } = await call("project.set_env", params);
        assert.ok(!isError, text.join());
      }
    })));
    assert.equal(shop.project.envContent.match(/^[AB]\d=/gm).length, 10);
    assert.deepEqual(
      parseHistory(shop.folder[HISTORY]).map(({ ended }) => ended),
      Array(10).fill(true),
    );
  });
}

Deno.test("a file that is created, renamed or deleted comes back as it was", async () => {
  await using shop = onShop("2.8");
  shop.folder["a.txt"] = "one";
  const change = (operation, more) => shop.ok("project_file.change", { operation, ...more });
  const { data } = await change("create_file", { relativePath: "b.txt", content: "two" });
  await change("rename", { relativePath: "a.txt", newName: "c.txt" });
  await change("delete", { relativePath: "c.txt" });
  const into = { operation: "move", relativePath: "b.txt", newParentPath: ".arcane-mcp" };
  assert.equal((await shop.call("project_file.change", into)).error.reason, "protected_path");
  await shop.ok("project.undo", { changeId: data.changeId });
  assert.deepEqual(Object.entries(shop.folder).filter(([path]) => path.endsWith(".txt")), [[
    "a.txt",
    "one",
  ]]);
});

Deno.test("undo deploys only what had been deployed, and removes a service that it adds", async () => {
  await using shop = onShop();
  const cache = "  cache:\n    image: registry.example/shop/db:1\n  db:";
  await shop.ok("project.edit_compose", { oldText: "  db:", newText: cache });
  await shop.ok("project.up");
  assert.equal((await shop.ok("project.undo")).data.deployed, true);
  assert.equal(shop.containerOf("cache"), undefined);

  await shop.ok("project.set_env", tz("CET"));
  await shop.ok("project.up");
  await shop.ok("project.down");
  assert.equal((await shop.ok("project.undo")).data.deployed, false);
  assert.equal(shop.containerOf("web"), undefined);
});

Deno.test("an edit that was made elsewhere is named before it is taken back", async () => {
  await using shop = onShop();
  await shop.ok("project.set_env", tz("CET"));
  assert.doesNotMatch((await shop.call("project.undo", {}, false)).text, /elsewhere/);
  shop.project.envContent += "BY_HAND=1\n";
  assert.match(
    (await shop.call("project.undo", {}, false)).text,
    /\.env was also edited elsewhere/,
  );
  await shop.ok("project.undo");
  await shop.ok("project.undo");
  assert.match(shop.project.envContent, /BY_HAND/);
});

Deno.test("the last twenty changes are kept, and an edit that Arcane refuses is not one", async () => {
  await using shop = onShop();
  for (let edit = 1; edit <= 22; edit++) await shop.ok("project.set_env", tz(`Z${edit}`));
  assert.ok((await shop.call("project.update", { composeContent: "services: {}" })).error);
  const { items } = await shop.ok("project.history");
  assert.equal(items.length, 20);
  assert.match(items.at(-1).diff, /\+TZ=Z3$/m);
});

Deno.test("twenty edits can be stepped back one by one", async () => {
  await using shop = onShop();
  const steps = [];
  for (let edit = 1; edit <= 20; edit++) {
    const files = shop.files();
    steps.unshift([(await shop.ok("project.set_env", tz(`Z${edit}`))).data.changeId, files]);
  }
  for (const [changeId, files] of steps) {
    assert.doesNotMatch((await shop.ok("project.undo", { changeId })).text, /elsewhere/);
    assert.deepEqual(shop.files(), files);
  }
});

const UNKEPT = {
  "the history is off": [{ history: false }, () => {}, /ARCANE_MCP_HISTORY is off/],
  "file actions are excluded": [
    { policy: createPolicy({ readOnly: false, exclude: ["project_file.update"], only: [] }) },
    () => {},
    /is excluded/,
  ],
  "it is damaged": [
    {},
    ({ folder }) => folder[HISTORY] = '{"version":1,"changes":[{',
    /is damaged/,
  ],
  "it is empty": [{}, ({ folder }) => folder[HISTORY] = "", /is damaged/],
  "it is of a later version": [
    {},
    ({ folder }) => folder[HISTORY] = '{"version":2}',
    /later version/,
  ],
  "it is too large": [{}, ({ folder }) => folder[HISTORY] = " ".repeat(2 ** 21), /too large/],
  "it can't be written": [
    {},
    ({ hooks }) =>
      hooks.before = (_, path) =>
        path.endsWith("/includes") ? refusal(400, "disk full") : undefined,
    /disk full/,
  ],
};
for (const [name, [options, arrange, cause]] of Object.entries(UNKEPT)) {
  Deno.test(`when ${name}, only overwriting a secret or a whole file is a loss`, async () => {
    await using shop = onShop("2.0", options);
    arrange(shop);
    const stored = shop.folder[HISTORY];
    await shop.ok("project.set_env", tz("CET"), false);
    const refused = await shop.call("project.set_env", overwrite);
    assert.deepEqual(lossesOf(refused), ["DB_PASSWORD"]);
    assert.match(refused.text, cause);
    const composeContent = "services: {web: {image: other}}";
    assert.deepEqual(lossesOf(await shop.call("project.update", { composeContent })), [
      "compose.yaml",
    ]);
    assert.ok(shop.project.envContent.includes(PASSWORD));
    await shop.ok("project.set_env", { ...overwrite, acceptLoss: ["DB_PASSWORD"] });
    assert.equal(shop.folder[HISTORY], stored);
  });
}

for (
  const line of [
    "build: .",
    "build: {context: ..}",
    'volumes: ["./:/site"]',
    'volumes: ["${PWD}:/site"]',
  ]
) {
  Deno.test(`with ${line}, the history forgets its secrets and still undoes an edit`, async () => {
    await using shop = onShop();
    await shop.ok("project.set_env", tz("CET"));
    assert.ok(shop.folder[HISTORY].includes(PASSWORD));
    await shop.ok("project.edit_compose", {
      oldText: "    ports:",
      newText: `    ${line}\n    ports:`,
    });
    const before = shop.files();
    await shop.ok("project.set_env", tz("EET"));
    assert.doesNotMatch(shop.folder[HISTORY], /fake-/);
    assert.deepEqual(lossesOf(await shop.call("project.set_env", overwrite)), ["DB_PASSWORD"]);
    await shop.ok("project.undo");
    assert.deepEqual(shop.files(), before);
  });
}

Deno.test("a project that Arcane backs up to Git keeps no secret in its history", async () => {
  await using shop = onShop("2.17");
  const data = [{ projectId: shop.project.id, mode: "backup" }];
  shop.hooks.before = (_, path) =>
    path.includes("gitops-syncs") ? Response.json({ success: true, data }) : undefined;
  assert.match((await shop.call("project.set_env", overwrite)).text, /backup to Git/);
});

Deno.test("a mount of a subfolder leaves the history whole", async () => {
  await using shop = onShop();
  await shop.ok("project.edit_compose", { oldText: "- data:/data", newText: "- ./data:/data" });
  await shop.ok("project.set_env", overwrite, false);
});

Deno.test("an update with nothing to save is refused", async () => {
  await using shop = onShop();
  assert.equal(
    (await shop.call("project.update", { composeContent: "" })).error.reason,
    "bad_arguments",
  );
});

Deno.test("a rename is refused for a taken name, for containers and for a stranded volume", async () => {
  await using shop = onShop();
  const rename = (name) => shop.call("project.update", { name });
  assert.equal((await rename("Broken")).error.reason, "name_taken");
  assert.equal((await rename("store")).error.reason, "conflict");
  await shop.ok("project.down");
  assert.deepEqual(lossesOf(await rename("store")), ["shop_data"]);
});

Deno.test("a rename does not strand a volume that an earlier edit dropped", async () => {
  await using shop = onShop();
  await shop.ok("project.down");
  const composeContent = "services: {db: {image: db, volumes: [new:/data]}}\nvolumes: {new: {}}\n";
  await shop.ok("project.update", { composeContent });
  assert.deepEqual(lossesOf(await shop.call("project.update", { name: "store" })), ["shop_data"]);
});

Deno.test("from 2.2, a rename says that Arcane moves the volumes, and asks", async () => {
  await using shop = onShop("2.8");
  await shop.ok("project.down");
  const composeContent = `"name": store\n${shop.project.composeContent}`;
  for (const params of [{ name: "store" }, { composeContent }]) {
    const { error, text } = await shop.call("project.update", params, false);
    assert.equal(error.reason, "needs_confirmation");
    assert.match(text, /copies volume shop_data to store_data, and deletes the old/);
  }
});

Deno.test("a history of version 1 is still read and undone", async () => {
  await using shop = onShop();
  const first = shop.files();
  shop.folder[HISTORY] = await Deno.readTextFile(new URL("history_v1.json.txt", import.meta.url));
  const [oldest, ...later] = parseHistory(shop.folder[HISTORY]);
  const { files } = later.at(-1);
  Object.assign(shop.project, {
    composeContent: files["compose.yaml"].after,
    envContent: files[".env"].after,
  });
  const { items } = await shop.ok("project.history");
  assert.deepEqual(items.map(({ outcome }) => outcome), ["rolled_back", undefined, undefined]);
  await shop.ok("project.undo", { changeId: oldest.id });
  assert.deepEqual(shop.files(), first);
});

Deno.test("a history whose texts were edited by hand is damaged, and one saved again is not", async () => {
  await using shop = onShop();
  await shop.ok("project.set_env", tz("CET"));
  const [stored, files] = [shop.folder[HISTORY], shop.files()];
  shop.folder[HISTORY] = stored.replaceAll(PASSWORD, "a-longer-stand-in-for-the-password");
  assert.equal((await shop.call("project.undo")).error.reason, "unusable_history");
  assert.deepEqual(shop.files(), files);

  const indented = JSON.stringify(JSON.parse(stored), null, "\t").replace('Z"', '+00:00"');
  shop.folder[HISTORY] = `\ufeff${indented.replaceAll("\n", "\r\n")}`;
  await shop.ok("project.undo");
  assert.match(shop.project.envContent, /^TZ=UTC$/m);
});

const changeOf = (files, id = "a") => ({
  id,
  time: "2026-01-01T00:00:00.000Z",
  action: "x",
  ended: true,
  services: {},
  files,
});

Deno.test("any texts are read back as they were stored", () => {
  const piece = fc.constantFrom("a", "b\n", "\n", "\r\n", "😀", '"', "\0");
  const text = fc.option(fc.array(piece).map((pieces) => pieces.join("")));
  const files = fc.dictionary(
    fc.constantFrom("a", ".env"),
    fc.record({ before: text, after: text }),
  );
  fc.assert(
    fc.property(fc.array(files, { maxLength: 8 }), (all) => {
      const changes = JSON.parse(JSON.stringify(all.map((one) => changeOf(one))));
      assert.deepEqual(parseHistory(formatHistory(changes)), changes);
    }),
    { seed: 1 },
  );
});

Deno.test("twenty edits of a large file fit, and whole replacements push the oldest out", () => {
  const line = (mark) => `${mark} = a line of a large file\n`;
  const history = (textAt) =>
    Array.from(
      { length: 20 },
      (_, at) => changeOf({ a: { before: textAt(at), after: textAt(at + 1) } }, `${at}`),
    );
  const edited = history((at) => line("x").repeat(5000) + line(at) + line("y").repeat(5000));
  assert.deepEqual(parseHistory(formatHistory(edited)), edited);
  const replaced = history((at) => line(at).repeat(5000));
  const kept = parseHistory(formatHistory(replaced));
  assert.ok(kept.length > 1 && kept.length < 20);
  assert.deepEqual(kept, replaced.slice(-kept.length));
});
