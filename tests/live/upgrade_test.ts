import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer";
import { failed, succeeded } from "../support/assertions.ts";
import { connect, runCommand } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { serveGit } from "./every_action/servers.ts";
import { appCompose, HEALTH_CHECK, PROGRAMS, publish, stack } from "./support/releases.ts";
import { done } from "./support/calls.ts";
import { direct } from "./support/direct.ts";
import { unique } from "./support/engine.ts";

const VERSION = '{{.Label "org.opencontainers.image.version"}}';
const imageOf = (name, tag = "latest") => `${lab.registry}/${name}:${tag}`;
const rowsOf = ({ structured }) => structured.data.projects;
const outcomesOf = (answer) =>
  rowsOf(answer).map(({ project, outcome }) => `${project} ${outcome}`).sort();

async function app(name, { tag, ...options } = {}) {
  await publish(imageOf(name, tag), "1");
  const made = await stack(name, appCompose(imageOf(name, tag)), options);
  await made.shell(`echo ${name} > /data/planted`);
  return { ...made, image: imageOf(name, tag) };
}

/** The seconds from its last stop to its last start, by its own clock. */
async function outageOf({ shell }) {
  const [stop, start] = (await shell("tail -n 2 /data/times")).split("\n").map(parseFloat);
  return Math.round(10 * (start - stop)) / 10;
}

labTest("twelve stacks on two hosts: three are upgraded and three rolled back", async (t) => {
  const questions = [];
  const elicit = ({ message }) => (questions.push(message), { action: "accept", content: {} });
  await using mcp = await connect({ env: lab.env, elicit });
  await using all = new AsyncDisposableStack();
  const run = unique("s");
  const stacks = [];
  for (let index = 0; index < 12; index++) {
    const options = {
      environmentId: index % 2 ? lab.edgeId : "0",
      tag: index % 3 ? "latest" : "1.4",
    };
    stacks.push(all.use(await app(`${run}-${index}`, options)));
  }
  const [good, bad, lone] = [stacks.slice(0, 3), stacks.slice(3, 6), stacks[6]];
  const projects = stacks.map(({ name }) => name);

  await publish(lone.image, "2");
  let began = Date.now();
  succeeded(await done(mcp, "project.upgrade", lone.args));
  const alone = { seconds: (Date.now() - began) / 1000, outage: await outageOf(lone) };

  for (const one of good) await publish(one.image, "2");
  const faults = [PROGRAMS.crashes, PROGRAMS.crashesLate, PROGRAMS.turnsUnhealthy];
  for (const [index, one] of bad.entries()) await publish(one.image, "2", faults[index]);

  await t.step("two calls and one approval", async () => {
    const answers = [await mcp.call("fleet.check_updates", {})];
    began = Date.now();
    answers.push(await mcp.call("fleet.upgrade", { projects }));
    while (answers.at(-1).structured.running) {
      answers.push(
        await mcp.call("activity.wait", { activityId: answers[1].structured.activityId }),
      );
    }
    const seconds = (Date.now() - began) / 1000;
    const outages = await Promise.all(good.map(outageOf));
    const tokens = countTokens(answers.map(({ text }) => text).join("\n"));
    console.log(questions[0], ...answers.map(({ text }) => `\n${text}`));
    console.log({ tokens, seconds, outages, alone });

    const result = answers.at(-1);
    assert.equal(failed(result) && result.structured.error.reason, "rolled_back");
    assert.equal(questions.length, 1);
    for (const { name } of [...good, ...bad]) {
      assert.match(questions[0], new RegExp(`${name}_data`));
    }
    for (const one of good) assert.equal(await one.runs(), "running 2");
    for (const one of bad) assert.equal(await one.runs(), "running 1");
    for (const one of stacks) assert.equal(await one.shell("cat /data/planted"), one.name);
    for (const why of [/migration 0042/, /out of handles/, /lost the queue/]) {
      assert.match(result.text, why);
    }
    assert.ok(tokens <= 1500, `${tokens} tokens`);
  });

  await t.step("a second run skips the bad releases", async () => {
    const ids = () => Promise.all(stacks.map((one) => one.inspect("app", "{{.Id}}")));
    const before = await ids();
    const again = await done(mcp, "fleet.upgrade", { projects: bad.map(({ name }) => name) });
    assert.deepEqual(outcomesOf(again), bad.map(({ name }) => `${name} skipped`));
    assert.equal(rowsOf(await done(mcp, "project.upgrade", bad[0].args))[0].outcome, "skipped");
    assert.deepEqual(await ids(), before);
  });

  await t.step("a fixed release is taken, and the file is as it was", async () => {
    for (const one of bad) await publish(one.image, "3");
    succeeded(await done(mcp, "fleet.upgrade", { projects, watchSeconds: 5 }));
    for (const one of bad) {
      assert.equal(await one.runs(), "running 3");
      assert.equal((await one.files()).composeContent, appCompose(one.image));
    }
  });
});

labTest("replicas, a one-off, a shared network, a variable and local images", async (t) => {
  await using mcp = await connect({ env: lab.env });
  const name = unique("mixed");
  const [web, job, local] = [
    imageOf(`${name}-web`, "1"),
    imageOf(`${name}-job`),
    `${name}-local:1`,
  ];
  await publish(web, "1");
  await publish(job, "1", PROGRAMS.job);
  await docker("tag", imageOf("lab/busybox", "1"), local);
  const compose = `x-base: &base
  image: "${lab.registry}/${name}-web:\${TAG}"
  restart: unless-stopped
services:
  app:
    <<: *base
    ${HEALTH_CHECK}
    volumes: [data:/data]
    depends_on: {migrate: {condition: service_completed_successfully}}
  worker: {<<: *base, deploy: {replicas: 2}}
  migrate: {image: "${job}"}
  rider: {image: "${local}", init: true, network_mode: "service:app"}
  sick: {image: "${local}", command: [sh, -c, "sleep 1; exit 3"], restart: always}
volumes: {data: }
`;
  await using mixed = await stack(name, compose, { envContent: "TAG=1\n" });
  const first = await mixed.files();
  const upgrade = async (more) => {
    const answer = await done(mcp, "project.upgrade", { ...mixed.args, watchSeconds: 6, ...more });
    console.log(answer.text);
    return rowsOf(answer)[0];
  };
  async function allRun(version) {
    assert.equal(await mixed.runs(), `running ${version}`);
    const second = ["inspect", "--format", "{{.State.Status}} {{.Image}}", `${name}-worker-2`];
    assert.equal(await docker(...second), `running ${await mixed.inspect("app", "{{.Image}}")}`);
    const mode = await mixed.inspect("rider", "{{.State.Status}} {{.HostConfig.NetworkMode}}");
    assert.equal(mode, `running container:${await mixed.inspect("app", "{{.Id}}")}`);
  }

  await t.step("a service that was failing is not blamed", async () => {
    await publish(web, "2");
    assert.equal((await upgrade()).outcome, "upgraded");
    await allRun(2);
  });
  await t.step("a failing one-off takes its partners back too, until it is fixed", async () => {
    await publish(web, "3");
    await publish(job, "2", PROGRAMS.crashes);
    assert.equal((await upgrade()).outcome, "rolled_back");
    await allRun(2);
    assert.equal((await upgrade()).outcome, "skipped");
    await publish(job, "3", PROGRAMS.job);
    assert.equal((await upgrade()).outcome, "upgraded");
    await allRun(3);
    assert.deepEqual(await mixed.files(), first);
  });
  await t.step("another tag goes in the variable, and comes out again", async () => {
    await publish(imageOf(`${name}-web`, "2"), "20", PROGRAMS.crashes);
    assert.equal((await upgrade({ images: { app: "2" } })).outcome, "rolled_back");
    assert.deepEqual(await mixed.files(), first);
    await publish(imageOf(`${name}-web`, "3"), "30");
    assert.equal((await upgrade({ images: { app: "3" } })).outcome, "upgraded");
    assert.deepEqual(await mixed.files(), { ...first, envContent: "TAG=3\n" });
    await allRun(30);
  });
  await t.step("a pull that fails touches nothing", async () => {
    const before = [await mixed.files(), await mixed.inspect("app", "{{.State.StartedAt}}")];
    assert.equal((await upgrade({ images: { app: "nope" } })).outcome, "failed");
    assert.deepEqual(
      [await mixed.files(), await mixed.inspect("app", "{{.State.StartedAt}}")],
      before,
    );
  });
  await t.step("three backups are kept", async () => {
    const { items } =
      (await mcp.call("volume_backup.list", { volumeName: `${name}_data` })).structured;
    assert.equal(items.length, 3);
  });
});

labTest("two projects share an image, and each goes its own way", async () => {
  await using mcp = await connect({ env: lab.env });
  const image = imageOf(unique("shared"));
  await publish(image, "1");
  await using one = await stack(unique("one"), appCompose(image));
  await using two = await stack(unique("two"), appCompose(image));
  await two.shell("touch /data/old-format");
  await publish(image, "2", `test -f /data/old-format && exit 1; ${PROGRAMS.good}`);
  succeeded(await done(mcp, "project.upgrade", { ...one.args, watchSeconds: 3 }));
  const { updates } = (await mcp.call("fleet.updates", {})).structured.data;
  assert.deepEqual(updates.filter((row) => row.image === image).map((row) => row.project), [
    two.name,
  ]);

  const params = JSON.stringify({ projects: [one.name, two.name], watchSeconds: 5 });
  const cron = await runCommand(["call", "fleet.upgrade", params, "--confirm"], lab.env);
  assert.equal(cron.code, 1);
  assert.match(cron.stderr, /rolling back/);
  assert.match(cron.stdout, /rolled_back/);
  assert.deepEqual([await one.runs(), await two.runs()], ["running 2", "running 1"]);
});

labTest("a release that quits with code 0 is rolled back", async () => {
  await using mcp = await connect({ env: lab.env });
  const image = imageOf(unique("quits"));
  await publish(image, "1");
  await using one = await stack(unique("quits"), `services:\n  app:\n    image: ${image}\n`);
  await publish(image, "2", PROGRAMS.quits);
  const answer = await done(mcp, "project.upgrade", { ...one.args, watchSeconds: 6 });
  assert.match(answer.text, /nothing to do/);
  assert.equal(await one.runs(), "running 1");
});

labTest("a rollback that fails says what runs, and how to get back", async () => {
  await using mcp = await connect({ env: lab.env });
  const image = imageOf(unique("oneway"));
  await publish(
    image,
    "1",
    `test -f /data/v2 && { echo data is too new; exit 1; }; ${PROGRAMS.good}`,
  );
  await using one = await stack(unique("oneway"), appCompose(image));
  await publish(image, "2", `touch /data/v2; ${PROGRAMS.crashes}`);
  const answer = await done(mcp, "project.upgrade", one.args);
  console.log(answer.text);
  const [{ outcome, running, backups: [{ volume: volumeName, backupId }] }] = rowsOf(answer);
  assert.equal(outcome, "failed");
  assert.match(running[0], /^app - .*old image$/);
  await direct("POST", `${one.path}/down`);
  succeeded(await done(mcp, "volume_backup.restore", { volumeName, backupId }));
});

labTest("with Docker's default health check, a release that sickens is rolled back", async () => {
  await using mcp = await connect({ env: lab.env });
  const image = imageOf(unique("late"));
  await publish(image, "1");
  const compose = appCompose(image).replace(", interval: 2s, retries: 2", "");
  await using one = await stack(unique("late"), compose);
  await publish(image, "2", PROGRAMS.turnsUnhealthy.replace("sleep 12", "sleep 40"));
  const [row] = rowsOf(await done(mcp, "project.upgrade", one.args));
  assert.deepEqual([row.outcome, row.why], ["rolled_back", "app - running, unhealthy"]);
  assert.equal(await one.runs(), "running 1");
});

labTest("a migration that outlasts Arcane's own wait is not rolled back", async () => {
  await using mcp = await connect({ env: lab.env });
  const [image, other] = [imageOf(unique("slow")), imageOf(unique("after"))];
  for (const each of [image, other]) await publish(each, "1");
  const compose = appCompose(image).replace("retries: 2", "retries: 2, start_period: 5m").replace(
    "\nvolumes:",
    `\n  front: {image: "${other}", depends_on: {app: {condition: service_healthy}}}\nvolumes:`,
  );
  await using one = await stack(unique("slow"), compose);
  await publish(image, "2", `sleep 135; ${PROGRAMS.good}`);
  succeeded(await done(mcp, "project.upgrade", { ...one.args, watchSeconds: 3 }));
  assert.deepEqual([await one.runs(), await one.runs("front")], ["running 2", "running 1"]);
});

labTest("a project from Git is rolled back, and told what its pin is worth", async () => {
  await using mcp = await connect({ env: lab.env });
  await using git = serveGit();
  await using made = new AsyncDisposableStack();
  const name = unique("git");
  await publish(imageOf(name), "1");
  git.commit({ "compose.yaml": appCompose(imageOf(name)) });
  const create = async (action, params) => succeeded(await done(mcp, action, params)).structured;
  const { data: { id } } = await create("git_repository.create", {
    name,
    url: git.url,
    authType: "none",
  });
  made.defer(() => done(mcp, "git_repository.delete", { id }));
  const sync = { name, repositoryId: id, branch: "main", composePath: "compose.yaml" };
  const { data: { id: syncId } } = await create("gitops_sync.create", sync);
  const args = { projectId: name };
  made.defer(() => done(mcp, "project.destroy", { ...args, removeFiles: true }));
  made.defer(() => done(mcp, "gitops_sync.delete", { syncId }));
  await create("project.up", args);

  assert.match((await done(mcp, "project.upgrade", { ...args, images: { app: "2" } })).text, /Git/);
  await publish(imageOf(name), "2", PROGRAMS.crashes);
  const answer = await done(mcp, "project.upgrade", args);
  assert.equal(rowsOf(answer)[0].outcome, "rolled_back", answer.text);
  assert.match(answer.text, /Pin the image in the repository/);
  await publish(imageOf(name), "3");
  await create("project.upgrade", { ...args, watchSeconds: 2 });
  assert.equal(await docker("ps", "--filter", `name=${name}`, "--format", VERSION), "3");
});

labTest("a built service is left alone, and a prune names the image that undo needs", async () => {
  await using mcp = await connect({ env: lab.env });
  const name = unique("built");
  await publish(imageOf(name), "1");
  const compose = appCompose(imageOf(name))
    .replace("\nvolumes:", "\n  own: {build: ./own, init: true}\nvolumes:");
  await using one = await stack(name, compose, { deploys: false });
  const content = `FROM ${imageOf("lab/busybox", "1")}\nCMD ["sleep", "999"]\n`;
  await direct("PUT", `${one.path}/includes`, { relativePath: "own/Dockerfile", content });
  succeeded(await done(mcp, "project.up", one.args));
  const [own, old] = [await one.inspect("own", "{{.Id}}"), await one.inspect("app", "{{.Image}}")];

  await publish(imageOf(name), "2");
  const answer = succeeded(await done(mcp, "project.upgrade", { ...one.args, watchSeconds: 2 }));
  assert.match(answer.text, /own \(built here\)/);
  assert.deepEqual([await one.runs(), await one.inspect("own", "{{.Id}}")], ["running 2", own]);
  const question = await mcp.call("system.prune", { images: { mode: "all" } });
  assert.match(question.text, new RegExp(`project.undo needs image .*${name}/app`));

  await docker("rmi", old);
  succeeded(await done(mcp, "project.undo", one.args));
  assert.equal(await one.runs(), "running 1");
});
