/** Volumes, their files and their backups. @module */

import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { docker } from "../../support/lab.ts";
import { files, readLocal, writeLocal } from "./fixtures.ts";
import { secret } from "./secrets.ts";
import type { Json } from "./direct.ts";
import type { Scenarios } from "./trial.ts";
import { BUSYBOX } from "../support/engine.ts";

const volumeName = "live-data";
const volume = { volumeName };
const MOUNT = ["--network", "none", "--volume", `${volumeName}:/v`, "--workdir", "/v"];

const inside = (script: string) => docker("run", "--rm", ...MOUNT, BUSYBOX, "sh", "-c", script);

export const volumes: Scenarios = {
  async "a volume, its files and its backups"({ run, fails, peek }) {
    const labels = { "vault.token": secret() };
    await run("volume.create", { name: volumeName, labels }, "+volume live-data");
    await docker("create", "--name", "live-holder", ...MOUNT, BUSYBOX, "true");
    await run("volume.usage", volume, /inUse\W+true/);
    await docker("rm", "live-holder");
    await run("volume.list", {}, /live-data/);
    await run("volume.get", volume, /local/);
    await run("volume.counts", {}, /total\W+[1-9]/);
    await run("volume.sizes", {}, /live-data/);

    const text = `port = 80\npassword = ${secret()}`;
    await writeLocal("app.conf", text);
    const file = { volumeName, path: "/etc/app.conf" };
    await run("volume_file.create_folder", { volumeName, path: "/etc" }, /succeeded/);
    await run("volume_file.upload", { volumeName, path: "/etc", file: "app.conf" }, /succeeded/);
    await run("volume_file.list", { volumeName, path: "/etc" }, /app\.conf/);
    await run("volume_file.get", file, /port = 80/);
    await run("volume_file.download", { ...file, file: "copy.conf" }, /copy\.conf/);
    assert.equal(await readLocal("copy.conf"), text);

    const other = { volumeName, path: "/other.conf" };
    await run("volume_file.write", { ...other, content: "a = 1" }, /other\.conf/);
    await run("volume_file.edit", { ...other, oldText: "1", newText: "2" }, /a = 2/);
    assert.equal(await inside("cat other.conf"), "a = 2");

    await run("volume_backup.create", volume, /live-data/);
    const [{ id: backupId }] = await run("volume_backup.list", volume, /live-data/);
    await run("volume_backup.files", { backupId }, /etc\/app\.conf/);
    await run("volume_backup.has_path", { backupId, path: "etc/app.conf" }, /exists\W+true/);
    await run("volume_backup.download", { backupId, file: "data.tgz" }, /data\.tgz/);
    assert.ok(gunzipSync(await Deno.readFile(`${files.dir}/data.tgz`)).includes(text));
    await fails("volume_backup.upload", { volumeName, file: "data.tgz" }, /empties the volume/);
    assert.equal(await inside("cat etc/app.conf"), text);

    await run("volume_file.delete", file, /succeeded/);
    assert.equal(await inside("ls etc"), "");
    const paths = ["etc/app.conf"];
    await run("volume_backup.restore_files", { volumeName, backupId, paths }, /succe/);
    assert.equal(await inside("cat etc/app.conf; echo spoilt >etc/app.conf"), text);
    await run("volume_backup.restore", { volumeName, backupId }, /live-data/);
    assert.equal(await inside("cat etc/app.conf"), text);

    // Each restore made a backup too.
    for (const { id } of await peek("volume_backup.list", volume) as Json[]) {
      await run("volume_backup.delete", { backupId: id }, /deleted/);
    }
    assert.deepEqual(await peek("volume_backup.list", volume), []);
    await run("volume.delete", volume, "-volume live-data");
  },
};
