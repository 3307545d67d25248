import assert from "node:assert/strict";
import { failed, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { appCompose, publish, stack } from "./support/releases.ts";
import { done } from "./support/calls.ts";
import { direct } from "./support/direct.ts";
import { BUSYBOX, unique } from "./support/engine.ts";

const COMPOSE = `# año\r
services:\r
  app:\r
    image: ${BUSYBOX}\r
    init: true\r
    environment:\r
      API_TOKEN: inline-token-0-7f3a9c\r
      DB_PASSWORD: \${DB_PASSWORD}\r
      STEP: "0"\r
`;
const ENV = "# settings\nTZ=UTC\nDB_PASSWORD='first pass-9d41'";
const HISTORY = ".arcane-mcp/history.json";

for (const host of ["manager", "agent"]) {
  labTest(`twenty edits on the ${host} are undone by another process, to the byte`, async () => {
    await using mcp = await connect({ env: lab.env });
    const environmentId = host === "agent" ? lab.edgeId : "0";
    await using app = await stack(unique("edits"), COMPOSE, {
      envContent: ENV,
      environmentId,
    });
    const first = await app.files();
    const secrets = ["first pass-9d41", "inline-token-0-7f3a9c"];
    const secret = (text) => (secrets.push(text), text);
    for (let round = 1; round <= 5; round++) {
      const edits = [
        ["project.set_env", { variables: { DB_PASSWORD: secret(`pass-${round}-b71c02`) } }],
        ["project.edit_compose", { oldText: `STEP: "${round - 1}"`, newText: `STEP: "${round}"` }],
        ["project.edit_compose", {
          oldText: "API_TOKEN: (hidden)",
          newText: `API_TOKEN: ${secret(`inline-token-${round}-7f3a9c`)}`,
        }],
        ["project.set_env", { variables: { [`NOTE_${round}`]: "ñ $x" } }],
      ];
      for (const [action, args] of edits) {
        succeeded(await mcp.call(action, { ...app.args, ...args }));
      }
    }
    succeeded(await done(mcp, "project.up", app.args));
    assert.match(await app.shell("echo $STEP"), /^5$/);

    await using other = await connect({ env: lab.env });
    const history = await other.call("project.history", app.args);
    assert.equal(history.structured.items.length, 20);
    const undo = { ...app.args, changeId: history.structured.items.at(-1).id };
    const answers = [
      history,
      await other.call("change.preview", { action: "project.undo", params: undo }),
      await other.call("project.undo", undo),
      await done(other, "project.undo", undo),
      await other.call("project.history", app.args, { fields: ["*"] }),
    ];
    succeeded(answers[3]);
    assert.deepEqual(await app.files(), first);
    assert.equal(await app.shell("echo $STEP $DB_PASSWORD"), "0 first pass-9d41");
    const shown = JSON.stringify(answers) + other.stderr;
    assert.deepEqual(secrets.filter((one) => shown.includes(one)), []);
  });
}

labTest("three processes that edit at once lose no edit and no entry", async () => {
  const writers = await Promise.all([1, 2, 3].map(() => connect({ env: lab.env })));
  try {
    await using app = await stack(unique("race"), COMPOSE, {
      envContent: ENV,
      deploys: false,
    });
    await Promise.all(writers.map(async (mcp, writer) => {
      for (let edit = 0; edit < 6; edit++) {
        const variables = { [`W${writer}_${edit}`]: "1" };
        succeeded(await done(mcp, "project.set_env", { ...app.args, variables }));
      }
    }));
    assert.equal((await app.files()).envContent.match(/^W\d_\d=/gm).length, 18);
    const { items } = (await writers[0].call("project.history", app.args)).structured;
    assert.deepEqual(items.map(({ outcome }) => outcome), Array(18).fill(undefined));
  } finally {
    await Promise.all(writers.map((mcp) => mcp[Symbol.asyncDispose]()));
  }
});

labTest("a container that mounts the project's folder finds no secret in the history", async () => {
  await using mcp = await connect({ env: lab.env });
  const compose = `${COMPOSE}    volumes: [".:/site:ro"]\r\n`;
  await using app = await stack(unique("mounted"), compose, { envContent: ENV });
  const first = await app.files();
  succeeded(await mcp.call("project.set_env", { ...app.args, variables: { TZ: "CET" } }));
  assert.doesNotMatch(await app.shell(`cat /site/${HISTORY}`), /9d41|7f3a9c/);
  assert.equal(await app.shell("cat /site/.arcane-mcp/.gitignore"), "*");
  const overwrite = { ...app.args, variables: { DB_PASSWORD: "second-pass-11" } };
  const refused = await mcp.call("project.set_env", overwrite, { confirm: true });
  assert.equal(refused.structured.error.reason, "would_lose");
  succeeded(await done(mcp, "project.undo", app.args));
  assert.deepEqual(await app.files(), first);
});

labTest("a damaged history is left as it is, and named", async () => {
  await using mcp = await connect({ env: lab.env });
  await using app = await stack(unique("damaged"), COMPOSE, {
    envContent: ENV,
    deploys: false,
  });
  await direct("PUT", `${app.path}/includes`, {
    relativePath: HISTORY,
    content: '{"version": 1, "cha',
  });
  const edit = await mcp.call("project.set_env", { ...app.args, variables: { TZ: "CET" } });
  succeeded(edit);
  assert.match(edit.text, /history\.json is damaged/);
  failed(await done(mcp, "project.clear_history", app.args));
  const { content } = await direct("GET", `${app.path}/file?relativePath=${HISTORY}`);
  assert.equal(content, '{"version": 1, "cha');
});

labTest("undo takes back a redeploy's image, and a second undo brings it again", async () => {
  await using mcp = await connect({ env: lab.env });
  const name = unique("again");
  const image = `${lab.registry}/${name}:latest`;
  await publish(image, "1");
  await using app = await stack(name, appCompose(image));
  await publish(image, "2");
  succeeded(await done(mcp, "project.redeploy", app.args));
  succeeded(await done(mcp, "project.undo", app.args));
  assert.equal(await app.runs(), "running 1");
  succeeded(await done(mcp, "project.undo", app.args));
  assert.equal(await app.runs(), "running 2");
  assert.equal((await app.files()).composeContent, appCompose(image));
});

labTest("a rename that would strand a volume or replace another project is refused", async () => {
  await using mcp = await connect({ env: lab.env });
  const name = unique("named");
  await publish(`${lab.registry}/${name}:1`, "1");
  await using app = await stack(name, appCompose(`${lab.registry}/${name}:1`));
  await app.shell("echo kept > /data/file");
  succeeded(await done(mcp, "project.down", app.args));
  const rename = (name) => done(mcp, "project.update", { ...app.args, name });
  assert.equal((await rename("Shop")).structured.error.reason, "name_taken");
  const { error } = (await rename(`${name}-new`)).structured;
  assert.deepEqual(error.losses.map(({ name }) => name), [`${name}_data`]);

  const keep = {
    oldText: "volumes:\n  data:",
    newText: `volumes:\n  data:\n    name: ${name}_data`,
  };
  succeeded(await mcp.call("project.edit_compose", { ...app.args, ...keep }));
  succeeded(await rename(`${name}-new`));
  succeeded(await done(mcp, "project.undo", app.args));
  succeeded(await done(mcp, "project.up", app.args));
  assert.equal(await app.shell("cat /data/file"), "kept");
});
