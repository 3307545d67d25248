/** Deploys of an Arcane that answers from a script, for what a real one can't be made to show. @module */

import assert from "node:assert/strict";
import { parseCompose } from "../../workflows/compose/parse.ts";
import { networkHash, serviceHash, volumeHash } from "../../workflows/deploy/hashes.ts";
import { SOME_ID } from "../support/dispatcher.ts";
import { arcaneSays, inTurn, runScripted } from "../support/scripted.ts";
import { listed } from "./fixtures.ts";

const HASH = "com.docker.compose.config-hash";
const ANONYMOUS = "a".repeat(64);
const CONFIG = { command: null, entrypoint: null, image: "app:1", networks: { default: null } };
const NETWORK = {
  id: "n1",
  name: "shop_default",
  labels: { "com.docker.compose.project": "shop" },
};

function member(service, status = "Up 2 days", { labels = {}, ...rest } = {}, config = CONFIG) {
  return listed(service, status, {
    image: "app:1",
    labels: {
      "com.docker.compose.project": "shop",
      "com.docker.compose.service": service,
      [HASH]: serviceHash(config),
      ...labels,
    },
    ...rest,
  });
}

function arcane(configs, containers, top = "", rest = {}) {
  const project = { id: SOME_ID, name: "shop", path: "/p/shop" };
  const composeContent = `services: ${JSON.stringify(configs)}\n${top}`;
  const runtimeServices = Object.entries(configs).map(([name, serviceConfig]) => (
    { name, status: "running", containerId: name, containerName: name, serviceConfig }
  ));
  return {
    "project.compose": { ...project, composeContent },
    "project.runtime": { ...project, runtimeServices },
    "project.list": [project],
    "container.list": containers,
    "container.logs": { lines: ["boom"] },
    "image.list": [{ id: "sha256:old", repoTags: ["app:1"] }],
    "network.list": [NETWORK],
    "volume.list": [],
    "volume.sizes": [{ name: ANONYMOUS, size: 5 }, { name: "shop_data", size: 5 }],
    "activity.list": [],
    "settings.get": [],
    "project.up": {},
    ...rest,
  };
}

const run = (id, script, args = {}, version = "2.8.0") =>
  runScripted(id, { projectId: SOME_ID, ...args }, script, { version, history: false });
const sent = ({ calls }, id) => calls.filter((call) => call.id === id);
const lossesOf = ({ failure }) => failure?.losses?.map(({ name }) => name);

Deno.test("the hashes are those that Compose put on a real project", () => {
  const { volumes, networks } = parseCompose({ composeContent: "volumes: {data: }" }, {
    name: "shop",
  });
  assert.match(volumeHash(volumes.data), /^4e9994dd3f18d200/);
  assert.match(networkHash(networks.default), /^cf68f29b281a26ea/);
  const web = {
    command: null,
    entrypoint: null,
    environment: { UPSTREAM: "postgres://shop:fake-url-password-2222@db:5432/shop", TZ: "UTC" },
    image: "127.0.0.1:5000/shop/web:latest",
    networks: { default: null },
    ports: [{
      mode: "ingress",
      host_ip: "127.0.0.2",
      target: 8080,
      published: "8080",
      protocol: "tcp",
    }],
    restart: "unless-stopped",
  };
  assert.match(serviceHash({ ...web, depends_on: { db: {} } }), /^8d282dc3eb7df366/);
});

for (const crashAt of [undefined, 3]) {
  Deno.test(`40 services are deployed and checked in few requests (crash at: ${crashAt})`, async () => {
    const names = Array.from({ length: 40 }, (_, index) => `s${index + 10}`);
    let began;
    function list() {
      if (began === undefined) return [];
      const seconds = Math.floor((performance.now() - began) / 1000);
      return names.map((name) => {
        const up = name === "s49" && seconds >= crashAt ? seconds - crashAt : seconds;
        return member(name, `Up ${up} seconds`);
      });
    }
    const script = arcane(Object.fromEntries(names.map((name) => [name, CONFIG])), list, "", {
      "project.up": () => void (began = performance.now()),
    });
    const { failure, calls, text } = await run("project.up", script, {}, "2.0.0");
    if (crashAt) assert.match(text, /s49 - crashed, and Docker restarted it[^]*boom/);
    else assert.equal(failure, undefined);
    const ids = calls.map(({ id }) => id);
    const counted = crashAt ? ids.slice(ids.indexOf("project.up") + 1) : ids;
    assert.ok(counted.length <= 15, counted.join());
  });
}

Deno.test("a restart that uptimes can't show is seen by the new network endpoint", async () => {
  const names = ["a", "b", "c", "d"];
  const look = (last) =>
    names.map((name) => {
      const networks = { shop_default: { endpointId: name === "d" ? last : name } };
      return member(name, "Up Less than a second", { networkSettings: { networks } });
    });
  const configs = Object.fromEntries(names.map((name) => [name, CONFIG]));
  const { failure } = await run("project.up", arcane(configs, inTurn([], look("1"), look("2"))));
  assert.match(failure.message, /d - crashed/);
});

Deno.test("watchSeconds sets how long what was started is watched", async () => {
  const script = arcane({ app: CONFIG }, inTurn([], [member("app", "Up 1 second")]));
  const result = await run("project.up", script, { watchSeconds: 120 });
  assert.equal(result.data.watchedSeconds, 120);
  assert.ok(sent(result, "container.list").length < 20);
});

const WITH_DATA = { ...CONFIG, volumes: [{ type: "volume", source: "data", target: "/d" }] };

function relabelled(definition = "{labels: {a: b}}", volume = {}) {
  const mounts = [{ type: "volume", name: "shop_data", destination: "/d", rw: true }];
  return arcane(
    { db: WITH_DATA },
    [member("db", undefined, { mounts }, WITH_DATA)],
    `volumes: {data: ${definition}}`,
    {
      "volume.list": [{ name: "shop_data", driver: "local", labels: { [HASH]: "old" }, ...volume }],
    },
  );
}

Deno.test("a changed volume is a loss before 2.7, a warning after, and asked for by recreateVolumes", async () => {
  const refused = await run("project.up", relabelled(), {}, "2.6.0");
  assert.deepEqual([lossesOf(refused), sent(refused, "project.up")], [["shop_data"], []]);
  assert.match((await run("project.up", relabelled())).warnings.join(), /keeps its data/);
  const params = { projectId: SOME_ID, recreateVolumes: true };
  const { text } = await runScripted(
    "change.preview",
    { action: "project.up", params },
    relabelled(),
    { version: "2.8.0" },
  );
  assert.match(text, /Deletes all data in shop_data/);
});

Deno.test("a changed volume that only points at a share is no loss", async () => {
  const script = relabelled(undefined, { options: { type: "nfs", device: ":/export" } });
  assert.equal((await run("project.up", script, {}, "2.6.0")).failure, undefined);
});

Deno.test("a label that a global variable fills is not taken for a change", async () => {
  const script = relabelled('{labels: {a: "${GLOBAL}"}}', { labels: { [HASH]: "old", a: "x" } });
  assert.equal((await run("project.up", script, {}, "2.6.0")).failure, undefined);
});

function anonymous(rest = {}, labels = {}) {
  const mounts = [{ type: "volume", name: ANONYMOUS, destination: "/d", rw: true }];
  return arcane({ db: CONFIG }, [member("db", undefined, { mounts, labels })], "", rest);
}

Deno.test("whatever may replace a container with an anonymous volume is refused", async () => {
  const always = { "settings.get": [{ key: "defaultDeployPullPolicy", value: "always" }] };
  const moved = { "image.list": [{ id: "sha256:new", repoTags: ["docker.io/library/app:1"] }] };
  for (
    const [id, script, args] of [
      ["project.up", anonymous({}, { [HASH]: "other" })],
      ["project.up", anonymous(always)],
      ["project.up", anonymous(moved)],
      ["project.up", anonymous(), { pullPolicy: "always" }],
      ["project.update_services", anonymous(), { services: ["db"] }],
      ["project.redeploy", anonymous()],
      ["project.down", anonymous()],
    ]
  ) assert.deepEqual(lossesOf(await run(id, script, args)), [ANONYMOUS], id);
  assert.equal((await run("project.up", anonymous())).failure, undefined);
});

Deno.test("a size of 0 is checked by a listing, and a key that may not look is only warned", async () => {
  const edited = (rest) => anonymous({ "volume.sizes": [], ...rest }, { [HASH]: "other" });
  const files = (
    { path },
  ) => [{ name: "x", path: `${path === "/" ? "" : path}/x`, isDirectory: path === "/" }];
  assert.deepEqual(
    lossesOf(await run("project.up", edited({ "volume_file.list": files }), {}, "2.0.0")),
    [ANONYMOUS],
  );
  assert.equal(
    (await run("project.up", edited({ "volume_file.list": [] }), {}, "2.0.0")).failure,
    undefined,
  );
  assert.match((await run("project.up", edited(), {}, "2.0.0")).warnings.join(), /left behind/);
});

Deno.test("a network that was connected by hand is connected again where Arcane can", async () => {
  const networks = { shop_default: {}, proxy: { ipamConfig: { ipv4Address: "10.0.0.9" } } };
  const script = arcane(
    { web: CONFIG },
    [member("web", undefined, { networkSettings: { networks } })],
    "",
    {
      "container.get": () => ({
        id: "web",
        state: {},
        networkSettings: { networks: isDeployed ? {} : networks },
      }),
      "project.up": () => void (isDeployed = true),
      "network.connect": {},
    },
  );
  let isDeployed = false;
  const result = await run("project.up", script, { forceRecreate: true }, "2.9.0");
  const [{ args }] = sent(result, "network.connect");
  assert.deepEqual([args.networkId, args.containerId, args.ipv4Address], [
    "proxy",
    "web",
    "10.0.0.9",
  ]);
});

Deno.test("doubled networks are refused with the one to delete, or mended by the deploy that made them", async () => {
  const networkSettings = { networks: { shop_default: { networkId: "n1" } } };
  const containers = [member("web", undefined, { networkSettings })];
  const both = [NETWORK, { ...NETWORK, id: "n2" }];
  const refused = await run(
    "project.up",
    arcane({ web: CONFIG }, containers, "", { "network.list": both }),
  );
  assert.match(refused.failure.message, /2 networks named shop_default.*unused n2/);
  const mended = await run(
    "project.up",
    arcane({ web: CONFIG }, containers, "", {
      "network.list": inTurn([], both, [NETWORK]),
      "network.delete": {},
    }),
  );
  assert.deepEqual([
    sent(mended, "network.delete").map(({ args }) => args.networkId),
    mended.warnings,
  ], [["n2"], []]);
});

Deno.test("an error that left every container as it was changed nothing", async () => {
  const refusal = { "project.up": arcaneSays("Error response from daemon: no space left") };
  const { failure } = await run(
    "project.up",
    arcane({ web: CONFIG }, [member("web")], "", refusal),
  );
  assert.equal(failure.changed, "no");
});

Deno.test("a destroy that leaves a container is no success", async () => {
  const script = arcane({ web: CONFIG }, [member("web")], "", { "project.destroy": {} });
  assert.equal((await run("project.destroy", script)).failure.reason, "not_removed");
});

Deno.test("data in the folder is found when the host knows the folder by another path", async () => {
  const resolved = {
    ...CONFIG,
    volumes: [{ type: "bind", source: "/host/shop/data", target: "/d" }],
  };
  const mounts = [{ type: "bind", source: "/host/shop/certs", destination: "/c" }];
  const script = arcane({ db: resolved }, [listed("proxy", "Up 1 day", { mounts })]);
  script["project.compose"].composeContent = "services: {db: {volumes: [./data:/d]}}";
  assert.deepEqual(lossesOf(await run("project.destroy", script, { removeFiles: true })), [
    "./certs",
    "./data",
  ]);
});

Deno.test("a sync from Git is planned as a redeploy, and its services are watched", async () => {
  const git = { "gitops_sync.get": { projectId: SOME_ID }, "gitops_sync.run": { success: true } };
  const sync = (script) =>
    runScripted("gitops_sync.run", { syncId: "s" }, script, { version: "2.8.0" });
  assert.deepEqual(lossesOf(await sync(anonymous(git))), [ANONYMOUS]);
  const crashing = inTurn([member("web")], [member("web", "Exited (1) now")]);
  assert.match(
    (await sync(arcane({ web: CONFIG }, crashing, "", git))).failure.message,
    /web - exited/,
  );
});

Deno.test("a new sync can't take a project's name", async () => {
  const args = {
    name: "s",
    repositoryId: "r",
    branch: "main",
    composePath: "c.yml",
    projectName: "Shop",
  };
  const { failure } = await runScripted("gitops_sync.create", args, arcane({}, []));
  assert.equal(failure.reason, "name_taken");
});

Deno.test("after 2.8, COMPOSE_REMOVE_ORPHANS in .env makes an orphan's data a loss", async () => {
  const mounts = [{ type: "volume", name: ANONYMOUS, destination: "/data", rw: true }];
  const script = arcane({ web: CONFIG }, [
    member("web"),
    member("old", "Up 2 days", { mounts, image: "db:1" }),
  ]);
  script["project.compose"].envContent = "COMPOSE_REMOVE_ORPHANS=true\n";
  assert.equal(lossesOf(await run("project.up", script)), undefined);
  assert.deepEqual(lossesOf(await run("project.up", script, {}, "2.17.0")), [ANONYMOUS]);
});

Deno.test("the files that COMPOSE_FILE names take the override's place", async () => {
  const script = arcane({ web: CONFIG }, [member("web")], "", {
    "project_file.get": { content: "services: {debug: {image: a, profiles: [prod]}}" },
  });
  Object.assign(script["project.compose"], {
    composeFiles: ["compose.yaml", "prod.yaml"],
    overrideContent: "services: {other: {image: a, profiles: [dev]}}",
  });
  const { data } = await run("project.plan", script, {}, "2.17.0");
  assert.deepEqual(data.notStarted, ["debug (profile prod)"]);
});
