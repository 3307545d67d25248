/** Compose projects and their files. @module */

import assert from "node:assert/strict";
import { docker, lab } from "../../support/lab.ts";
import { compose, publish, removeImages } from "./fixtures.ts";
import { secret } from "./secrets.ts";
import type { Scenarios } from "./trial.ts";
import { BUSYBOX } from "../support/engine.ts";

const IMAGE = `${lab.registry}/live/app:latest`;
const WEB = "container live-app-web-1";

export const projects: Scenarios = {
  async "a project from its files to its end"({ run }) {
    await publish(IMAGE, 1);
    const environment = { ZONE: "${ZONE}", DB: "${DB_PASSWORD}", API_KEY: secret(), MODE: "draft" };
    const composeContent = compose(
      { web: { image: IMAGE, environment, volumes: ["data:/data"] } },
      { volumes: { data: {} } },
    );
    const envContent = `ZONE=UTC\nDB_PASSWORD=${secret()}\n`;
    await run(
      "project.create",
      { name: "live-app", composeContent, envContent },
      "+project live-app",
    );

    const app = { projectId: "live-app" };
    const edited = "~project live-app";
    await run("project.update", { ...app, envContent: `${envContent}OLD=1\n` }, `${edited}: OLD=1`);
    await run("project.unset_env", { ...app, names: ["OLD"] }, edited);
    await run("project.set_env", { ...app, variables: { ZONE: "CET" } }, `${edited}: ZONE=CET`);
    await run(
      "project.edit_compose",
      { ...app, oldText: "draft", newText: "final" },
      `${edited}: final`,
    );
    await run("project.set_env", { ...app, variables: { ZONE: "EET" } }, `${edited}: ZONE=EET`);
    await run("project.history", app, /project\.set_env/);
    await run("project.undo", app, `${edited}: ZONE=CET`);
    await run("project.plan", app, /create/);
    await run("change.preview", { action: "project.up", params: app }, /Creates web/);
    await run("project.pull", app, "+tag live/app");
    await run(
      "project.up",
      app,
      `+${WEB}: ZONE=CET`,
      "+network live-app_default",
      "+volume live-app_data",
    );

    await run("project.list", {}, /live-app/);
    await run("project.get", app, /running/);
    await run("project.counts", {}, /runningProjects\W+[1-9]/);
    await run("project.compose", app, /ZONE=CET/, /final/);
    await run("project.runtime", app, /live-app-web-1/);
    await run("project.logs", app, /ready/);
    await run("project.updates", app, /live\/app/);
    await run("project.diagnose", app, /running/);
    await run("container.exec", { containerId: "live-app-web-1", command: "echo $ZONE" }, /CET/);
    await run("fleet.overview", {}, /running|healthy/);
    await run("fleet.find", { text: "live" }, /Found \d+/);
    await run("fleet.top", { by: "memory" }, /memoryBytes/);
    await run("fleet.logs", {}, /running container/);
    await run("fleet.timeline", {}, /project deploy/);
    await run("fleet.audit", {}, /running container/);
    await run("fleet.backups", {}, /No backup for/);

    await run("project.restart", app, `~${WEB}: running`);
    await publish(IMAGE, 2);
    await run("project.redeploy", app, `~${WEB}: RELEASE=2`, "~tag live/app");
    await run("project.clear_history", app, /forgotten\W+[1-9]/);
    await run("project.down", app, `-${WEB}`, "-network live-app_default");
    await run("project.archive", app, `${edited}: isArchived:true`);
    await run("project.unarchive", app, `${edited}: isArchived:false`);
    const everything = { ...app, removeFiles: true, removeVolumes: true };
    await run("project.destroy", everything, "-project live-app", "-volume live-app_data");
    await removeImages(IMAGE);
  },

  async "a project's upgrades, backup and restore"({ run, peek }) {
    const image = `${lab.registry}/live/kept:latest`;
    await publish(image, 1);
    const services = { web: { image, volumes: ["data:/data"] } };
    const composeContent = compose(services, { volumes: { data: {} } });
    await peek("project.create", { name: "live-kept", composeContent });
    const kept = { projectId: "live-kept", watchSeconds: 0 };
    await peek("project.up", kept);
    const web = "~container live-kept-web-1";

    await publish(image, 2);
    await run("fleet.check_updates", {}, /live-kept/);
    await run("fleet.updates", {}, /live-kept/);
    await run("project.upgrade", kept, `${web}: RELEASE=2`, "~tag live/kept");
    await publish(image, 3);
    const chosen = { projects: ["live-kept"], watchSeconds: 0 };
    await run("fleet.upgrade", chosen, `${web}: RELEASE=3`, "~tag live/kept");

    const inside = (script: string) => docker("exec", "live-kept-web-1", "sh", "-c", script);
    await inside("echo whole >/data/note");
    await run("project.backup", kept, `${web}: running`);
    await inside("echo spoilt >/data/note");
    await run("project.restore", kept, `${web}: running`);
    assert.equal(await inside("cat /data/note"), "whole");

    await peek("project.destroy", {
      projectId: "live-kept",
      removeFiles: true,
      removeVolumes: true,
    });
    await removeImages(image);
  },

  async "a project's other files, and its build"({ run, peek }) {
    const image = `${lab.registry}/live/made:1`;
    const composeContent = compose({ web: { image, build: "." } });
    await peek("project.create", { name: "live-made", composeContent });
    const made = { projectId: "live-made" };

    const contents = {
      Dockerfile: `FROM ${BUSYBOX}\nCOPY app.conf /\n`,
      "app.conf": `port = 80\npassword = ${secret()}\n`,
    };
    for (const [relativePath, content] of Object.entries(contents)) {
      await run("project_file.update", { ...made, relativePath, content }, /Created/);
    }
    await run("project_file.list", made, /app\.conf/);
    await run("project_file.get", { ...made, relativePath: "app.conf" }, /port = 80/);
    const edit = { ...made, relativePath: "app.conf", oldText: "= 80", newText: "= 8080" };
    await run("project_file.edit", edit, /port = 8080/);
    await run("project.build", made, "+tag live/made");
    assert.match(await docker("run", "--rm", image, "cat", "/app.conf"), /port = 8080/);

    await peek("project.destroy", { ...made, removeFiles: true });
    await removeImages(image);
  },
};
