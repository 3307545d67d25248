/**
 * Records the sample's answers from the Arcane at `ARCANE_TEST_URL`, which must hold the live
 * tests' fixtures, untouched. It changes none of them, and leaves out the machine's paths and
 * addresses.
 *
 * Usage: deno task record [file]
 *
 * @module
 */

import type { Data } from "../sample/world.ts";

const RECORDING = new URL("../sample/recording.jsonl", import.meta.url);

const MANAGER_PATHS = [
  "/version",
  "/app-version",
  "/health",
  "/auth/me",
  "/users",
  "/events?limit=5&sort=timestamp&order=desc",
];
const ENGINE_PATHS = ["/activities", "/volumes/sizes", "/swarm/status", "/swarm/nodes"];
const DOCKER_FACTS = [
  "apiVersion",
  "ServerVersion",
  "Name",
  "OSType",
  "Driver",
  "NCPU",
  "MemTotal",
];

/** Long lists of Arcane's own words, and links to the recorded server. */
const LEFT_OUT = ["$schema", "permissionsByEnv", "GraphDriver", "graphDriver"];
const LOG_QUERY = "?follow=false&format=json&timestamps=true&tail=6";
const SILENCE_MS = 3000;

const url = Deno.env.get("ARCANE_TEST_URL");
const key = Deno.env.get("ARCANE_TEST_API_KEY");
if (!url || !key) throw new Error("Set ARCANE_TEST_URL and ARCANE_TEST_API_KEY.");
const headers = { "X-API-Key": key };

const answers = new Map<string, unknown>();
const disguises = new Map<string, string>([[key, "(key)"]]);

async function get(path: string): Promise<Data | undefined> {
  const response = await fetch(`${url}/api${path}`, { headers });
  const body = await response.json();
  return response.ok ? body : undefined;
}

/** Keeps the answer under its path, and gives its data. An error is not kept, and gives none. */
async function record(path: string): Promise<Data[]> {
  const body = await get(path);
  if (body) answers.set(path.split("?")[0], body);
  return body?.data ?? [];
}

/** Keeps a socket's first frames. Arcane never ends a socket, so silence does. */
function recordSocket(path: string, most: number): Promise<void> {
  const frames: unknown[] = [];
  answers.set(path.split("?")[0], frames);
  const socket = new WebSocket(`${url}/api${path}`.replace(/^http/, "ws"), { headers });
  return new Promise((resolve, reject) => {
    socket.onopen = () => setTimeout(() => socket.close(), SILENCE_MS);
    socket.onmessage = ({ data }) => frames.length < most && frames.push(JSON.parse(data));
    socket.onclose = () => resolve();
    socket.onerror = () => reject(new Error(`The socket ${path} failed.`));
  });
}

/** Keeps every file of a volume as text, by its path. */
async function recordFiles(volume: string): Promise<void> {
  const files: Record<string, string> = {};
  const folders = ["/"];
  const read = async (route: string) => (await get(`${volume}/${route}`))!.data;
  for (const folder of folders) {
    for (const { path, isDirectory } of await read(`browse?path=${folder}`)) {
      if (isDirectory) folders.push(path);
      else files[path.slice(1)] = atob((await read(`browse/content?path=${path}`)).content);
    }
  }
  answers.set(`${volume}/browse`, files);
}

async function recordEngine(base: string): Promise<void> {
  const info = (await get(`${base}/system/docker/info`))!;
  const facts = Object.entries(info).filter(([name]) => DOCKER_FACTS.includes(name));
  answers.set(`${base}/system/docker/info`, Object.fromEntries(facts));
  disguises.set(info.DockerRootDir, "/var/lib/docker");

  for (const path of ENGINE_PATHS) await record(base + path);
  for (const list of ["/containers", "/images", "/networks", "/swarm/services"]) {
    for (const { id } of await record(base + list)) await record(`${base}${list}/${id}`);
  }
  const volumes = await record(`${base}/volumes`);
  await record(`${base}/swarm/tasks`);
  for (const { id, path, dirName } of await record(`${base}/projects`)) {
    disguises.set(path, `/app/data/projects/${dirName}`);
    await record(`${base}/projects/${id}/compose`);
  }

  const { data: containers } = answers.get(`${base}/containers`) as { data: Data[] };
  await Promise.all(
    containers.map(({ id }) => recordSocket(`${base}/ws/containers/${id}/logs${LOG_QUERY}`, 6)),
  );
  // Last, because browsing leaves a helper container that the lists would count.
  for (const { name, labels } of volumes) {
    if (labels?.["com.docker.compose.project"]) await recordFiles(`${base}/volumes/${name}`);
  }
}

for (const path of MANAGER_PATHS) await record(path);
for (const { id, apiUrl, name, status } of await record("/environments")) {
  disguises.set(`"${apiUrl}"`, `"http://${id === "0" ? "arcane" : name}.example:3552"`);
  if (status === "online") await recordEngine(`/environments/${id}`);
}
await recordSocket("/environments/0/ws/containers/chatty/stats", 2);
await recordSocket("/environments/0/ws/system/stats", 1);
const registry = Deno.env.get("LAB_REGISTRY");
if (registry) disguises.set(registry, "registry.example");

let text = "";
for (const [path, body] of answers) {
  const kept = (name: string, value: unknown) => LEFT_OUT.includes(name) ? undefined : value;
  text += `${JSON.stringify({ path, body }, kept)}\n`;
}
for (const [real, disguise] of disguises) text = text.replaceAll(real, disguise);
await Deno.writeTextFile(Deno.args[0] ?? RECORDING, text);
