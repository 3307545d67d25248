/**
 * A seeded run of everyday changes, always approved and never with `acceptLoss`. After each, Docker
 * must show every planted file still mounted, and every "succeeded" must be true.
 *
 * `EVERYDAY_SEED` and `EVERYDAY_CHANGES` vary it.
 *
 * @module
 */

import assert from "node:assert/strict";
import fc from "fast-check";
import { succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { idle, stack } from "./support/stacks.ts";

const SEED = Number(Deno.env.get("EVERYDAY_SEED") ?? 1);
const CHANGES = Number(Deno.env.get("EVERYDAY_CHANGES") ?? 200);
const WATCH = { watchSeconds: 1 };

/** Its containers are found by a label of their own, which no rename changes. */
async function planted(mcp, host, volumes: string[]) {
  const mark = crypto.randomUUID();
  const db = idle({ volumes, environment: ["V=${V}"], labels: { mark, role: "db", edit: "e0" } });
  const web = idle({ command: "sh -c '${RUN:-exec sleep 9999}'", labels: { mark, role: "web" } });
  const project = await stack(
    mcp,
    {
      services: { "db-one": db, web },
      volumes: { "vol-one": { labels: { tier: "t0" } } },
      networks: { default: { labels: { zone: "z0" } } },
    },
    "V=0\n",
    host,
  );
  succeeded(await project.up());
  const folders = volumes.map((volume) => volume.split(":").at(-1));
  await project.sh("db-one", folders.map((folder) => `echo ${mark} > ${folder}/f`).join(";"));
  async function containers() {
    const ids = await project.engine("ps", "--all", "--quiet", "--filter", `label=mark=${mark}`);
    return ids ? JSON.parse(await project.engine("inspect", ...ids.split("\n"))) : [];
  }
  return { project, host, mark, folders, containers };
}

async function saved({ project }) {
  const { data } = succeeded(await project.call("project.compose")).structured;
  return { ...data, value: /^V=(.*)$/m.exec(data.envContent)?.[1] ?? "" };
}

/** Every match is replaced at once, as renaming a volume needs. */
async function edit(one, pattern: RegExp, replace) {
  const { composeContent } = await saved(one);
  return one.project.call("project.update", {
    composeContent: composeContent.replace(pattern, replace),
  });
}

const toggled = (text) =>
  text.replace(/0$|1$|one$|two$/, (end) => ({ 0: 1, 1: 0, one: "two", two: "one" })[end]);
const on = (action, args = {}) => ({ project }) => project.call(action, args);

async function onDatabase(one, action) {
  const db = (await one.containers()).find(({ Config }) => Config.Labels.role === "db");
  const args = { projectId: undefined, containerId: db?.Id ?? "absent" };
  return one.project.call(action, args);
}

const DEPLOYS = {
  up: on("project.up", WATCH),
  forcedUp: on("project.up", { ...WATCH, forceRecreate: true }),
  upWithoutOrphans: on("project.up", { ...WATCH, removeOrphans: true }),
  redeploy: on("project.redeploy", WATCH),
};
const STEPS = {
  ...DEPLOYS,
  restart: on("project.restart", WATCH),
  down: on("project.down"),
  undo: on("project.undo", WATCH),
  restartContainer: (one) => onDatabase(one, "container.restart"),
  redeployContainer: (one) => onDatabase(one, "container.redeploy"),
  setVariable: ({ project }, n) => project.call("project.set_env", { variables: { V: `${n}` } }),
  breakOrMendWeb: ({ project }, n) =>
    project.call("project.set_env", { variables: { RUN: n % 3 ? "" : "exit 1" } }),
  editService: (one) => edit(one, /(?<=edit"?: "?)e[01]/, toggled),
  editVolume: (one) => edit(one, /(?<=tier"?: "?)t[01]/, toggled),
  editNetwork: (one) => edit(one, /(?<=zone"?: "?)z[01]/, toggled),
  renameService: (one) => edit(one, /db-(one|two)/, toggled),
  renameVolume: (one) => edit(one, /(?<!_)vol-(one|two)/g, toggled),
  async renameProject({ project }) {
    await project.call("project.down");
    const name = `t${crypto.randomUUID().slice(0, 8)}`;
    const answer = await project.call("project.update", { name });
    if (!answer.isError) project.name = name;
    return answer;
  },
};

/** Edits that were refused a deploy are taken back, as a person would, so that the run moves on. */
const takeBack = (one) => edit(one, /(?<=tier"?: "?)t1|(?<!_)vol-two/g, toggled);

async function check(one, step: string, answer) {
  const containers = await one.containers();
  const withRole = (role) => containers.filter(({ Config }) => Config.Labels.role === role);
  for (const { Id, State } of withRole("db")) {
    if (!State.Running) continue;
    const files = await one.project.engine(
      "exec",
      Id,
      "cat",
      ...one.folders.map((at) => `${at}/f`),
    );
    assert.deepEqual(files.split("\n"), one.folders.map(() => one.mark));
  }
  if (answer.isError) return;
  if (step === "down") assert.deepEqual(containers, []);
  if (step in DEPLOYS || step === "restart") {
    for (const role of ["db", "web"]) {
      assert.ok(withRole(role).some(({ State }) => State.Running), role);
    }
  }
  if (step in DEPLOYS) {
    const { value } = await saved(one);
    assert.ok(withRole("db").some(({ Config }) => Config.Env.includes(`V=${value}`)));
  }
}

labTest(`${CHANGES} everyday changes lose no file, and every success is true`, async () => {
  await using mcp = await connect({ env: lab.env });
  await using cleanUp = new AsyncDisposableStack();
  const hosts = [
    { environmentId: "0", flags: [] },
    { environmentId: lab.edgeId, flags: ["--host", lab.edgeDockerHost] },
  ];
  const mounts = [["vol-one:/named", "./files:/bound"], [
    "vol-one:/named",
    "/anonymous",
    "./files:/bound",
  ]];
  const projects = [];
  for (const host of hosts) {
    for (const volumes of mounts) {
      projects.push(await planted(mcp, host, volumes));
      cleanUp.use(projects.at(-1).project);
    }
  }
  const names = [...Object.keys(STEPS), "up", "up", "up", "setVariable"];
  const picks = fc.sample(
    fc.noBias(fc.tuple(fc.nat(projects.length - 1), fc.constantFrom(...names))),
    {
      seed: SEED,
      numRuns: CHANGES,
    },
  );
  const outcomes = {};
  // The projects share nothing, so each takes its own steps in order, side by side with the others.
  const runs = await Promise.allSettled(projects.map(async (one, index) => {
    const trail = [];
    for (const [n, [, step]] of [...picks.entries()].filter(([, [which]]) => which === index)) {
      const answer = await STEPS[step](one, n);
      const outcome = answer.structured.error?.reason ?? "succeeded";
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      trail.push(`${step}: ${outcome}`);
      await check(one, step, answer).catch((cause) => {
        throw new Error(`After ${trail.join(", ")}\n${answer.text}`, { cause });
      });
      assert.ok(!["internal_error", "invalid_args"].includes(outcome), answer.text);
      if (outcome === "would_lose" && step in DEPLOYS) await takeBack(one);
    }
    await takeBack(one);
    if (!(await one.containers()).length) {
      await check(one, "up", await DEPLOYS.up(one));
      assert.ok((await one.containers()).length, trail.join(", "));
    }
  }));
  console.log(outcomes);
  const reasons = runs.flatMap((run) => run.reason ?? []);
  if (reasons.length) throw new AggregateError(reasons);
});
