import assert from "node:assert/strict";
import { succeeded } from "../support/assertions.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import {
  assertNoHelperIsLeft,
  AWKWARD,
  fingerprint,
  manyFiles,
  named,
  running,
  stack,
} from "./support/data.ts";
import { done, endOf, open } from "./support/calls.ts";
import { BUSYBOX, EDGE, IDLE, inVolume } from "./support/engine.ts";

const SECRET = "Mv7-quiet-otter-4412";
const idle = (more = {}) => ({ image: BUSYBOX, command: IDLE, ...more });

async function publish(tag: string, release: number): Promise<void> {
  const container = await docker("create", BUSYBOX);
  await docker("commit", "--change", `ENV RELEASE=${release}`, container, tag);
  await docker("rm", container);
  await docker("push", tag);
}

labTest("an anonymous volume that was filled a moment ago is not left behind unasked", async () => {
  await using mcp = await open();
  await using app = await stack(mcp, { services: { db: idle({ volumes: ["/db"] }) } });
  // Arcane keeps this answer, in which the volume is empty, for 30 s.
  succeeded(await mcp.call("volume.sizes"));
  await docker("exec", `${app.name}-db-1`, "sh", "-c", "echo rows >/db/table");
  const params = { projectId: app.projectId, to: "edge" };
  const { structured } = await mcp.call("project.move", params, { confirm: true });
  assert.equal(structured.error?.reason, "would_lose");
});

labTest("a stack moves to edge in one call: files, secrets, volumes and digests", async () => {
  const image = `${lab.registry}/moved/app:${Date.now()}`;
  await publish(image, 1);
  await using mcp = await open();
  await using app = await stack(mcp, {
    services: {
      db: idle({ volumes: ["db:/db", "/empty"], environment: { DB_PASSWORD: "${DB_PASSWORD}" } }),
      web: idle({ image, volumes: ["files:/files", "./state:/state"], depends_on: ["db"] }),
    },
    volumes: { db: {}, files: { labels: { tier: "web" } } },
  }, { envContent: `DB_PASSWORD=${SECRET}\n` });
  const { name, projectId } = app;
  // The tag moves on, in the registry and on the source. The project still runs release 1.
  await publish(image, 2);
  const volumes = [`${name}_db`, `${name}_files`];
  for (const volume of volumes) await inVolume(volume, `${manyFiles(20, 250)}; ${AWKWARD}`);
  await inVolume(`${app.folder}/state`, AWKWARD);
  const good = await Promise.all(
    [...volumes, `${app.folder}/state`].map((one) => fingerprint(one)),
  );
  const containers = await running(name);

  const progress = [];
  const first = await mcp.call("project.move", { projectId, to: "edge" }, {
    confirm: true,
    onProgress: ({ message }) => progress.push(message),
  });
  const moved = await endOf(mcp, first);
  succeeded(moved);
  console.log(moved.text);
  assert.ok(progress.length > 3);
  assert.ok(!JSON.stringify([moved, progress, mcp.stderr]).includes(SECRET));

  assert.deepEqual([await running(name), await running(name, EDGE)], [[], containers]);
  const seen = (host, format) => docker(...host, "inspect", "--format", format, ...containers);
  assert.equal(await seen(EDGE, "{{.Image}}"), await seen([], "{{.Image}}"));
  assert.match(await seen(EDGE, "{{.Config.Env}}"), new RegExp(SECRET));
  const state = /(\S+\/state)/.exec(await seen(EDGE, "{{range .Mounts}}{{.Source}} {{end}}"))[1];
  assert.notEqual(state, `${app.folder}/state`);
  assert.deepEqual(
    await Promise.all([...volumes, state].map((one) => fingerprint(one, EDGE))),
    good,
  );
  assert.deepEqual(
    await Promise.all([...volumes, `${app.folder}/state`].map((one) => fingerprint(one))),
    good,
  );
  await assertNoHelperIsLeft();

  const again = await mcp.call("project.plan", { projectId, environmentId: "edge" });
  assert.deepEqual(again.structured.data.services.map(({ change }) => change), ["keep", "keep"]);
});

labTest(
  "a move names all that is in its way, and what it can't carry, before it changes anything",
  async () => {
    await using mcp = await open();
    const network = `outer${Date.now()}`;
    await docker("network", "create", network);
    await using cleanUp = new AsyncDisposableStack();
    cleanUp.defer(async () => void await docker("network", "rm", network));
    await using app = await stack(mcp, {
      services: {
        web: idle({ networks: ["outer"], volumes: ["data:/data"], container_name: "edge-web" }),
      },
      networks: { outer: { external: true, name: network } },
      volumes: { data: {} },
    });
    await docker(...EDGE, "volume", "create", `${app.name}_data`);
    cleanUp.defer(async () => void await docker(...EDGE, "volume", "rm", `${app.name}_data`));
    const refused = await done(mcp, "project.move", { projectId: app.name, to: "edge" });
    console.log(refused.text);
    assert.equal(refused.structured.changed, "no");
    for (const part of [network, `${app.name}_data`, "edge-web"]) {
      assert.ok(
        refused.text.includes(part),
        part,
      );
    }

    await using bound = await stack(mcp, {
      services: { web: idle({ volumes: [`${app.folder}:/outside:ro`, "/anonymous"] }) },
    });
    await docker("exec", `${bound.name}-web-1`, "sh", "-c", "echo data >/anonymous/file");
    const lossy = await done(mcp, "project.move", { projectId: bound.name, to: "edge" });
    assert.equal(lossy.structured.error.reason, "would_lose");
    assert.equal(lossy.structured.error.losses.length, 2);
    for (const to of ["offline", "0", "nowhere"]) {
      const { structured } = await done(mcp, "project.move", { projectId: bound.name, to });
      assert.equal(structured.changed, "no", to);
    }
  },
);

labTest(
  "a stack that does not stay up on the target is cleared there, and runs on at the source",
  async () => {
    await using mcp = await open();
    const once =
      "test -e /data/ran && test ! -e /ran && exit 3; touch /data/ran /ran; trap exit TERM; sleep 999 & wait";
    await using app = await stack(mcp, {
      services: { web: idle({ command: ["sh", "-c", once], volumes: ["data:/data"] }) },
      volumes: { data: {} },
    });
    const failed = await done(mcp, "project.move", { projectId: app.name, to: "edge" });
    console.log(failed.text);
    assert.ok(failed.isError);
    assert.deepEqual(await running(app.name), [`${app.name}-web-1`]);
    assert.deepEqual(await named(app.name, EDGE), []);
    const there = await mcp.call("project.list", { environmentId: "edge", search: app.name });
    assert.deepEqual(there.structured.items, []);
    await assertNoHelperIsLeft();
  },
);
