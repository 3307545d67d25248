import assert from "node:assert/strict";
import { inTurn, runScripted } from "../support/scripted.ts";
import { listed } from "./fixtures.ts";

const settings = (values) => Object.entries(values).map(([key, value]) => ({ key, value }));
const ANONYMOUS = "a".repeat(64);
const outdated = (rest = {}) =>
  listed("app", "Up 2 hours", { updateInfo: { hasUpdate: true }, ...rest });
const update = (script) =>
  runScripted("job.run", { jobId: "auto-update" }, {
    "job.run": {},
    "settings.get": settings({ autoUpdate: "true" }),
    ...script,
  });

Deno.test("a job that is turned off is no success", async () => {
  const { failure } = await update({ "settings.get": settings({ pollingEnabled: "false" }) });
  assert.deepEqual([failure.reason, failure.changed], ["job_off", "no"]);
});

Deno.test("the update job drops no anonymous volume, unless it would skip that container", async () => {
  const script = {
    "container.list": [
      outdated({ mounts: [{ type: "volume", name: ANONYMOUS, destination: "/d" }] }),
    ],
    "volume.sizes": [{ name: ANONYMOUS, size: 9 }],
  };
  assert.equal((await update(script)).failure.losses[0].name, ANONYMOUS);
  const excluding = settings({ autoUpdateExcludedContainers: "db, app" });
  assert.equal((await update({ ...script, "settings.get": excluding })).failure, undefined);
});

Deno.test("the update job fails when what it replaced crashes", async () => {
  const crashed = listed("new", "Exited (1) now", { names: ["app"] });
  const { failure } = await update({ "container.list": inTurn([outdated()], [crashed]) });
  assert.equal(failure.reason, "service_failed");
});

Deno.test("the prune job is sent as it is while it takes no volume", async () => {
  const { calls, failure } = await runScripted("job.run", { jobId: "scheduled-prune" }, {
    "job.run": {},
    "settings.get": settings({ pruneImageMode: "dangling", pruneVolumeMode: "none" }),
  });
  assert.deepEqual([failure, calls.at(-1).id], [undefined, "job.run"]);
});
