/** Images: pulls, uploads, update checks and builds. @module */

import assert from "node:assert/strict";
import { docker, lab } from "../../support/lab.ts";
import { files, publish, removeImages, writeLocal } from "./fixtures.ts";
import { secret } from "./secrets.ts";
import type { Scenarios } from "./trial.ts";
import { BUSYBOX } from "../support/engine.ts";

const IMAGE = `${lab.registry}/live/tool:latest`;
const HAS_UPDATE = /hasUpdate\W+true/;

export const images: Scenarios = {
  async "images and their updates"({ run }) {
    await publish(IMAGE, 1);
    await run("image.pull", { imageName: IMAGE }, "+tag live/tool");
    const imageId = await docker("inspect", "--format", "{{.Id}}", IMAGE);
    await run("image.list", {}, /live\/tool/, new RegExp(imageId.slice(7, 19)));
    await run("image.get", { imageId }, /RELEASE=1/);
    await run("image.counts", {}, /totalImages\W+[1-9]/);

    await run("image_update.check_ref", { imageRef: IMAGE }, /hasUpdate\W+false/);
    await publish(IMAGE, 2);
    await run("image_update.check_by_id", { imageId }, HAS_UPDATE);
    await run("image_update.check_batch", { imageRefs: [IMAGE] }, HAS_UPDATE);
    await run("image_update.list", { imageRefs: [IMAGE] }, HAS_UPDATE);
    await run("image_update.summary", {}, /imagesWithUpdates\W+[1-9]/);

    await docker("save", "--output", `${files.dir}/tool.tar`, IMAGE);
    await run("image.delete", { imageId }, "-tag live/tool", `-image ${imageId}`);
    await run("image.upload", { file: "tool.tar" }, `+tag live/tool: ${imageId}`);
    await removeImages(IMAGE);
  },

  async "the build workspace and a build"({ run, peek }) {
    const dockerfile = `FROM ${BUSYBOX}\nARG NPM_TOKEN\nCOPY Dockerfile /built\n`;
    await writeLocal("Dockerfile", dockerfile);
    const path = "/live-build";
    await run("build_file.create_folder", { path }, /succeeded/);
    await run("build_file.upload", { path, file: "Dockerfile" }, /succeeded/);
    await run("build_file.list", { path }, /Dockerfile/);
    await run("build_file.get", { path: `${path}/Dockerfile` }, /COPY Dockerfile/);

    const settings = await peek("settings.get");
    const root = settings.find(({ key }: { key: string }) => key === "buildsDirectory").value;
    const tag = `${lab.registry}/live/built:1`;
    const build = { contextDir: root + path, tags: [tag], buildArgs: { NPM_TOKEN: secret() } };
    await run("image.build", { ...build, load: true }, "+tag live/built");
    assert.equal(await docker("run", "--rm", tag, "cat", "/built"), dockerfile.trim());
    const [{ id: buildId }] = await run("build.list", {}, /live\/built/, /success/);
    await run("build.get", { buildId }, /live\/built/);
    await removeImages(tag);

    await run("build_file.delete", { path }, /succeeded/);
    assert.doesNotMatch(JSON.stringify(await peek("build_file.list")), /live-build/);
  },
};
