/**
 * Teaches the served sample what a move needs: uploaded images, a registry that both hosts reach,
 * and helper containers that pack and unpack. The archives are real, and travel as bytes.
 *
 * @module
 */

import { Buffer } from "node:buffer";
import { gunzipSync, gzipSync } from "node:zlib";
import { packTar, unpackTar } from "modern-tar";
import { findImage } from "../../sample/images.ts";
import { findVolume } from "../../sample/volumes.ts";
import type { ServedSample } from "./arcane.ts";

const ok = (data = {}) => Response.json({ success: true, data });
const NO = 44;

export function allowMoves(arcane: ServedSample): void {
  const { engines } = arcane.world;
  /** By volume: the archive that it holds, and the folder that it is bound to. */
  const [archives, devices] = [new Map(), new Map()];
  const pieces = new Map();
  let chunks = [];

  function on(method, path, handler) {
    const pathname = `/:collection/:environmentId/${path}`;
    const pattern = new URLPattern({ pathname: `/api${pathname}` });
    arcane.override(`${method} ${pathname}`, (request, sample) => {
      const { groups } = pattern.exec(request.url).pathname;
      return handler({ ...groups, engine: engines[groups.environmentId], request, sample });
    });
  }

  const projectAt = (engine, name) =>
    engine.projects.find(({ path }) => path === devices.get(name));

  function filesIn(engine, name) {
    const project = projectAt(engine, name);
    if (!project) return findVolume(engine, name).files;
    const { id, composeContent, envContent } = project;
    const files = { "compose.yaml": composeContent, ".env": envContent ?? "" };
    return { ...files, ...engine.projectFiles[id] };
  }

  function write(engine, name, files) {
    const project = projectAt(engine, name);
    if (!project) return void (findVolume(engine, name).files = files);
    const { "compose.yaml": composeContent, ".env": envContent, ...others } = files;
    Object.assign(project, { composeContent, envContent });
    engine.projectFiles[project.id] = others;
  }

  /** Gives false for a job whose answer is no. */
  async function runJob(engine, { image, volumes, cmd: [, job, first, second] }) {
    const at = (target) =>
      volumes.map((one) => one.split(":")).find(([, to]) => to === target)?.[0];
    const files = at("/data") && filesIn(engine, at("/data"));
    if (job === "has" || job === "holds") {
      return files[first.replace("/data/", "")]?.includes(second ?? "") ?? false;
    }
    if (job === "pack") {
      const entries = Object.entries(files).map(([path, text]) => {
        const body = Buffer.from(text);
        return { header: { name: `./${path}`, size: body.length }, body };
      });
      archives.set(at("/store"), gzipSync(await packTar(entries)));
    } else if (job === "append") {
      const before = archives.get(at("/bin")) ?? Buffer.alloc(0);
      archives.set(at("/bin"), Buffer.concat([before, pieces.get(image).subarray(0, +first)]));
    } else if (job === "unpack") {
      const found = Object.entries(await filesOfTar(gunzipSync(archives.get(at("/store")))));
      const texts = found.map(([path, bytes]) => [path.slice(2), bytes.toString()]);
      write(engine, at("/data"), { ...files, ...Object.fromEntries(texts) });
    } else if (job === "delete") {
      const kept = Object.entries(files).filter(([path]) => path.split("/")[0] !== first);
      write(engine, at("/data"), Object.fromEntries(kept));
    }
    return true;
  }

  on("POST", "containers", async ({ engine, request, sample }) => {
    const body = await request.clone().json();
    const exitCode = await runJob(engine, body) ? 0 : NO;
    const response = await sample();
    engine.containers.at(-1).details.state.exitCode = exitCode;
    return response;
  });
  on("POST", "volumes", async ({ request, sample }) => {
    const { name, driverOpts, options = driverOpts } = await request.clone().json();
    if (options) devices.set(name, options.device);
    return await sample();
  });
  on("GET", "volumes/:name/*/download", ({ name }) => new Response(archives.get(name)));
  on("PUT", "uploads/image/:id/chunks/:index", async ({ request }) => {
    chunks.push(await request.bytes());
    return ok();
  });
  on("POST", "images/upload", async ({ request }) => {
    if (!chunks.length) chunks.push(await (await request.formData()).get("file").bytes());
    const image = await filesOfTar(Buffer.concat(chunks));
    chunks = [];
    const [tag] = JSON.parse(image["manifest.json"])[0].RepoTags;
    pieces.set(tag, (await filesOfTar(image["layer.tar"])).piece);
    return ok({ stream: `Loaded image: ${tag}` });
  });
  on("DELETE", "images/:imageId", ({ imageId, sample }) => {
    return pieces.delete(decodeURIComponent(imageId)) ? ok() : sample();
  });
  on("POST", "images/:imageId/tag", async ({ engine, imageId, request }) => {
    const { repository, tag } = await request.json();
    findImage(engine, decodeURIComponent(imageId)).summary.repoTags = [`${repository}:${tag}`];
    return ok();
  });

  const edge = engines[arcane.idOf("edge")];
  edge.registry = { ...engines[0].registry };
  for (const { summary, details } of engines[0].images) {
    const [digest] = summary.repoDigests ?? [];
    if (digest) edge.registry[digest] = { summary: { ...summary, repoTags: [] }, details };
  }
}

async function filesOfTar(tar) {
  const entries = await unpackTar(tar);
  return Object.fromEntries(
    entries.map(({ header, data }) => [header.name, Buffer.from(data ?? [])]),
  );
}
