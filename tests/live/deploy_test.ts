/** The deploys, downs and destroys that would lose data or report a false success. @module */

import assert from "node:assert/strict";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { idle, refusedFor, relay, stack } from "./support/stacks.ts";
import { endOf } from "./support/calls.ts";
import { direct } from "./support/direct.ts";
import { BUSYBOX, inVolume } from "./support/engine.ts";

function withMcp(name, body) {
  labTest(name, async () => {
    await using mcp = await connect({ env: lab.env });
    await body(mcp);
  });
}

const withVolume = (data) => ({
  services: { db: idle({ volumes: ["data:/data"] }) },
  volumes: { data },
});
const anonymous = (rest = {}) => ({
  services: { db: idle({ volumes: ["/data"], environment: ["V=${V}"], ...rest }), web: idle() },
});

withMcp("a changed volume definition is refused until its loss is accepted", async (mcp) => {
  await using project = await stack(mcp, withVolume(null));
  succeeded(await project.up());
  await project.sh("db", "mkdir /data/a && touch /data/a/b");
  await project.save(withVolume({ labels: { backup: "daily" } }));
  const acceptLoss = [`${project.name}_data`];
  for (const action of ["project.up", "project.redeploy"]) {
    assert.deepEqual(refusedFor(await project.call(action)), acceptLoss);
  }
  assert.equal(await project.sh("db", "ls /data/a"), "b");
  succeeded(await project.call("project.up", { acceptLoss, watchSeconds: 0 }));
  assert.equal(await project.sh("db", "ls /data"), "");
});

withMcp("the advice keeps a changed volume, and an empty one is no loss", async (mcp) => {
  await using project = await stack(mcp, withVolume(null));
  succeeded(await project.up());
  await project.save(withVolume({ labels: { a: "1" } }));
  succeeded(await project.up());
  await project.sh("db", "echo 1 > /data/f");
  await project.save(withVolume({ external: true, name: `${project.name}_data` }));
  succeeded(await project.up());
  assert.equal(await project.sh("db", "cat /data/f"), "1");
  const destroy = await project.call("project.destroy", { removeVolumes: true });
  assert.deepEqual(refusedFor(destroy), [`${project.name}_data`]);
});

withMcp("an anonymous volume with data is never left behind, and can be pinned", async (mcp) => {
  await using project = await stack(mcp, anonymous(), "V=1\n");
  succeeded(await project.up());
  succeeded(await project.call("project.set_env", { variables: { V: "2" } }));
  succeeded(await project.up());
  await project.sh("db", "echo 1 > /data/f");
  succeeded(await project.up());
  succeeded(await project.call("project.restart", { watchSeconds: 0 }));
  const [name] = refusedFor(await project.call("project.down"));
  assert.deepEqual(refusedFor(await project.call("project.redeploy")), [name]);
  assert.deepEqual(refusedFor(await project.call("project.up", { forceRecreate: true })), [name]);
  succeeded(await project.call("project.set_env", { variables: { V: "3" } }));
  assert.deepEqual(refusedFor(await project.call("project.up")), [name]);
  await project.save({
    ...anonymous({ volumes: ["kept:/data"] }),
    volumes: { kept: { external: true, name } },
  });
  succeeded(await project.up());
  assert.equal(await project.sh("db", "echo $V $(cat /data/f)"), "3 1");
});

withMcp(
  "a network that was connected by hand is a loss, and one edited out is not",
  async (mcp) => {
    const file = (networks) => ({
      services: { db: idle({ networks }) },
      networks: { shared: { external: true, name: "unused_net" } },
    });
    await using project = await stack(mcp, file(["default", "shared"]));
    succeeded(await project.up());
    await project.save(file(["default"]));
    succeeded(await project.up());
    await docker("network", "connect", "unused_net", `${project.name}-db-1`);
    const forced = await project.call("project.up", { forceRecreate: true });
    assert.deepEqual(refusedFor(forced), [`${project.name}-db-1@unused_net`]);
  },
);

withMcp("services still find each other after their network's definition changed", async (mcp) => {
  const services = { a: idle(), b: idle() };
  await using project = await stack(mcp, { services });
  succeeded(await project.up());
  await project.save({ services, networks: { default: { labels: { x: "y" } } } });
  const guest = await docker(
    "run",
    "-d",
    "--network",
    `${project.name}_default`,
    BUSYBOX,
    "sleep",
    "99",
  );
  assertSays(failed(await project.up()), /still uses it/);
  await docker("rm", "--force", guest);
  succeeded(await project.up());
  await project.sh("a", "ping -c 1 -W 2 b");
});

withMcp("a destroy names the data in the folder, and deletes what it says", async (mcp) => {
  const volumes = ["./data:/data", "./conf:/conf:ro", "/anonymous", "named:/named"];
  await using project = await stack(mcp, {
    services: { db: idle({ volumes }) },
    volumes: { named: null },
  });
  succeeded(await project.up());
  await project.sh("db", "echo 1 > /data/f");
  const args = { removeFiles: true, removeVolumes: true };
  assert.deepEqual(refusedFor(await project.call("project.destroy", args)), ["./data"]);
  assert.equal(await project.sh("db", "cat /data/f"), "1");
  // The helper that this leaves makes Compose keep the volume in silence.
  succeeded(await mcp.call("volume_file.list", { volumeName: `${project.name}_named` }));
  const { structured } = succeeded(
    await project.call("project.destroy", { ...args, acceptLoss: ["./data"] }),
  );
  assert.equal(structured.data.deletedVolumes.length, 2);
  for (const name of structured.data.deletedVolumes) {
    await assert.rejects(docker("volume", "inspect", name));
  }
});

withMcp("a destroy that keeps the folder says that the project comes back", async (mcp) => {
  await using project = await stack(mcp, { services: { db: idle({ volumes: ["./never:/d"] }) } });
  const params = { projectId: project.projectId, removeFiles: true };
  const preview = succeeded(
    await mcp.call("change.preview", { action: "project.destroy", params }),
  );
  assert.deepEqual(preview.structured.data.losses, []);
  assertSays(failed(await project.call("project.destroy", {}, {})), /under a new ID/);
});

withMcp("no project takes another's name, however the file spells it", async (mcp) => {
  const services = `services: {a: {image: ${BUSYBOX}}}`;
  for (
    const args of [
      { name: "Shop", composeContent: services },
      { name: "other", composeContent: `"name": shop\n${services}` },
      { name: "other", composeContent: `name: \${N}\n${services}`, envContent: "N=shop" },
    ]
  ) {
    assert.equal((await mcp.call("project.create", args)).structured.error?.reason, "name_taken");
  }
  await using project = await stack(mcp, { services: { db: idle() } });
  for (const args of [{ name: "Shop" }, { composeContent: `"name": shop\n${services}` }]) {
    assert.equal(
      (await project.call("project.update", args)).structured.error?.reason,
      "name_taken",
    );
  }
  assertSays(failed(await mcp.call("project.create", { name: "e", composeContent: "" })), /empty/);
});

withMcp("a twin that was made elsewhere can't touch the first one's containers", async (mcp) => {
  await using project = await stack(mcp, { services: { a: idle() } });
  succeeded(await project.up());
  const ids = await project.ids();
  const composeContent = JSON.stringify({ services: { a: idle({ user: "1" }) } });
  const twin = await direct("POST", "/environments/0/projects", {
    name: project.name.toUpperCase(),
    composeContent,
  });
  for (const verb of ["up", "redeploy", "restart", "down", "destroy"]) {
    const { structured } = await project.call(`project.${verb}`, { projectId: twin.id });
    assert.equal(structured.error?.reason, "name_taken", verb);
  }
  assert.deepEqual(await project.ids(), ids);
  await direct("DELETE", `/environments/0/projects/${twin.id}/destroy`, { removeFiles: true });
});

withMcp("Arcane's own container is not taken down unasked", async (mcp) => {
  const labels = { "com.getarcaneapp.arcane": "true" };
  await using project = await stack(mcp, { services: { arcane: idle({ labels }) } });
  succeeded(await project.up());
  for (
    const [action, args] of [["project.down"], ["project.destroy"], ["project.up", {
      forceRecreate: true,
    }]]
  ) {
    assert.deepEqual(refusedFor(await project.call(action, args)), [`${project.name}-arcane-1`]);
  }
});

withMcp("a taken port or a missing network is refused before anything stops", async (mcp) => {
  const web = idle({ ports: ["127.0.0.2:${PORT}:80"] });
  await using project = await stack(mcp, { services: { web } }, "PORT=9201\n");
  succeeded(await project.up());
  const ids = await project.ids();
  succeeded(await project.call("project.set_env", { variables: { PORT: "8080" } }));
  assertSays(failed(await project.up()), /shop-web-1/);
  await project.save({
    services: { web: idle({ networks: ["gone"] }) },
    networks: { gone: { external: true } },
  });
  assertSays(failed(await project.up()), /gone/);
  assert.deepEqual(await project.ids(), ids);
});

withMcp("a renamed service gets its port once the orphan may go", async (mcp) => {
  const web = idle({ ports: ["127.0.0.2:9202:80"] });
  await using project = await stack(mcp, { services: { web } });
  succeeded(await project.up());
  await project.save({ services: { app: web } });
  assert.equal(failed(await project.up()).structured.changed, "no");
  const answer = succeeded(
    await project.call("project.up", { removeOrphans: true, watchSeconds: 0 }),
  );
  assert.deepEqual(answer.structured.data.removed, ["web"]);
  assert.deepEqual(Object.keys(await project.ids()), ["app"]);
});

withMcp("profiles, orphans, dependants and unapplied edits are named", async (mcp) => {
  const debug = idle({ profiles: ["debug"] });
  await using project = await stack(mcp, { services: { debug } });
  assert.equal((await project.up()).structured.error?.reason, "nothing_to_start");
  const web = idle({ depends_on: ["db"] });
  await project.save({ services: { debug, web, db: idle(), old: idle() } });
  assertSays(succeeded(await project.up()), /debug \(profile debug\)/);
  await project.save({ services: { web, db: idle({ user: "1" }) } });
  assertSays(await project.call("project.restart", { watchSeconds: 0 }), /changed for db/);
  assertSays(succeeded(await project.up()), /old is no longer in the file/, /db is needed by web/);
});

withMcp("a variable that is unset or cut is named, and no part of its value shows", async (mcp) => {
  const environment = { DB_PASSWORD: "${DB_PASSWORD}", PW: "${PW}" };
  await using project = await stack(
    mcp,
    { services: { db: idle({ environment }) } },
    "PW=ab$Xy9zq\n",
  );
  const answer = await project.up();
  assertSays(answer, /DB_PASSWORD/, /\bPW\b/);
  assertHides(answer, ["Xy9zq"]);
});

withMcp(
  "a redeploy to a crashing image gives the old image, the states and the log",
  async (mcp) => {
    const file = (tag) => ({
      services: { api: { image: `${lab.registry}/lab/api:${tag}`, stop_grace_period: "0s" } },
    });
    await using project = await stack(mcp, file(1));
    succeeded(await project.up());
    await project.save(file(2));
    const answer = failed(await project.call("project.redeploy"));
    assertSays(answer, /go back to: \S+lab\/api@sha256:/, /api - exited, exit 1/, /migration 0042/);
    assert.equal(answer.structured.changed, "partly");
    assert.doesNotMatch(answer.text, /refused/);
  },
);

withMcp("a deploy that Docker plainly refused has a known outcome", async (mcp) => {
  await using project = await stack(mcp, { services: { a: idle({ command: ["/nope"] }) } });
  const answer = failed(await project.up());
  assertSays(answer, /nope/, /a - created/);
  assert.equal(answer.structured.changed, "partly");
});

withMcp("a deploy that mends the database waits for the app's next health check", async (mcp) => {
  const healthcheck = { test: "ping -c 1 -W 1 db", interval: "3s", retries: 1 };
  await using project = await stack(mcp, { services: { db: idle(), app: idle({ healthcheck }) } });
  succeeded(await project.up());
  await docker("stop", `${project.name}-db-1`);
  const health = () => docker("inspect", "-f", "{{.State.Health.Status}}", `${project.name}-app-1`);
  while (await health() !== "unhealthy");
  succeeded(await project.call("project.up"));
  assert.equal(await health(), "healthy");
});

withMcp("a one-off's end is no failure", async (mcp) => {
  const services = { app: idle(), migrate: idle({ command: ["true"] }) };
  await using project = await stack(mcp, { services });
  assertSays(succeeded(await project.call("project.up")), /exited, exit 0/);
});

labTest("one crash in the last of 40 services is caught, in about 15 requests", async () => {
  await using proxy = relay();
  await using mcp = await connect({ env: proxy.env });
  const services = Object.fromEntries(
    Array.from({ length: 39 }, (_, n) => [`s${n + 10}`, idle({ network_mode: "none" })]),
  );
  const once = "until [ -e /go ]; do sleep 1; done; rm /go; echo boom; exit 1";
  services.s99 = idle({ command: ["sh", "-c", once], restart: "always" });
  await using project = await stack(mcp, { services });
  const sinceDeploy = () =>
    proxy.paths.length - 1 - proxy.paths.findLastIndex((path) => path.endsWith("/up"));
  succeeded(await project.call("project.up"));
  console.log({ requestsAfterDeploy: sinceDeploy() });
  assert.ok(sinceDeploy() <= 15, proxy.paths.join("\n"));

  proxy.paths.length = 0;
  const deploying = project.call("project.up", { forceRecreate: true, watchSeconds: 20 });
  const isWatching = () => proxy.paths.some((path) => path.endsWith("/up")) && sinceDeploy() > 3;
  while (!isWatching()) await new Promise((resolve) => setTimeout(resolve, 100));
  await project.sh("s99", "touch /go");
  assertSays(failed(await deploying), /s99 - (crashed|restarting)/);
});

withMcp(
  "data is not swapped for an empty place by a renamed volume or a blank variable",
  async (mcp) => {
    const file = (key) => ({
      services: { db: idle({ volumes: [`${key}:/data`, "${DIR}/tmp:/files"] }) },
      volumes: { [key]: null },
    });
    await using project = await stack(mcp, file("old"), "DIR=./here\n");
    succeeded(await project.up());
    await project.sh("db", "echo 1 > /data/f");
    await project.save(file("new"));
    assert.deepEqual(refusedFor(await project.up()), [`${project.name}_old`]);
    await project.save(file("old"));
    succeeded(await project.call("project.unset_env", { names: ["DIR"] }));
    assert.match(refusedFor(await project.up()).join(), /\/here\/tmp$/);
    succeeded(await project.call("project.down"));
    await project.save(file("new"));
    assert.deepEqual(refusedFor(await project.up()), [`${project.name}_old`]);
  },
);

withMcp(
  "a renamed service neither starts empty nor shares its data with the old one",
  async (mcp) => {
    const file = (name, volume) => ({
      services: { [name]: idle({ volumes: [volume] }) },
      volumes: { data: null },
    });
    for (const [volume, loss] of [["/data", /^[\da-f]{64}$/], ["data:/data", /-db-1$/]]) {
      await using project = await stack(mcp, file("db", volume));
      succeeded(await project.up());
      await project.sh("db", "echo 1 > /data/f");
      await project.save(file("postgres", volume));
      assert.match(refusedFor(await project.up()).join(), loss);
      const removing = await project.call("project.up", { removeOrphans: true, watchSeconds: 0 });
      assert.equal(removing.isError, volume === "/data", removing.text);
    }
  },
);

withMcp("a container name that is taken is refused before the old container goes", async (mcp) => {
  await using project = await stack(mcp, { services: { a: idle() } });
  succeeded(await project.up());
  const ids = await project.ids();
  await project.save({ services: { a: idle({ container_name: "chatty" }) } });
  assert.equal((await project.up()).structured.error?.reason, "would_fail");
  assert.deepEqual(await project.ids(), ids);
});

withMcp("a sync from Git is checked, and can't empty a volume", async (mcp) => {
  const folder = await Deno.makeTempDir();
  const git = (...args) => new Deno.Command("git", { args, cwd: folder }).output();
  async function commit(file) {
    await Deno.writeTextFile(`${folder}/compose.yaml`, JSON.stringify(file));
    await git("add", ".");
    await git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Edit");
  }
  const name = `git${crypto.randomUUID().slice(0, 8)}`;
  const call = (action, args) =>
    mcp.call(action, args, { confirm: true }).then((one) => endOf(mcp, one));
  const idOf = (answer) => succeeded(answer).structured.data.id;
  await git("init", "--initial-branch", "main");
  await commit(withVolume(null));
  const repositoryId = idOf(
    await call("git_repository.create", { name, url: `file://${folder}`, authType: "none" }),
  );
  const syncId = idOf(
    await call("gitops_sync.create", {
      name,
      repositoryId,
      branch: "main",
      composePath: "compose.yaml",
    }),
  );
  try {
    succeeded(await call("project.up", { projectId: name, watchSeconds: 0 }));
    await docker("exec", `${name}-db-1`, "sh", "-c", "echo 1 > /data/f");
    assertSays(succeeded(await call("gitops_sync.run", { syncId })), /running/);
    await commit({
      ...withVolume(null),
      services: { db: idle({ image: `${lab.registry}/none:1`, volumes: ["data:/data"] }) },
    });
    assertSays(failed(await call("gitops_sync.run", { syncId })), /not deployed for db/);
    await commit(withVolume({ labels: { a: "b" } }));
    assertSays(failed(await call("gitops_sync.run", { syncId })), /still whole/);
    assert.equal(await inVolume(`${name}_data`, "cat f"), "1");
  } finally {
    await call("gitops_sync.delete", { syncId });
    await call("git_repository.delete", { repositoryId });
    await call("project.destroy", { projectId: name, removeFiles: true, removeVolumes: true });
    await Deno.remove(folder, { recursive: true });
  }
});
