import assert from "node:assert/strict";
import { arcaneSays, inTurn, runScripted, scripted } from "../support/scripted.ts";
import { inspected, listed } from "./fixtures.ts";

const HEX = "a".repeat(64);
const ARCANE = { "com.getarcaneapp.arcane": "true" };
const volume = (name, destination) => ({ type: "volume", name, destination });
const up = (id, rest?) => listed(id, "Up 2 days", rest);
const changes = ({ calls }) => calls.filter(({ id }) => !/\.(list|get|logs|sizes)$/.test(id));
const lost = ({ failure }) => failure?.losses?.map(({ name }) => name);

for (
  const [action, args, reply] of [
    ["container.start", { containerId: "app" }, {}],
    ["container.restart", { containerId: "app" }, {}],
    ["container.unpause", { containerId: "app" }, {}],
    ["container.create", { name: "app", image: "app" }, { id: "app" }],
    ["container.start_all", {}, { started: ["app"] }],
    ["container.start_stopped", {}, { started: ["app"] }],
    ["container.redeploy", { containerId: "app" }, { id: "app" }],
    ["container.edit", { containerId: "app", user: "1" }, { id: "app" }],
  ]
) {
  const run = (status, rest = {}) => {
    let isSent = false;
    return runScripted(action, args, {
      [action]: () => (isSent = true, reply),
      "container.list": () => [listed("app", isSent ? status : "Up 2 days")],
      "container.get": inspected("app", {}),
      "container.logs": { lines: ["no config"] },
      ...rest,
    }, { version: "2.17.0" });
  };

  Deno.test(`${action} fails with the log when the container exits with 1`, async () => {
    const { failure, text } = await run("Exited (1) 1 second ago");
    assert.deepEqual([failure.reason, failure.changed], ["service_failed", "partly"]);
    assert.match(text, /exit 1[^]*no config/);
  });

  Deno.test(`${action} says how long it watched a container that stays up`, async () => {
    const { data } = await run("Up 1 second");
    assert.equal(data.watchedSeconds, 6);
  });

  Deno.test(`${action} goes on for a key that can't list, and says so`, async () => {
    const { failure, warnings } = await run("", { "container.list": arcaneSays("No.", 403) });
    assert.equal(failure, undefined);
    assert.match(warnings.join(), /container\.list/);
  });
}

const HOST = [
  up("arcane", { labels: { ...ARCANE, "com.getarcaneapp.arcane.depends-on": "proxy" } }),
  up("proxy"),
  up("scratch", { mounts: [volume(HEX, "/data")] }),
  up("plain"),
];
const host = (action, rest = {}) => ({
  [action]: {},
  "container.list": HOST,
  "container.get": ({ containerId }) => (
    { ...inspected(containerId, {}), hostConfig: { autoRemove: containerId === "scratch" } }
  ),
  ...rest,
});

for (
  const [action, args, losses] of [
    ["container.stop", { containerId: "arcane" }, ["arcane"]],
    ["container.stop", { containerId: "proxy" }, ["proxy"]],
    ["container.stop", { containerId: "scr" }, ["scratch"]],
    ["container.stop", { containerId: "plain" }],
    ["container.stop", { containerId: "scratch", acceptLoss: ["scratch"] }],
    ["container.kill", { containerId: "scratch" }, ["scratch"]],
    ["container.kill", { containerId: "scratch", signal: "SIGHUP" }],
    ["container.pause", { containerId: "arcane" }, ["arcane"]],
    ["container.pause", { containerId: "scratch" }],
    ["container.delete", { containerId: "arcane", force: true }, ["arcane"]],
    ["network.disconnect", { networkId: "n", containerId: "proxy" }, ["proxy"]],
    ["container.stop_all", {}, ["proxy", "scratch"]],
    ["container.stop_all", { acceptLoss: ["proxy"] }, ["proxy", "scratch"]],
  ]
) {
  Deno.test(`${action} ${JSON.stringify(args)} loses ${losses ?? "nothing unasked"}`, async () => {
    const outcome = await runScripted(action, args, host(action), { version: "2.17.0" });
    assert.deepEqual([lost(outcome), changes(outcome).length], [losses, losses ? 0 : 1]);
  });
}

Deno.test("an ordinary stop asks nothing, and one that accepts a loss needs approval", async () => {
  await using server = scripted(host("container.stop"));
  assert.equal((await server.call("container.stop", { containerId: "plain" })).isError, false);
  const accepted = { containerId: "scratch", acceptLoss: ["scratch"] };
  const { error } = (await server.call("container.stop", accepted)).structured;
  assert.equal(error.reason, "needs_confirmation");
  assert.match(error.message, /Lost for good - scratch.*anonymous volumes at \/data/);
});

for (
  const [mounts, sent] of [
    [[volume(HEX, "/a")], [["container.delete", "true"]]],
    [[volume("db", "/b")], [["container.delete", "false"]]],
    [[volume(HEX, "/a"), volume("db", "/b")], [["container.delete", "false"], [
      "volume.delete",
      HEX,
    ]]],
    [undefined, [["container.delete", "false"]]],
  ]
) {
  const names = mounts?.map(({ name }) => name.slice(0, 4)) ?? "unknown ones";
  Deno.test(`a delete with the volumes ${names} takes no named one`, async () => {
    const outcome = await runScripted("container.delete", { containerId: "app", volumes: true }, {
      ...mounts && { "container.list": [listed("app", "Exited (0) now", { mounts })] },
      "container.delete": {},
      "volume.delete": {},
    });
    const seen = changes(outcome).map((
      { id, args },
    ) => [id, args.volumeName ?? args.volumes ?? "false"]);
    assert.deepEqual(seen, sent);
  });
}

function replaceable(action, size, details = {}) {
  return {
    [action]: {},
    "container.list": [up("1234", { names: ["app"], mounts: [volume(HEX, "/data")] })],
    "container.get": { ...inspected("1234", {}), name: "app", ...details },
    "volume.sizes": [{ name: HEX, size }],
    "volume_file.list": [],
  };
}

for (const action of ["container.redeploy", "updater.container_update"]) {
  Deno.test(`${action} sends the ID for a name, unless data would be left behind`, async () => {
    const run = (size) => runScripted(action, { containerId: "app" }, replaceable(action, size));
    assert.equal(changes(await run(0))[0].args.containerId, "1234");
    assert.deepEqual(lost(await run(4096)), [HEX]);
  });
}

Deno.test("an edit that leaves out a hidden variable would lose it", async () => {
  const config = { env: ["TZ=UTC", "DB_PASSWORD=s3cr3t-s3cr3t"] };
  const outcome = await runScripted(
    "container.edit",
    { containerId: "app", environment: ["LANG=C"] },
    replaceable("container.edit", 0, { config }),
    { version: "2.17.0" },
  );
  assert.deepEqual(lost(outcome), ["DB_PASSWORD"]);
});

const pending = (id, rest?) => up(id, { updateInfo: { hasUpdate: true }, ...rest });
const OPTED_OUT = { labels: { "com.getarcaneapp.arcane.updater": "false" } };
const BEFORE = [pending("a"), pending("b"), pending("out", OPTED_OUT), up("current")];

Deno.test("the updater's dry run names the containers that this version would update", async () => {
  for (const [version, names] of [["2.0.0", ["a", "b"]], ["2.17.1", ["a", "b", "out"]]]) {
    const script = { "container.list": BEFORE, "updater.run": { skipped: 1 } };
    const { data } = await runScripted("updater.run", { dryRun: true }, script, { version });
    assert.deepEqual(data.items.map(({ resourceName }) => resourceName), names);
  }
});

Deno.test("the updater's counts are those of containers, and a crash is a failure", async () => {
  const fresh = (name, status) => listed(`new-${name}`, status, { names: [name], imageId: "new" });
  const after = [fresh("a", "Up 1 second"), fresh("b", "Exited (1) now"), ...BEFORE.slice(2)];
  const { failure, data } = await runScripted("updater.run", {}, {
    "container.list": inTurn(BEFORE, after),
    "image.list": [{ id: "sha256:old", repoDigests: ["app@sha256:0ld"] }],
    "updater.run": { checked: 3, updated: 3 },
  });
  assert.equal(failure.reason, "service_failed");
  assert.deepEqual(
    data.items.map(({ resourceName, status, goBackTo }) => [resourceName, status, goBackTo]),
    [["a", "updated", "app@sha256:0ld"], ["b", "failed", "app@sha256:0ld"]],
  );
});

Deno.test("a container that ends and is removed is not called a success", async () => {
  const { started, text } = await runScripted("container.create", { name: "job", image: "app" }, {
    "container.create": { id: "job" },
    "container.list": [],
  });
  assert.equal(started, true);
  assert.doesNotMatch(text, /succeeded/);
});
