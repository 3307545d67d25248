import assert from "node:assert/strict";
import { arcaneSays, runScripted } from "../support/scripted.ts";
import { listed } from "./fixtures.ts";

for (
  const [action, script] of [
    ["volume.create", { "volume.get": { name: "data" } }],
    ["network.create", { "network.list": [{ id: "1", name: "data" }] }],
  ]
) {
  Deno.test(`${action} refuses a name that is taken, and no other`, async () => {
    const create = (name) => runScripted(action, { name }, { [action]: {}, ...script });
    assert.equal((await create("data")).failure.reason, "name_taken");
    assert.equal((await create("data2")).failure, undefined);
  });
}

Deno.test("a forced delete of a volume that is not there is no success", async () => {
  const { failure } = await runScripted("volume.delete", { volumeName: "typo", force: true }, {
    "volume.get": arcaneSays("get typo: no such volume", 404),
    "volume.delete": {},
  });
  assert.equal(failure.reason, "not_found");
});

Deno.test("deleting the volume of Arcane's backups is a loss", async () => {
  const { failure } = await runScripted("volume.delete", { volumeName: "my-backups" }, {
    "volume.list": ({ includeInternal }) => includeInternal ? [{ name: "my-backups" }] : [],
  });
  assert.deepEqual([failure.reason, failure.losses[0].name], ["would_lose", "my-backups"]);
});

Deno.test("a volume that only Arcane's helper holds is not in use", async () => {
  const labels = { "com.getarcaneapp.internal.resource": "true" };
  const { data } = await runScripted("volume.usage", { volumeName: "data" }, {
    "volume.usage": { inUse: true, containers: ["helper"] },
    "container.list": [listed("helper", "Up 1 minute", { labels })],
  });
  assert.deepEqual(data, { inUse: false, containers: [] });
});

Deno.test("deleting a network names the stopped containers that it strands", async () => {
  const { warnings } = await runScripted("network.delete", { networkId: "back" }, {
    "network.list": [{ id: "1", name: "back" }],
    "container.list": [
      listed("db", "Exited (0) now", { networkSettings: { networks: { back: {} } } }),
    ],
    "network.delete": {},
  });
  assert.match(warnings.join(), /must be recreated to start: db/);
});
