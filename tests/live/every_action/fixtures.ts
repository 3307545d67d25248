/** What the scenarios build for themselves, with Docker and on disk. @module */

import { setTimeout as pause } from "node:timers/promises";
import { docker, lab } from "../../support/lab.ts";
import type { Json } from "./direct.ts";
import { BUSYBOX } from "../support/engine.ts";

/** Logs a line, then waits, and stops at once when it is told to. */
export const IDLE = ["sh", "-c", "echo ready; trap exit TERM; sleep 86400 & wait"];

/** The server's files folder, made when the first scenario starts. */
export const files = { dir: "" };

const PATIENCE_MS = 90_000;
const POLL_MS = 250;

export function edgeDocker(...args: string[]): Promise<string> {
  return docker("--host", lab.edgeDockerHost, ...args);
}

/** Gives the first value that is not falsy. */
export async function eventually(what: string, look: () => unknown): Promise<Json> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(POLL_MS)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** Makes an image of what a script leaves in a BusyBox container, and gives its ID. */
export async function makeImage(
  tag: string,
  script: string,
  ...changes: string[]
): Promise<string> {
  await docker("run", "--name", "live-draft", "--network", "none", BUSYBOX, "sh", "-c", script);
  const flags = [`CMD ${JSON.stringify(IDLE)}`, ...changes].flatMap((one) => ["--change", one]);
  const id = await docker("commit", ...flags, "live-draft", tag);
  await docker("rm", "live-draft");
  return id;
}

/** Puts a release in the registry alone. Its containers have it in `/release` and `RELEASE`. */
export async function publish(image: string, release: number): Promise<void> {
  const earlier = await docker("images", "--quiet", image);
  const id = await makeImage(image, `echo ${release} >/release`, `ENV RELEASE=${release}`);
  await docker("push", image);
  await docker("rmi", "--force", id);
  if (earlier) await docker("tag", earlier, image);
}

/** Removes every release of an image from the engine. */
export async function removeImages(image: string, engine = docker): Promise<void> {
  const ids = await engine("images", "--quiet", image.replace(/:\w+$/, ""));
  if (ids) await engine("rmi", "--force", ...new Set(ids.split("\n")));
}

/** JSON is YAML, so a Compose file can be given as data. */
export function compose(services: Record<string, unknown>, rest = {}): string {
  return JSON.stringify({ services, ...rest }, null, 1);
}

export function writeLocal(name: string, text: string): Promise<void> {
  return Deno.writeTextFile(`${files.dir}/${name}`, text);
}

export function readLocal(name: string): Promise<string> {
  return Deno.readTextFile(`${files.dir}/${name}`);
}
