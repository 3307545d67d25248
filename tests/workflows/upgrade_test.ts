import assert from "node:assert/strict";
import fc from "fast-check";
import { parse } from "yaml";
import { parseHistory } from "../../workflows/history/format.ts";
import { unfinishedChange } from "../../workflows/history/store.ts";
import { countPending } from "../../workflows/upgrade/pending.ts";
import { pinOf, withoutPin, withPin, writtenImage } from "../../workflows/upgrade/pin.ts";
import { DB, HISTORY, onShop, refusal, VERSIONS, WEB } from "./sample_project.ts";

const BAD = { version: "3", crash: "FATAL no schema" };
const rowOf = ({ data }, name = "shop") => data.projects.find(({ project }) => project === name);
const optOut = (shop, service) =>
  shop.containerOf(service).summary.labels["com.getarcaneapp.arcane.updater"] = "Off";
const touches = ({ server }) => server.writes().filter((request) => !/pull|check/.test(request));

for (const version of VERSIONS) {
  Deno.test(`on ${version}, a bad release is rolled back, skipped, and replaced by its fix`, async () => {
    await using shop = onShop(version);
    const first = shop.files();
    shop.publish(WEB, BAD);
    const { data: { updates } } = await shop.ok("fleet.check_updates");
    assert.deepEqual(updates.map(({ service }) => service), ["web"]);

    const answer = await shop.call("fleet.upgrade");
    assert.equal(answer.error.reason, "rolled_back", answer.text);
    assert.match(rowOf(answer).log.join(), /FATAL no schema/);
    assert.equal(shop.runs(), "running 1");
    assert.match(shop.project.composeContent, /web:latest@sha256:\w{64} # pinned/);
    assert.equal(rowOf(await shop.ok("fleet.upgrade")).outcome, "skipped");
    assert.match((await shop.ok("fleet.updates")).data.pinned[0].why, /was rolled back/);

    shop.publish(WEB, { version: "4" });
    const fixed = rowOf(await shop.ok("fleet.upgrade"));
    assert.deepEqual([fixed.outcome, fixed.watchedSeconds], ["upgraded", 60]);
    assert.match(fixed.images, /^web \w{12} → 4$/);
    assert.deepEqual([shop.runs(), shop.files()], ["running 4", first]);

    assert.match((await shop.ok("project.undo")).text, /a release newer than 4 \(\w{12}\)\./);
    assert.equal(shop.runs(), "running 1");
    assert.equal(rowOf(await shop.ok("project.upgrade")).outcome, "skipped");
  });

  Deno.test(`on ${version}, a volume is backed up stopped, and three backups are kept`, async () => {
    await using shop = onShop(version);
    const own = (await shop.ok("volume_backup.create", { volumeName: "shop_data" })).data.backupId;
    const states = [];
    shop.hooks.before = (method, path) => {
      if (method === "POST" && /backups$/.test(path)) {
        states.push(shop.containerOf("db").summary.state);
      }
    };
    const made = [];
    for (const version of ["2", "3", "4", "5"]) {
      shop.publish(DB, { version });
      made.push(rowOf(await shop.ok("project.upgrade", { services: ["db"] })).backups[0].backupId);
    }
    assert.deepEqual(states, Array(4).fill("exited"));
    const kept = shop.engine.backups.map(({ summary }) => summary.id);
    assert.deepEqual(kept.toSorted(), [own, ...made.slice(1)].toSorted());
    assert.deepEqual([shop.runs("db"), shop.runs("web")], ["running 5", "running 1"]);
    assert.ok((await shop.call("project.undo", {}, false)).text.includes(made.at(-1)));
  });
}

Deno.test("the projects of a host go down one at a time, and are watched side by side", async () => {
  await using shop = onShop();
  const composeContent =
    `services:\n  db:\n    image: ${DB}\n    volumes: [data:/data]\nvolumes:\n  data:\n`;
  for (const name of ["wiki", "blog"]) {
    await shop.server.call("project.create", { name, composeContent });
    await shop.ok("project.up", { projectId: name });
  }
  const stopped = () =>
    shop.engine.containers.filter(({ details, summary }) =>
      details.name.endsWith("-db-1") && summary.state === "exited"
    );
  const stoppedAtBackups = [];
  shop.hooks.before = async (method, path) => {
    if (method !== "POST" || !/backups$/.test(path)) return;
    await new Promise((resolve) => setTimeout(resolve, 10_000));
    stoppedAtBackups.push(stopped().length);
  };
  shop.publish(DB, { version: "2" });
  const began = Date.now();
  const { data } = await shop.ok("fleet.upgrade", { projects: ["shop", "wiki", "blog"] });
  assert.deepEqual(data.projects.map(({ outcome }) => outcome), Array(3).fill("upgraded"));
  assert.deepEqual(stoppedAtBackups, [1, 1, 1]);
  assert.ok(Date.now() - began < 2 * 60_000, "by the fake clock, the three watches overlap");
});

Deno.test("the question names what goes down, and what is and isn't backed up", async () => {
  await using shop = onShop();
  shop.containerOf("web").summary.mounts.push({
    type: "bind",
    source: "/srv/pages",
    destination: "/p",
    rw: true,
  });
  shop.publish(DB, { version: "2" });
  await shop.ok("fleet.check_updates");
  for (const action of ["project.upgrade", "fleet.upgrade"]) {
    const { text } = await shop.call(action, {}, false);
    assert.match(text, /Goes down: shop-db-1, shop-web-1\./);
    assert.match(text, /Backed up first: shop_data\.\s+Not backed up: \/srv\/pages \(bind mount\)/);
  }
  shop.engine.volumes.find(({ summary }) => summary.name === "shop_data").size = 2 ** 30 + 1;
  assert.match((await shop.call("project.upgrade", {}, false)).text, /shop_data \(over 1 GiB\)/);
  assert.match(
    (await shop.call("project.upgrade", { backup: true }, false)).text,
    /first: shop_data/,
  );
  assert.deepEqual(touches(shop), []);
});

Deno.test("another tag that crashes leaves the file as it was", async () => {
  await using shop = onShop();
  const first = shop.files();
  const answer = await shop.call("project.upgrade", { images: { web: "3" } });
  assert.match(answer.text, /migration 0007 failed/);
  assert.deepEqual([rowOf(answer).outcome, shop.runs(), shop.files()], [
    "rolled_back",
    "running 1",
    first,
  ]);
});

Deno.test("a failed pull touches nothing", async () => {
  await using shop = onShop();
  const answer = await shop.call("project.upgrade", { images: { web: "nope" } });
  assert.deepEqual([answer.error.reason, answer.changed, touches(shop)], [
    "upgrade_failed",
    "no",
    [],
  ]);
});

for (
  const params of [{ images: { web: "a b" } }, { images: { wbe: "2" } }, { services: ["wbe"] }]
) {
  Deno.test(`${JSON.stringify(params)} is refused before the question`, async () => {
    await using shop = onShop();
    const { error } = await shop.call("project.upgrade", params, false);
    assert.match(error.message, /wbe|"a b"/);
    assert.deepEqual(shop.server.writes(), []);
  });
}

Deno.test("a failed backup starts the old containers again, and deploys nothing", async () => {
  await using shop = onShop();
  shop.publish(DB, { version: "2" });
  shop.hooks.before = (method, path) =>
    method === "POST" && /backups$/.test(path) ? refusal(500, "no space left") : undefined;
  const row = rowOf(await shop.call("project.upgrade"));
  assert.match(`${row.outcome} ${row.why}`, /^failed .*no space left/s);
  assert.deepEqual([shop.runs("db"), shop.runs("web")], ["running 1", "running 1"]);
  assert.equal(unfinishedChange(parseHistory(shop.folder[HISTORY])), undefined);
});

Deno.test("with rollback false, the failure says what runs, and undo goes back", async () => {
  await using shop = onShop();
  shop.publish(WEB, BAD);
  const answer = await shop.call("project.upgrade", { rollback: false });
  assert.ok(rowOf(answer).running.includes("web - exited, exit 1, new image"), answer.text);
  assert.match(answer.next.join(), /project\.undo/);
  await shop.ok("project.undo");
  assert.equal(shop.runs(), "running 1");
});

Deno.test("a service that was failing before is not blamed", async () => {
  await using shop = onShop();
  const { summary, details } = shop.containerOf("db");
  details.state.exitCode = 1;
  Object.assign(summary, { state: "restarting", status: "Restarting (1) 1 second ago" });
  assert.equal(rowOf(await shop.ok("project.upgrade")).outcome, "upgraded");
});

const SKIPPED = {
  "is stopped": [(shop) => shop.ok("project.down"), /stopped/],
  "is opted out": [(shop) => optOut(shop, "web"), /web is opted out/],
  "is Arcane itself": [
    (shop) => shop.containerOf("db").summary.labels["com.getarcaneapp.arcane"] = "true",
    /Arcane itself/,
  ],
  "lends its network to a stranger": [(shop) => {
    const { summary } = shop.engine.containers.find(({ details }) => details.name === "chatty");
    summary.hostConfig = { networkMode: `container:${shop.containerOf("web").summary.id}` };
  }, /would lose chatty/],
};
for (const [name, [arrange, why]] of Object.entries(SKIPPED)) {
  Deno.test(`fleet.upgrade skips a project that ${name}, and says so`, async () => {
    await using shop = onShop();
    await arrange(shop);
    const sent = touches(shop).length;
    const row = rowOf(await shop.ok("fleet.upgrade"));
    assert.equal(row.outcome, "skipped");
    assert.match(row.why, why);
    assert.equal(touches(shop).length, sent);
  });
}

Deno.test("an opted-out service is never carried along by a deploy", async () => {
  await using shop = onShop();
  optOut(shop, "db");
  shop.publish(DB, { version: "2" });
  await shop.ok("image.pull", { imageName: DB });
  assert.match(rowOf(await shop.ok("fleet.upgrade")).why, /db is opted out/);
  assert.equal(shop.runs("db"), "running 1");
});

Deno.test("an image that was pulled and never deployed is still an update", async () => {
  await using shop = onShop();
  await shop.ok("project.pull");
  const { updates } = (await shop.ok("fleet.check_updates")).data;
  assert.deepEqual(updates.map(({ image }) => image), [WEB]);
});

Deno.test("a project from Git is told what a pin is worth there", async () => {
  await using shop = onShop();
  shop.project.gitOpsManagedBy = "sync-1";
  assert.match(
    (await shop.call("project.upgrade", { images: { web: "3" } })).text,
    /in the repository/,
  );
  shop.publish(WEB, BAD);
  assert.match((await shop.call("project.upgrade")).text, /lasts only until the next sync/);
});

Deno.test("without a history, a bad release is still rolled back and skipped", async () => {
  await using shop = onShop("2.0", { history: false });
  shop.publish(WEB, BAD);
  assert.equal(rowOf(await shop.call("project.upgrade")).outcome, "rolled_back");
  assert.equal(rowOf(await shop.ok("project.upgrade")).outcome, "skipped");
  assert.deepEqual(shop.folder, {});
});

for (let cut = 1; cut <= 12; cut++) {
  Deno.test(`after Arcane is lost at change ${cut}, the project runs or undo mends it`, async () => {
    await using shop = onShop();
    shop.publish(DB, BAD);
    let changes = 0;
    shop.hooks.before = (method) => {
      if (method !== "GET") changes++;
      if (changes > cut) throw new TypeError("connection reset");
    };
    assert.ok((await shop.call("project.upgrade", { services: ["db"] })).error);
    shop.hooks.before = () => undefined;
    const open = shop.folder[HISTORY] && unfinishedChange(parseHistory(shop.folder[HISTORY]));
    if (open) {
      assert.equal((await shop.call("project.upgrade")).error.reason, "busy");
      await shop.ok("project.undo");
      assert.equal(unfinishedChange(parseHistory(shop.folder[HISTORY])), undefined);
    }
    assert.equal(shop.runs("db"), "running 1");
  });

  Deno.test(`a cancel at change ${cut} leaves the old image running`, async () => {
    await using shop = onShop();
    shop.publish(DB, BAD);
    const cancel = new AbortController();
    let changes = 0;
    shop.hooks.before = (method) => void (method !== "GET" && ++changes === cut && cancel.abort());
    const params = { projectId: shop.project.id, services: ["db"] };
    await shop.server.call("project.upgrade", params, { confirm: true }, { signal: cancel.signal });
    await shop.server.clock.advance(200_000);
    assert.equal(shop.runs("db"), "running 1");
  });
}

Deno.test("a project that a cut-off upgrade left down fails the next run, however late", async () => {
  await using shop = onShop();
  shop.publish(DB, { version: "2" });
  let isLost = false;
  shop.hooks.before = (method, path) => {
    isLost ||= method === "POST" && /backups$/.test(path);
    if (isLost) throw new TypeError("connection reset");
  };
  assert.ok((await shop.call("project.upgrade")).error);
  shop.hooks.before = () => undefined;
  await shop.server.clock.advance(24 * 60 * 60_000);
  const row = rowOf(await shop.call("fleet.upgrade"));
  assert.match(`${row.outcome} ${row.why}`, /^failed It is down\. .*project\.undo mends it/);
  assert.equal((await shop.call("project.upgrade")).error.reason, "busy");
  await shop.ok("project.undo");
  assert.deepEqual([shop.runs("db"), shop.runs("web")], ["running 1", "running 1"]);
});

/** Gives the new `web` a health check, whose state follows the seconds since its start. */
function withHealth(shop, stateAt) {
  const old = shop.containerOf("web").summary.imageId;
  let began;
  shop.hooks.before = () => {
    const { summary, details } = shop.containerOf("web");
    if (summary.imageId === old) return;
    began ??= performance.now();
    const [status, failingStreak] = stateAt((performance.now() - began) / 1000);
    const log = [{ exitCode: failingStreak && 1, output: failingStreak ? "no queue" : "" }];
    details.state.health = { status, failingStreak, log };
    summary.status = `Up 2 minutes (${status === "starting" ? "health: starting" : status})`;
  };
}

const LATE_VERDICTS = {
  "turns unhealthy only after the watch": [
    (at) => at < 30 ? ["healthy", 0] : at < 90 ? ["healthy", 1] : ["unhealthy", 3],
    "rolled_back",
  ],
  "fails one check, and passes the next": [
    (at) => ["healthy", at > 50 && at < 90 ? 1 : 0],
    "upgraded",
  ],
  "passes its first check after the watch": [
    (at) => [at < 90 ? "starting" : "healthy", 0],
    "upgraded",
  ],
  "never passes a check": [() => ["starting", 1], "rolled_back"],
};
for (const [name, [stateAt, outcome]] of Object.entries(LATE_VERDICTS)) {
  Deno.test(`a release that ${name} is ${outcome}`, async () => {
    await using shop = onShop();
    withHealth(shop, stateAt);
    const answer = await shop.call("project.upgrade");
    assert.equal(rowOf(answer).outcome, outcome, answer.text);
    assert.ok(rowOf(answer).watchedSeconds >= 90, answer.text);
    assert.doesNotMatch(answer.text, /not passed its health check yet/);
    if (outcome === "rolled_back") assert.match(answer.text, /\(health check\) no queue/);
  });
}

Deno.test("pending updates count a service once, and not what is pinned or opted out", () => {
  const container = (service, more = {}) => ({
    id: crypto.randomUUID(),
    image: "app:1",
    state: "running",
    updateInfo: { hasUpdate: true },
    labels: { "com.docker.compose.service": service, ...more.labels },
    ...more,
  });
  assert.equal(
    countPending([
      container("web"),
      container("web"),
      container(undefined),
      container("db", { image: "db:1@sha256:0" }),
      container("job", { state: "exited" }),
      container("vpn", { labels: { "com.getarcaneapp.arcane.updater": "false" } }),
    ]),
    2,
  );
});

const DIGEST = `sha256:${"ab".repeat(32)}`;
const LAYOUTS = [
  (image) => `services:\n  web:\n    image: ${image}`,
  (image) => `\ufeffservices:\n  web:\n    image: ${image}   # mine\n    init: true\n`,
  (image) => `{"services": {"web": {"image": "${image.replace(/['"]/g, "")}", "init": true}}}\n`,
  (image) => `x-i: &i ${image}\nservices:\n  web: {image: *i}\n`,
  (image) =>
    `x-b: &b\n  image: ${image}\nx-c: &c {init: true}\nservices:\n  web:\n    <<: [*c, *b]\n`,
  (image) =>
    `services:\n  base:\n    image:\n      ${image}\n  web:\n    extends: {service: base}\n`,
];

Deno.test("a pin changes only the image, and lifting it gives the same bytes", () => {
  const image = fc.constantFrom("app", "host:5000/app:1", "'app:${TAG:-1}'", '"${IMAGE}"');
  fc.assert(
    fc.property(fc.constantFrom(...LAYOUTS), image, fc.boolean(), (layout, image, isCrlf) => {
      const text = layout(image).replaceAll("\n", isCrlf ? "\r\n" : "\n");
      const sources = new Map([["compose.yaml", text]]);
      const once = withPin(sources, "web", { digest: DIGEST, skips: ["1".repeat(12)] });
      const twice = withPin(once, "web", { digest: DIGEST, skips: [`sha256:${"2".repeat(64)}`] });
      const bare = image.replace(/['"]/g, "");
      assert.equal(
        JSON.stringify(parse(twice.get("compose.yaml"))),
        JSON.stringify(parse(text)).replaceAll(`"${bare}"`, () => `"${bare}@${DIGEST}"`),
      );
      assert.deepEqual(pinOf(twice, "web"), {
        digest: DIGEST,
        skips: ["1".repeat(12), "2".repeat(12)],
      });
      assert.deepEqual(withoutPin(twice, "web"), sources);
    }),
    { seed: 1 },
  );
});

Deno.test("two pins on one line are both lifted, and a user's digest is no pin", () => {
  const sources = new Map([["c", `services: {a: {image: a}, b: {image: b}}\n`]]);
  const pin = (all, service) => withPin(all, service, { digest: DIGEST, skips: [] });
  assert.deepEqual(["a", "b"].reduce(withoutPin, ["a", "b"].reduce(pin, sources)), sources);
  assert.equal(pinOf(new Map([["c", `services: {a: {image: "a@${DIGEST}"}}`]]), "a"), undefined);
  assert.equal(
    writtenImage(new Map([["c", "services:\n  a:\n    image: >-\n      a\n"]]), "a"),
    undefined,
  );
});
