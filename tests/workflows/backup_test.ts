import assert from "node:assert/strict";
import { BACKUP_VOLUME, ensureVolume, findVolume } from "../../sample/volumes.ts";
import { SETS_FILE } from "../../workflows/backup/sets.ts";
import { arcaneSays, inTurn, runScripted } from "../support/scripted.ts";
import { onShop } from "./sample_project.ts";

const backUp = (answers) =>
  runScripted("volume_backup.create", { volumeName: "data" }, { "volume.get": {}, ...answers });

Deno.test("a backup is not mistaken for an older one, nor for finished while it runs", async () => {
  const nameless = await backUp({
    "volume_backup.create": {},
    "volume_backup.list": [{ id: "old", size: 5 }],
  });
  assert.equal(nameless.data.backupId, undefined);
  assert.match(nameless.warnings.join(), /could not be read back/);
  const running = { id: "b", status: "running", size: 0 };
  const unfinished = await backUp({
    "volume_backup.create": running,
    "volume_backup.list": [running],
  });
  assert.deepEqual([unfinished.started, unfinished.data], [true, { backupId: "b" }]);
});

Deno.test("a backup that was only accepted is read from the list, failure and all", async () => {
  const list = (
    status: string,
  ) => [{ id: "older", size: 1 }, { id: "b", size: 5, status, error: "disk full" }];
  const done = await backUp({
    "volume_backup.create": { id: "b" },
    "volume_backup.list": list("succeeded"),
  });
  assert.deepEqual(done.data, { backupId: "b", size: "5 B" });
  const failed = await backUp({
    "volume_backup.create": { id: "b" },
    "volume_backup.list": list("failed"),
  });
  assert.match(failed.failure!.message, /disk full/);
});

const OLD = { id: "b", createdAt: "2026-01-01" };

const restore = (answers) =>
  runScripted("volume_backup.restore", { volumeName: "data", backupId: "b" }, {
    "volume.get": {},
    "volume_backup.list": inTurn([OLD], [OLD], [OLD, { id: "undo", createdAt: "2026-01-02" }]),
    "volume_backup.files": ["", "a.csv", "up/b.txt", "up/deep/c.txt"],
    "volume_backup.restore_files": {},
    "volume_file.list": [{ name: "a.csv" }, { name: "up" }],
    ...answers,
  });

Deno.test("a restore asks for each top entry once, and names the backup that undoes it", async () => {
  const { data, calls } = await restore({});
  assert.deepEqual(calls.find(({ id }) => id.endsWith("restore_files"))?.args.paths, [
    "a.csv",
    "up",
  ]);
  assert.deepEqual([data.restoredFiles, data.backupBeforeRestore], [3, "undo"]);
});

for (
  const [name, answers] of Object.entries({
    "a missing volume": { "volume.get": arcaneSays("No such volume.", 404) },
    "another volume's backup": { "volume_backup.list": [] },
    "an empty backup": { "volume_backup.files": [""] },
  })
) {
  Deno.test(`a restore sends nothing for ${name}`, async () => {
    const { failure, calls } = await restore(answers);
    assert.equal(failure?.changed, "no");
    assert.ok(!calls.some(({ id }) => id.endsWith("restore_files")));
  });
}

Deno.test("a restore that leaves the volume empty is a failure", async () => {
  assert.equal((await restore({ "volume_file.list": [] })).failure?.reason, "restore_incomplete");
});

Deno.test("a restore that fails half-way names the backup from just before", async () => {
  const { failure } = await restore({
    "volume_backup.restore_files": arcaneSays("tar failed"),
  });
  assert.match(failure!.message, /tar failed\.\nBackup undo/);
});

Deno.test("sets of version 1 are still restored, and a new set keeps them whole", async () => {
  await using shop = onShop();
  const stored = await Deno.readTextFile(new URL("backups_v1.json.txt", import.meta.url));
  const { sets } = JSON.parse(stored);
  shop.folder[SETS_FILE] = stored;
  const files = { "orders.csv": "as it was" };
  const { backupId: id, volumeName } = sets[0].volumes[0];
  const summary = { id, volumeName, size: 9, createdAt: sets[0].createdAt };
  shop.engine.backups.push({ summary, files });
  ensureVolume(shop.engine, BACKUP_VOLUME);

  const { data } = await shop.ok("project.restore", { watchSeconds: 0 });
  assert.equal(data.backupId, sets[0].backupId);
  assert.deepEqual(findVolume(shop.engine, volumeName).files, files);
  assert.deepEqual(JSON.parse(shop.folder[SETS_FILE]).sets.slice(0, -1), sets);
});
