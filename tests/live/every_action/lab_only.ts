/**
 * The scenarios that need the lab. Those that act on a whole engine take its second one, `edge`, so
 * the fixtures of the other live tests stay.
 *
 * @module
 */

import assert from "node:assert/strict";
import { docker, lab } from "../../support/lab.ts";
import {
  compose,
  edgeDocker,
  eventually,
  makeImage,
  publish,
  removeImages,
  writeLocal,
} from "./fixtures.ts";
import type { Json } from "./direct.ts";
import { stackIsGone } from "./swarm.ts";
import type { Scenarios } from "./trial.ts";
import { BUSYBOX, IDLE } from "../support/engine.ts";

const edge = { environmentId: "edge" };

const REPORT = {
  SchemaVersion: 2,
  ArtifactName: BUSYBOX,
  Results: [{
    Target: "busybox",
    Vulnerabilities: [
      {
        VulnerabilityID: "CVE-0000-1",
        PkgName: "busybox",
        InstalledVersion: "1",
        Severity: "HIGH",
      },
    ],
  }],
};
/** The real scanner downloads its database from a public host. This one always finds the same. */
const STAND_IN_SCANNER = `cat >/bin/trivy <<'END' && chmod +x /bin/trivy
#!/bin/sh
[ "$1" = --version ] && echo "Version: 0.0.1" && exit
until [ "$1" = --output ]; do shift; done
echo '${JSON.stringify(REPORT)}' >"$2"
END`;

async function toolsImage({ peek }: Json): Promise<string> {
  return (await peek("settings.get")).find(({ key }: Json) => key === "trivyImage").value;
}

export const labOnly: Scenarios = {
  async "the lab's own fixtures keep their secrets"({ run }) {
    for (const containerId of ["sick", "shop-web-1", "shop-db-1"]) {
      await run("container.get", { containerId }, /hidden/);
      await run("container.diagnose", { containerId }, /running/);
    }
    for (const verb of ["get", "compose", "runtime", "updates", "logs"]) {
      await run(`project.${verb}`, { projectId: "shop" }, /shop|ready/);
    }
    await run("project_file.get", { projectId: "shop", relativePath: ".env" }, /TZ=UTC/);
    await run("system.prune_preview", {}, /unused_data/);
    await run("diagnostics.logs", {}, /INFO/i);
    await run("api.operations", {}, /catalog/);
  },

  async "a project moves to the other host"({ run, peek }) {
    const services = { web: { image: BUSYBOX, command: IDLE, volumes: ["data:/data"] } };
    const composeContent = compose(services, { volumes: { data: {} } });
    await peek("project.create", { name: "live-moved", composeContent });
    const moved = { projectId: "live-moved", watchSeconds: 0 };
    await peek("project.up", moved);
    await docker("exec", "live-moved-web-1", "sh", "-c", "echo whole >/data/note");
    await run(
      "project.move",
      { ...moved, to: "edge" },
      "~container live-moved-web-1: exited",
      "+edge container live-moved-web-1: running",
      "+edge network live-moved_default",
      "+edge volume live-moved_data",
    );
    assert.equal(await edgeDocker("exec", "live-moved-web-1", "cat", "/data/note"), "whole");
    const everything = { projectId: "live-moved", removeFiles: true, removeVolumes: true };
    for (const host of [edge, {}]) await peek("project.destroy", { ...host, ...everything });
  },

  async "the faults of Arcane 2.0 are told truly"({ fails, peek }) {
    await fails("system.health", {}, /system\.info/);
    await fails("updater.run", { resourceIds: ["chatty"] }, /needs Arcane 2\.4/);

    for (const kind of ["config", "secret"]) {
      const change = { [`${kind}Id`]: "any", spec: { Name: "any", Labels: {} } };
      await fails(`swarm_${kind}.update`, change, /immutable/);
    }
    await writeLocal("note.txt", "A file that Arcane has, and can't send.");
    await peek("build_file.upload", { file: "note.txt" });
    await fails("build_file.download", { path: "/note.txt" }, /build_file\.get/);
    await peek("build_file.delete", { path: "/note.txt" });

    const name = "live-half";
    await peek("swarm_stack.deploy", {
      name,
      composeContent: compose({ web: { image: BUSYBOX } }),
    });
    await fails("swarm_stack.delete", { name }, /unknown/, "-service live-half_web");
    await peek("swarm_stack.delete", { name });
    await docker("stack", "rm", name);
    await stackIsGone(name);
  },

  async "vulnerabilities, from a stand-in scanner"(trial) {
    const { run, peek } = trial;
    const tools = await toolsImage(trial);
    const usual = await docker("images", "--quiet", tools);
    const standIn = await makeImage(tools, STAND_IN_SCANNER);
    const imageId = await docker("inspect", "--format", "{{.Id}}", BUSYBOX);
    try {
      await run("vulnerability.scanner_status", {}, /0\.0\.1/);
      await run("vulnerability.scan", { imageId }, /success/);
    } finally {
      await docker("tag", usual, tools);
      await docker("rmi", "--force", standIn);
    }
    for (const verb of ["get_scan", "list_for_image"]) {
      await run(`vulnerability.${verb}`, { imageId }, /CVE-0000-1/);
    }
    await run("vulnerability.list", {}, /CVE-0000-1/);
    await run("vulnerability.affected_images", {}, /lab\/busybox/);
    await run("vulnerability.summary", {}, /high\W+1/);
    await run("vulnerability.image_summary", { imageId }, /high\W+1/);
    await run("vulnerability.image_summaries", { imageIds: [imageId] }, /high\W+1/);

    const finding = {
      imageId,
      vulnerabilityId: "CVE-0000-1",
      pkgName: "busybox",
      installedVersion: "1",
    };
    const { id: ignoreId } = await run(
      "vulnerability.ignore",
      finding,
      "+ignored finding CVE-0000-1",
    );
    assert.deepEqual(await peek("vulnerability.list"), []);
    await run("vulnerability.list_ignored", {}, /CVE-0000-1/, new RegExp(ignoreId));
    await run("vulnerability.unignore", { ignoreId }, "-ignored finding CVE-0000-1");
  },

  async "the updater"(trial) {
    const { run } = trial;
    const image = `${lab.registry}/live/updated:latest`;
    await publish(image, 1);
    await edgeDocker("run", "--detach", "--name", "live-updated", image);
    await publish(image, 2);

    // Every tag is checked, and this one names a public registry.
    const tools = await toolsImage(trial);
    const toolsId = await edgeDocker("images", "--quiet", tools);
    const parked = `${lab.registry}/live/tools:1`;
    await edgeDocker("tag", toolsId, parked);
    await edgeDocker("push", parked);
    await edgeDocker("rmi", tools);
    try {
      await run("image_update.check_all", edge, /live\/updated/, /hasUpdate\W+true/);
    } finally {
      await edgeDocker("tag", toolsId, tools);
      await edgeDocker("rmi", parked);
    }
    await run("updater.run", { ...edge, dryRun: true }, /live\/updated/);
    await run(
      "updater.run",
      edge,
      "~edge container live-updated",
      "~edge tag live/updated",
      "-edge image",
    );
    assert.equal(await edgeDocker("exec", "live-updated", "cat", "/release"), "2");
    await run("updater.history", edge, /live-updated/);
    await run("updater.status", edge, /updatingContainers\W+0/);
    await edgeDocker("rm", "--force", "live-updated");
    await removeImages(image, edgeDocker);
  },

  async "every container at once, and prunes"({ run }) {
    const web = "~edge container edge-web";
    await run("container.stop_all", edge, `${web}: exited`);
    await run("container.start_stopped", edge, `${web}: running`);
    await edgeDocker("stop", "edge-web");
    await run("container.start_all", edge, `${web}: running`);

    await edgeDocker("network", "create", "live-unused");
    const anonymous = await edgeDocker("volume", "create");
    await edgeDocker("run", "--name", "live-done", "--network", "none", BUSYBOX, "true");
    const untagged = await edgeDocker("commit", "live-done");
    await run("network.prune", edge, "-edge network live-unused");
    await run("volume.prune", edge, `-edge volume ${anonymous}`);
    await run("image.prune", edge, `-edge image ${untagged}`);
    const stopped = { ...edge, containers: { mode: "stopped" } };
    await run("system.prune_preview", stopped, /live-done/);
    await run("system.prune", stopped, "-edge container live-done");
  },

  async "a swarm of two"({ run, fails, peek }) {
    // The two engines share a network, so the second gets an address and a bridge of its own.
    const address = { ...edge, listenAddr: "127.0.0.2:2378", advertiseAddr: "127.0.0.2:2378" };
    const bridge = "com.docker.network.bridge.name=edge_gwbridge";
    await edgeDocker("network", "create", "--opt", bridge, "docker_gwbridge");

    await run(
      "swarm.init",
      {
        ...address,
        spec: { EncryptionConfig: { AutoLockManagers: true } },
        autoLockManagers: true,
      },
      "+swarm ",
      "+tokens ",
      "+node ",
    );
    const { unlockKey: key } = await run("swarm.unlock_key", edge, /SWMKEY/);
    await fails("swarm.unlock", { ...edge, key }, /not locked/);
    const spec = { Name: "default", Orchestration: { TaskHistoryRetentionLimit: 7 } };
    await run(
      "swarm.update",
      { ...edge, spec },
      "~swarm : TaskHistoryRetentionLimit:7",
      "~swarm : AutoLockManagers:false",
    );
    await run("swarm.rotate_join_tokens", edge, "~tokens ");
    await run("swarm.leave", { ...edge, force: true }, "-swarm ", "-tokens ", "-node ");

    const { worker: joinToken } = await run("swarm.join_tokens", {}, /SWMTKN/);
    await run("swarm.join", { ...address, joinToken, remoteAddrs: ["127.0.0.1:2377"] }, "+node ");
    const nodeId = await edgeDocker("info", "--format", "{{.Swarm.NodeID}}");
    const isManager = async () =>
      await edgeDocker("info", "--format", "{{.Swarm.ControlAvailable}}") === "true";
    await run("swarm_node.promote", { nodeId }, `~node ${nodeId}: manager`);
    await eventually("the promotion", isManager);
    await run("swarm_node.demote", { nodeId }, `~node ${nodeId}: worker`);
    await eventually("the demotion", async () => !await isManager());

    const { environmentId } = await run(
      "swarm_node.agent_deployment_create",
      { nodeId },
      /AGENT_TOKEN/,
      "+key Environment",
    );
    await peek("environment.delete", { environmentId });
    await edgeDocker("swarm", "leave");
    await run("swarm_node.delete", { nodeId, force: true }, `-node ${nodeId}`);
    await edgeDocker("network", "rm", "docker_gwbridge");
  },
};
