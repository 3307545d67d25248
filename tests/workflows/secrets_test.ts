import assert from "node:assert/strict";
import { toBase64 } from "../../base/text.ts";
import { envValues } from "../../workflows/project/dotenv.ts";
import { SOME_ID } from "../support/dispatcher.ts";
import { arcaneSays, runScripted, scripted } from "../support/scripted.ts";

const PASSWORD = "sunshine";
const COMPOSE = "services:\n  db:\n    image: db:1\n    environment:\n      PW: ${DB_PASSWORD}\n";
const LABELS = { "com.docker.compose.project": "shop" };
const volumeName = "shop_data";

/** Project shop, with a container, a volume and a failed deploy that each hold its password. */
function shop(files = {}) {
  const envContent = `TZ=UTC\nDB_PASSWORD=${PASSWORD}\n`;
  const project = { id: SOME_ID, name: "shop", composeContent: COMPOSE, envContent, ...files };
  const error = `invalid hostPort: ${PASSWORD}`;
  const failure = { id: "a1", resourceType: "project", resourceId: SOME_ID, environmentId: "0" };
  const container = { id: "c1", name: "shop-db-1", labels: LABELS, command: `db ${PASSWORD}` };
  const folder = {};
  const script = {
    "project.list": [{ id: SOME_ID, name: "shop" }],
    "project.compose": () => ({ ...project }),
    "project.update": (update) => Object.assign(project, update),
    "project_file.get": ({ relativePath }) =>
      relativePath in folder ? { content: folder[relativePath] } : arcaneSays("not found", 404),
    "project_file.update": ({ relativePath, content }) => void (folder[relativePath] = content),
    "container.list": [container],
    "container.get": { ...container, config: { env: [`ACCESS=${PASSWORD}`] } },
    "container.logs": { lines: [`login app/${PASSWORD}`] },
    "volume.get": { name: volumeName, labels: LABELS },
    "volume_file.get": fileOf(`peer db ${PASSWORD}\n`),
    "activity.list": [{ ...failure, error }],
    "event.list": [{
      ...failure,
      timestamp: "2026-01-01T00:00:00Z",
      severity: "error",
      description: `Failed: ${error}`,
      metadata: { error },
    }],
  };
  return { project, folder, script };
}

function fileOf(text) {
  return ({ maxBytes }) => ({ content: toBase64(text.slice(0, Number(maxBytes ?? Infinity))) });
}

const reads = [
  ["container.get", { containerId: "shop-db-1" }, ["config.env"]],
  ["container.list", {}, ["command"]],
  ["container.logs", { containerId: "shop-db-1" }],
  ["volume_file.get", { volumeName, path: "/peers" }],
  ["activity.list", {}],
  ["event.list", {}, ["description"]],
];
for (const [action, params, fields] of reads) {
  Deno.test(`${action} hides its project's password, and reads the project once`, async () => {
    await using server = scripted(shop().script);
    for (let times = 0; times < 2; times++) {
      const answer = JSON.stringify(await server.call(action, params, { fields }));
      assert.match(answer, /\(hidden\)/);
      assert.doesNotMatch(answer, /sunshine/);
    }
    assert.equal(server.calls.filter(({ id }) => id === "project.compose").length, 1);
  });
}

Deno.test("volume_file.get judges a file by its name", async () => {
  const script = { ...shop().script, "volume_file.get": fileOf("moonlight\n") };
  const read = (path) => runScripted("volume_file.get", { volumeName, path }, script);
  assert.equal((await read("/db_password.txt")).data.content, "(hidden)\n");
  assert.equal((await read("/greeting.txt")).data.content, "moonlight\n");
});

Deno.test("maxBytes cuts a file only after it is masked", async () => {
  const text = `${PASSWORD} pg://app:moonlight@db\n`;
  const script = { ...shop().script, "volume_file.get": fileOf(text) };
  for (const maxBytes of [5, 27]) {
    const params = { volumeName, path: "/a", maxBytes };
    const { data } = await runScripted("volume_file.get", params, script);
    assert.equal(data.content, "(hidden) pg://app:(hidden)@db".slice(0, maxBytes));
  }
});

for (const action of ["activity.list", "event.list"]) {
  Deno.test(`${action} can't be searched for a part of a secret`, async () => {
    const find = async (search) =>
      (await runScripted(action, { search }, shop().script)).structured;
    assert.equal((await find("HOSTPORT")).items.length, 1);
    const [right, wrong] = [await find("hostPort: sun"), await find("hostPort: fun")];
    assert.deepEqual([right.items, right], [[], wrong]);
  });
}

async function setEnv(params, files?) {
  const { project, script } = shop(files);
  const ran = await runScripted("project.set_env", { projectId: SOME_ID, ...params }, script);
  return { ...ran, values: envValues(project.envContent) };
}

Deno.test("set_env generates a different strong value for each name, and shows none", async () => {
  const { values, text, structured } = await setEnv({ generate: ["API_TOKEN", "JWT_SECRET"] });
  const made = [values.get("API_TOKEN"), values.get("JWT_SECRET")];
  assert.notEqual(made[0], made[1]);
  for (const value of made) {
    assert.match(value, /^[A-Za-z][A-Za-z\d]{31}$/);
    assert.ok(!(text + JSON.stringify(structured)).includes(value));
  }
});

Deno.test("set_env copies a password out of the Compose file unseen", async () => {
  const composeContent = COMPOSE.replace("PW: ${DB_PASSWORD}", () => "ROOT_PASSWORD: a$$b c#d");
  const copy = { ROOT_PASSWORD: { name: "ROOT_PASSWORD" } };
  const { values, text } = await setEnv({ copy }, { composeContent });
  assert.equal(values.get("ROOT_PASSWORD"), "a$b c#d");
  assert.doesNotMatch(text, /c#d/);
});

const refused = [
  ["a generated value under a plain name", { generate: ["GREETING"] }, "exposes_secret"],
  ["a copy to a plain name", { copy: { GREETING: { name: "DB_PASSWORD" } } }, "exposes_secret"],
  ["a copy of nothing", { copy: { A_PASSWORD: { name: "ABSENT" } } }, "not_found"],
  ["one name twice", { generate: ["A_TOKEN"], variables: { A_TOKEN: "x" } }, "bad_arguments"],
  ["a call with nothing to set", {}, "bad_arguments"],
];
for (const [name, params, reason] of refused) {
  Deno.test(`set_env refuses ${name}`, async () => {
    const { failure, values } = await setEnv(params);
    assert.deepEqual([failure.reason, [...values.keys()]], [reason, ["TZ", "DB_PASSWORD"]]);
  });
}

Deno.test("set_env names the line of a .env that is not UTF-8", async () => {
  const envContent = "A=1\n# contrase\ufffda\n";
  const { failure } = await setEnv({ variables: { A: "2" } }, { envContent });
  assert.match(failure.message, /^Line 2 of \.env is not UTF-8/);
});

const uneditable = [
  ["binary", { content: toBase64("a\0b") }, /^\/app\.conf is binary/],
  ["Windows-1252", { content: btoa("a\n\xf1") }, /^Line 2 of \/app\.conf is not UTF-8/],
  ["huge", { content: toBase64("a".repeat(600_000)) }, /^\/app\.conf is or would be over/],
  ["huge, in a workspace", { relativePath: "a", readOnlyReason: "too_large" }, /would be over/],
  ["a link, in a workspace", { relativePath: "a", readOnlyReason: "symlink" }, /\(symlink\)/],
  ["absent", arcaneSays("head: no such file or directory"), /has no file "\/app\.conf"/],
  ["left without its password", fileOf("password = a-long-one\n"), /would lose/],
];
for (const [name, file, message] of uneditable) {
  Deno.test(`volume_file.edit refuses a file that is ${name}`, async () => {
    const params = { volumeName, path: "app.conf", oldText: "(hidden)", newText: "b" };
    const script = { ...shop().script, "volume_file.get": file };
    const { failure } = await runScripted("volume_file.edit", params, script);
    assert.match(failure.message, message);
    assert.equal(failure.changed, "no");
  });
}

Deno.test("project_file.edit keeps a hidden value, and needs no approval", async () => {
  const { folder, script } = shop();
  folder["app.ini"] = "password = Winter1987\nport = 25\n";
  await using server = scripted(script);
  const edit = { projectId: SOME_ID, relativePath: "app.ini", oldText: "25", newText: "587" };
  const { text } = await server.call("project_file.edit", edit);
  assert.equal(folder["app.ini"], "password = Winter1987\nport = 587\n", text.join("\n"));
});

Deno.test("safe mode lists the requests of a volume edit, and no secret", async () => {
  const params = { volumeName, path: "/peers", oldText: "peer", newText: "node" };
  const options = { safeMode: true };
  const { structured, text } = await runScripted(
    "volume_file.edit",
    params,
    shop().script,
    options,
  );
  assert.equal(structured.requests.length, 6);
  assert.doesNotMatch(text, /sunshine/);
});
