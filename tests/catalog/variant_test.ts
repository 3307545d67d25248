import assert from "node:assert/strict";
import { Refusal } from "../../base/failure.ts";
import { actionById } from "../../catalog/catalog.ts";
import { availableOn, needsAgentVersion, selectVariant } from "../../catalog/request/variant.ts";

const E = "/environments/{environmentId}";
const A = "/agents/{environmentId}";

const routed = [
  ["container.kill", "2.2.0", undefined, `${E}/containers/{containerId}/kill`],
  ["container.kill", undefined, undefined, `${E}/containers/{containerId}/kill`],
  ["container.kill", "2.0.0", "2.8.0", `${E}/containers/{containerId}/kill`],
  ["container.kill", "3.0.1", "2.8.0", `${A}/containers/{containerId}`],
  ["container.kill", "2.17.3", "3.0.1", `${E}/containers/{containerId}/kill`],
  ["container.kill", "3.1.0", undefined, `${A}/containers/{containerId}`],
  ["container.list", "4.0.0", undefined, `${A}/containers`],
  // Release notes date it to 2.17, which is only a hint.
  ["podman_pod.list", "2.9.0", undefined, `${E}/podman/pods`],
  ["volume_file.list", "2.7.0", undefined, `${E}/volumes/{volumeName}/browse`],
  ["volume_file.list", "2.8.0", undefined, `${E}/volumes/{volumeName}/workspace`],
  ["volume_file.list", "2.8.0", "2.0.0", `${E}/volumes/{volumeName}/browse`],
  ["event.listen", "2.0.1", undefined, `${E}/activities/stream`],
  ["event.listen", "2.0.2", undefined, "/activities/stream"],
  ["event.listen", "2.6.0", "2.0.0", "/stream"],
  ["swarm.join_candidates", "2.8.0", "2.0.0", `${E}/swarm/join-candidates`],
  ["container.logs", "3.0.1", undefined, `${A}/ws/containers/{containerId}/logs`],
  ["system.disk_usage", undefined, undefined, `${A}/system/df`],
];
for (const [id, manager, agent, path] of routed) {
  Deno.test(`selectVariant() routes ${id} on manager ${manager}, agent ${agent}`, () => {
    assert.equal(selectVariant(actionById(id), { manager, agent }).path, path);
  });
}

const refused = [
  ["container.kill", "2.1.0", undefined, "container.kill needs Arcane 2.2.0; this one runs 2.1.0."],
  ["container.kill", "2.8.0", "2.0.0", "container.kill needs Arcane 2.2.0; this one runs 2.0.0."],
  ["container.kill", "3.0.1", "2.0.0", "container.kill needs Arcane 2.2.0; this one runs 2.0.0."],
  ["podman.info", "2.8.1", undefined, "podman.info needs Arcane 2.17.0; this one runs 2.8.1."],
  [
    "system.disk_usage",
    "3.0.1",
    "2.17.3",
    "system.disk_usage needs Arcane 3.0.0; this one runs 2.17.3.",
  ],
  ["swarm_config.update", "2.8.0", undefined, "swarm_config.update needs Arcane 2.9.0 or later;"],
  [
    "dashboard.get",
    "3.0.1",
    undefined,
    "dashboard.get is gone from Arcane 3.0.1. Use fleet.overview",
  ],
  [
    "dashboard.get",
    "3.0.1",
    "2.8.0",
    "dashboard.get is gone from Arcane 3.0.1. Use fleet.overview",
  ],
];
for (const [id, manager, agent, start] of refused) {
  Deno.test(`selectVariant() refuses ${id} on manager ${manager}, agent ${agent}`, () => {
    assert.throws(() => selectVariant(actionById(id), { manager, agent }), (error) => {
      assert.ok(error instanceof Refusal);
      assert.equal(error.reason, start.includes("gone") ? "gone_from_arcane" : "older_arcane");
      assert.equal(error.message.slice(0, start.length), start);
      return true;
    });
    assert.equal(
      availableOn(actionById(id), start.includes("gone") ? manager : agent ?? manager),
      false,
    );
  });
}

Deno.test("selectVariant() gives no route to an action that has none of its own", () => {
  for (const id of ["project.restore", "fleet.overview"]) {
    assert.equal(selectVariant(actionById(id), { manager: "2.0.0" }), undefined);
  }
});

Deno.test("needsAgentVersion() holds only where the agent's version changes something", () => {
  const needs = (id) => needsAgentVersion(actionById(id));
  const changing = ["container.kill", "project.create", "project.restart", "container.logs"];
  const steady = ["container.restart", "environment.get", "webhook.list", "user.list"];
  assert.deepEqual([...changing, ...steady].filter(needs), changing);
});

Deno.test("an action's route is spelt as Arcane 2's newest document does", () => {
  assert.deepEqual(actionById("volume_file.list").route, {
    method: "GET",
    path: "/environments/{id}/volumes/{volumeName}/workspace",
  });
  assert.equal(actionById("fleet.overview").route, undefined);
});
