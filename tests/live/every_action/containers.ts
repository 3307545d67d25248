/** Containers, and their networks and ports. @module */

import assert from "node:assert/strict";
import { docker, lab } from "../../support/lab.ts";
import { IDLE, publish, removeImages } from "./fixtures.ts";
import { secret } from "./secrets.ts";
import type { Scenarios } from "./trial.ts";

const IMAGE = `${lab.registry}/live/web:latest`;

export const containers: Scenarios = {
  async "a container on its own network"({ run }) {
    await publish(IMAGE, 1);
    const networkId = "live-net";
    await run("network.create", { name: networkId }, "+network live-net");
    const token = secret();
    await run(
      "container.create",
      {
        name: "live-web",
        image: IMAGE,
        command: [...IDLE.slice(0, 2), `echo "using $API_TOKEN"; ${IDLE[2]}`],
        environment: [`API_TOKEN=${token}`, `UPSTREAM=postgres://web:${secret()}@db/web`],
        labels: { "backup.password": secret() },
        networks: [networkId],
        ports: { "8080/tcp": "18080" },
      },
      "+container live-web: running",
      "+tag live/web",
    );

    const web = { containerId: "live-web" };
    await run("container.list", {}, /live-web/);
    await run("container.get", web, /API_TOKEN/, /running/);
    await run("container.counts", {}, /runningContainers\W+[1-9]/);
    await run("container.logs", web, /ready/);
    await run("container.stats", web, /memory/);
    await run("port.list", {}, /live-web/, /18080/);
    await run("network.list", {}, /live-net/);
    await run("network.get", { networkId }, /live-web/);
    await run("network.counts", {}, /total\W+[1-9]/);
    await run("network.topology", {}, /live-net/, /live-web/);

    await run("container.stop", web, "~container live-web: exited");
    await run("container.diagnose", web, /exit/);
    await run("container.start", web, "~container live-web: running");
    await run("container.restart", web, "~container live-web: running");
    const excluded = "~setting autoUpdateExcludedContainers";
    await run("container.set_auto_update", { ...web, enabled: false }, `${excluded}: live-web`);
    await run("container.set_auto_update", { ...web, enabled: true }, excluded);

    for (const [at, id] of ["container.redeploy", "updater.container_update"].entries()) {
      const release = at + 2;
      await publish(IMAGE, release);
      const containerId = await docker("ps", "--quiet", "--filter", "name=live-web");
      await run(id, { containerId }, "~container live-web: running", "~tag live/web");
      assert.equal(await docker("exec", "live-web", "cat", "/release"), String(release));
    }

    await run("container.delete", { ...web, force: true }, "-container live-web");
    await run("network.delete", { networkId }, "-network live-net");
    await removeImages(IMAGE);
  },
};
