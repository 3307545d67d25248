import assert from "node:assert/strict";
import { succeeded } from "../support/assertions.ts";
import { docker, labTest } from "../support/lab.ts";
import {
  assertNoHelperIsLeft,
  AWKWARD,
  fingerprint,
  manyFiles,
  named,
  running,
  stack,
} from "./support/data.ts";
import { done, open } from "./support/calls.ts";
import { BUSYBOX, IDLE, inVolume } from "./support/engine.ts";

const DAMAGE = "rm -rf d1 empty dangling; echo bad >d2/f1; echo new >newer; mkdir -p d3/new; " +
  "rm -rf d4; echo file >d4; chmod 777 . d5; chown 0:0 . d6/f1";

async function scratchVolume(script) {
  const volumeName = `data${crypto.randomUUID().slice(0, 8)}`;
  await inVolume(volumeName, script);
  return {
    volumeName,
    [Symbol.asyncDispose]: async () => void await docker("volume", "rm", volumeName),
  };
}

labTest("a stack of 10,000 awkward files is backed up, damaged and restored exactly", async () => {
  await using mcp = await open();
  await using app = await stack(mcp, {
    services: {
      db: {
        image: BUSYBOX,
        command: IDLE,
        volumes: ["db:/db", "/anonymous"],
        healthcheck: { test: ["CMD", "true"], interval: "1s" },
      },
      web: {
        image: BUSYBOX,
        command: IDLE,
        volumes: ["files:/files", "./conf:/conf"],
        depends_on: { db: { condition: "service_healthy" } },
      },
    },
    volumes: { db: {}, files: {} },
  });
  const { name, projectId } = app;
  const volumes = [`${name}_db`, `${name}_files`];
  for (const volume of volumes) await inVolume(volume, `${manyFiles(20, 250)}; ${AWKWARD}`);
  const prints = () => Promise.all(volumes.map((volume) => fingerprint(volume)));
  const good = await prints();

  const backup = await done(mcp, "project.backup", { projectId });
  succeeded(backup);
  console.log(backup.text);
  assert.match(backup.structured.data.leftOut.join(), /bind mount .*\/conf/);
  assert.equal(backup.structured.data.volumes.length, 3);

  for (const volume of volumes) await inVolume(volume, DAMAGE);
  const damaged = await prints();
  const restored = await done(mcp, "project.restore", { projectId });
  succeeded(restored);
  console.log(restored.text);
  assert.deepEqual(await prints(), good);
  assert.deepEqual(await running(name), [`${name}-db-1`, `${name}-web-1`]);

  const list = await mcp.call("volume_backup.list", { volumeName: volumes[0] });
  console.log(list.text);
  assert.deepEqual(list.structured.items.map(({ kind }) => kind), ["safety copy", undefined]);

  const { backupBeforeRestore: backupId } = restored.structured.data;
  succeeded(await done(mcp, "project.restore", { projectId, backupId, watchSeconds: 0 }));
  assert.deepEqual(await prints(), damaged);

  // The default is still the user's set, and it also makes a deleted volume again.
  await docker("rm", "--force", `${name}-web-1`);
  await docker("volume", "rm", volumes[1]);
  succeeded(await done(mcp, "project.restore", { projectId, watchSeconds: 0 }));
  succeeded(await done(mcp, "project.up", { projectId, watchSeconds: 0 }));
  assert.deepEqual(await prints(), good);
  await assertNoHelperIsLeft();
});

for (
  const [what, script] of Object.entries({
    "5,000 files in 20 folders": manyFiles(20, 250),
    "32,000 files at the top":
      "for f in $(seq 32000); do echo $f >a-rather-long-file-name-number-$f; done",
    "empty folders, links, odd names and owners": AWKWARD,
  })
) {
  labTest(`a volume's restore brings back ${what}, and keeps newer files`, async () => {
    await using mcp = await open();
    await using volume = await scratchVolume(script);
    const { volumeName } = volume;
    const good = await fingerprint(volumeName);
    const { backupId } = (await done(mcp, "volume_backup.create", { volumeName })).structured.data;
    await inVolume(
      volumeName,
      "find . -mindepth 1 -maxdepth 1 -exec rm -rf {} +; chown 0:0 .; chmod 755 .; echo new >newer",
    );
    const restored = await done(mcp, "volume_backup.restore", { volumeName, backupId });
    succeeded(restored);
    assert.deepEqual(restored.structured.warnings ?? [], []);
    await inVolume(volumeName, "rm newer");
    assert.equal(await fingerprint(volumeName), good);
    const { items } = (await mcp.call("volume_backup.list", { volumeName })).structured;
    assert.deepEqual(items.map(({ id, kind }) => [id, kind]), [
      [restored.structured.data.backupBeforeRestore, "safety copy"],
      [backupId, undefined],
    ]);
    await assertNoHelperIsLeft();
  });
}

labTest("without helper containers, a restore still brings back empty top folders", async () => {
  await using mcp = await open({ ARCANE_MCP_EXCLUDE_TOOLS: "container.create" });
  await using volume = await scratchVolume("mkdir empty full; echo 1 >full/a; chown -R 999 *");
  const { volumeName } = volume;
  const good = await fingerprint(volumeName);
  const { backupId } = (await done(mcp, "volume_backup.create", { volumeName })).structured.data;
  await inVolume(volumeName, "rm -r *");
  succeeded(await done(mcp, "volume_backup.restore", { volumeName, backupId }));
  assert.equal(await fingerprint(volumeName), good);

  await inVolume(volumeName, "chown 5 .");
  const inexact = await done(mcp, "volume_backup.restore", { volumeName, backupId });
  assert.equal(inexact.structured.error.reason, "restore_incomplete");
  assert.match(inexact.text, /"\/" \(owner\)/);
});

labTest("no file or backup action makes a mistyped volume, or succeeds on one", async () => {
  await using mcp = await open();
  const volumeName = "mistyped_data";
  for (
    const [action, params] of Object.entries({
      "volume_file.list": {},
      "volume_file.get": { path: "/a" },
      "volume_file.download": { path: "/a" },
      "volume_file.create_folder": { path: "/a" },
      "volume_file.delete": { path: "/a" },
      "volume_file.upload": { file: "a.txt" },
      "volume_backup.list": {},
      "volume_backup.create": {},
      "volume_backup.restore": { backupId: "b" },
      "volume_backup.restore_files": { backupId: "b", paths: ["a"] },
    })
  ) {
    const { structured } = await done(mcp, action, { volumeName, ...params });
    assert.equal(structured.error?.reason, "not_found", action);
  }
  assert.deepEqual(await named(volumeName), []);
  for (const path of ["/orders.cvs", "/upload/note.txt"]) {
    const absent = await done(mcp, "volume_file.delete", { volumeName: "shop_data", path });
    assert.equal(absent.structured.error?.reason, "not_found", path);
  }
});
