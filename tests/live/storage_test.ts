/** Volumes, networks, ports and images, checked in Docker. @module */

import assert from "node:assert/strict";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { docker, lab, labTest } from "../support/lab.ts";
import { exists, run, scene } from "./support/scene.ts";
import { YES } from "./support/calls.ts";
import { BUSYBOX, inVolume } from "./support/engine.ts";

labTest("a name that is taken, or a volume that is not there, is no success", async () => {
  await using s = await scene();
  const name = s.name("one");
  for (const action of ["volume.create", "network.create"]) {
    succeeded(await s.call(action, { name }));
    assert.equal(failed(await s.call(action, { name })).structured.error.reason, "name_taken");
  }
  assert.equal(await docker("network", "ls", "--format", "{{.Name}}", "-f", `name=${name}`), name);
  failed(await s.call("volume.delete", { volumeName: s.name("typo"), force: true }, YES));
  failed(await s.call("volume_file.create_folder", { volumeName: s.name("typo"), path: "/a" }));
  assert.equal(await exists("volume", s.name("typo")), false);
});

labTest("a volume's users have names, and Arcane's helper is none of them", async () => {
  await using s = await scene();
  const volumeName = s.name("data");
  await inVolume(volumeName, "touch file");
  await run(s.name("app"), ["-v", `${volumeName}:/data`]);
  succeeded(await s.call("volume_file.list", { volumeName }));
  const { data } = succeeded(await s.call("volume.usage", { volumeName })).structured;
  assert.deepEqual(data, { inUse: true, containers: [s.name("app")] });
});

labTest("each port is listed once, and with no invalid address", async () => {
  await using s = await scene();
  await run(s.name("app"), ["-p", "9304:80", "--expose", "81"]);
  const answer = succeeded(await s.call("port.list", { search: s.name("app") }));
  assert.deepEqual(answer.structured.items.map((one) => one.containerPort).sort(), [80, 81]);
  assert.doesNotMatch(answer.text, /invalid IP/);
});

labTest("a delete says when only a tag goes, and when no pull brings the image back", async () => {
  await using s = await scene();
  await docker("run", "--name", s.name("base"), BUSYBOX, "touch", "/new");
  const [first, second] = [s.name("one:1"), s.name("two:1")];
  const imageId = await docker("commit", s.name("base"), first);
  await docker("tag", first, second);
  assertSays(succeeded(await s.call("image.delete", { imageId: first }, YES)), /image stays/);
  assert.equal(await exists("image", imageId), true);
  assertSays(failed(await s.call("image.delete", { imageId })), /two:1/, /no pull/);
  succeeded(await s.call("image.delete", { imageId }, YES));
  assert.equal(await exists("image", imageId), false);
});

labTest("one image that can't be checked does not hide the others' answers", async () => {
  await using s = await scene();
  const local = `${lab.registry}/${s.name("local")}:1`;
  const imageRefs = [BUSYBOX, local];
  const answer = succeeded(await s.call("image_update.check_batch", { imageRefs }));
  assertSays(answer, /busybox/, new RegExp(s.name("local")));
  assert.ok(answer.structured.warnings.length);
});

labTest("the prune job is no success while it is off, and takes no named volume", async () => {
  await using s = await scene();
  const job = { jobId: "scheduled-prune" };
  assert.equal((await s.call("job.run", job, YES)).structured.error?.reason, "job_off");
  const before = (await s.call("settings.get", { limit: -1 })).structured.items;
  const settings = {
    scheduledPruneEnabled: "true",
    pruneContainerMode: "none",
    pruneImageMode: "none",
    pruneNetworkMode: "none",
    pruneVolumeMode: "anonymous",
  };
  succeeded(await s.call("settings.update", settings, YES));
  try {
    await inVolume(s.name("named"), "touch file");
    const anonymous = await docker("volume", "create");
    succeeded(await s.call("job.run", job, YES));
    assert.equal(await exists("volume", anonymous), false);
    assert.equal(await exists("volume", s.name("named")), true);
  } finally {
    const old = before.flatMap(({ key, value }) => key in settings ? [[key, value]] : []);
    succeeded(await s.call("settings.update", Object.fromEntries(old), YES));
  }
});
