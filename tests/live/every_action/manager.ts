/** Arcane itself: its facts, settings, jobs, environments and records. @module */

import assert from "node:assert/strict";
import { docker } from "../../support/lab.ts";
import { eventually, files } from "./fixtures.ts";
import { serve } from "./servers.ts";
import type { Json } from "./direct.ts";
import type { Scenarios } from "./trial.ts";
import { BUSYBOX } from "../support/engine.ts";

const VERSION = /\d+\.\d+\.\d+/;

export const manager: Scenarios = {
  async "facts about Arcane and its host"({ run }) {
    await run("app.version", {}, VERSION);
    await run("app.build_info", {}, VERSION);
    await run("app.health", {}, /UP/);
    await run("environment.version", {}, VERSION);
    await run("diagnostics.get", {}, /goroutines/);
    await run("diagnostics.logs", {}, /INFO/i);
    await run("dashboard.get", {}, /runningContainers/);
    await run("system.info", {}, new RegExp(await docker("info", "--format", "{{.Name}}")));
    await run("system.stats", {}, /memory/);
    await run("system.check_upgrade", {}, /canUpgrade/);
    await run(
      "system.convert_run_command",
      { dockerRunCommand: "docker run -p 80:80 web" },
      /80:80/,
    );
    await run("settings.public", {}, /authLocalEnabled/);
    await run("settings.categories", {}, /Authentication/);
    await run("settings.search", { query: "timeout" }, /Timeouts/);
    await run("customize.categories", {}, /Templates/);
    await run("customize.search", { query: "registry" }, /Registries/);
  },

  async "Arcane's pictures"({ run }) {
    const pictures = {
      favicon: {},
      logo: { full: true },
      email_logo: {},
      default_avatar: {},
      pwa_icon: { filename: "icon-192x192.png" },
    };
    for (const [file, params] of Object.entries(pictures)) {
      await run(`app_image.${file}`, { ...params, file }, new RegExp(file));
      assert.ok((await Deno.stat(`${files.dir}/${file}`)).size > 100);
    }
  },

  async "job schedules"({ run }) {
    const { eventCleanupInterval } = await run("job.get_schedules", {}, /eventCleanupInterval/);
    const setting = "~setting eventCleanupInterval";
    await run("job.update_schedules", { eventCleanupInterval: "0 7 3 * * *" }, `${setting}: 0 7 3`);
    await run("job.list", {}, /event-cleanup/, /0 7 3/);
    await run("job.update_schedules", { eventCleanupInterval }, setting);
  },

  async "an environment, and what its agent sends"({ run, fails, peek }) {
    await using agent = serve();
    await using receiver = serve();
    const gets = async (path: string, call: () => Promise<unknown>) => {
      agent.received.length = 0;
      await call();
      await eventually(path, () => agent.received.some((line) => line.startsWith(path)));
    };

    const { id: environmentId, apiKey } = await run(
      "environment.create",
      { name: "live-site", apiUrl: agent.url, useApiKey: true },
      "+environment live-site",
      "+key Environment",
    );
    const site = { environmentId };
    await run("environment.deployment", site, new RegExp(apiKey));
    await run("environment.pair", { apiKey }, /completed/);
    await run("environment.heartbeat", site, /Heartbeat/);
    await run("environment.get", site, /online/, /lastSeen/);
    await run("environment.list", {}, /live-site/, new RegExp(environmentId));
    await gets("/api/health", () => run("environment.test", site, /online/));
    await gets("/api/health", () => run("job.run", { jobId: "environment-health" }, /success/i));
    await gets("/api/container-registries/sync", () => run("environment.sync", site, /sync/));
    const { token } = await peek("environment.pair_agent");
    await run("environment.pair_agent", {}, new RegExp(RegExp.escape(token)));

    await fails("environment.download_mtls_ca", {}, /mTLS/);
    await fails("environment.download_mtls_bundle", site, /edge/);
    await fails("environment.download_mtls_file", { ...site, fileName: "agent.crt" }, /edge/);

    const event = { apiKey, type: "container.start", title: "Started on the site" };
    const { id: eventId } = await run("event.create", event, /Started on the site/);
    await run("event.list", {}, new RegExp(eventId));
    await run("event.list_for_environment", site, /Started on the site/);
    await run("event.delete", { eventId }, /deleted/);
    assert.ok(!(await peek("event.list")).some(({ id }: Json) => id === eventId));

    const config = { webhookUrl: receiver.url, disableTls: true };
    await peek("notification.set", { provider: "generic", enabled: true, config });
    const autoHeal = { containerId: "1", containerName: "healed-web" };
    await run("notification.dispatch", { apiKey, kind: "auto_heal", autoHeal }, /dispatched/);
    assert.match(receiver.received.join(), /healed-web/);
    await peek("notification.delete", { provider: "generic" });

    await run("environment.update", { ...site, enabled: false }, "~environment live-site: false");
    await run("environment.delete", site, "-environment live-site");
  },

  async "activities"({ run, peek }) {
    const released = Promise.withResolvers<void>();
    await using stalledRegistry = serve(() => released.promise.then(() => Response.json({})));
    try {
      const imageName = `${new URL(stalledRegistry.url).host}/stalled`;
      const pull = peek("image.pull", { imageName });
      const { id: activityId } = await eventually(
        "the pull to start",
        async () => (await peek("activity.list", { status: "running", search: imageName }))[0],
      );
      await run("activity.list", { status: "running" }, new RegExp(activityId));
      await run("event.listen", { followSeconds: 2 }, /stalled/);
      await run("activity.cancel", { activityId }, /no further change/);
      assert.ok((await pull).error);
      await eventually(
        "the pull to end",
        async () => (await peek("activity.get", { activityId })).activity.status !== "running",
      );
      await run("activity.get", { activityId }, /cancelled/);
    } finally {
      released.resolve();
    }

    await peek("image.pull", { imageName: BUSYBOX });
    const [{ id: activityId }] = await peek("activity.list");
    await run("activity.wait", { activityId }, /success/);
    await run("activity.clear_history", {}, /deleted/);
    assert.ok(!(await peek("activity.list")).some(({ id }: Json) => id === activityId));
  },
};
