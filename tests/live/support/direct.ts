// deno-lint-ignore-file explicit-module-boundary-types
/** Straight to Arcane, as its own pages would go: to arrange things, and to check them. @module */

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { lab } from "../../support/lab.ts";

const MAX_LOOK_UPS = 50;

/** The answer's `data`. A stream of progress has none. */
export async function direct(method, path, body) {
  const response = await fetch(`${lab.url}/api${path}`, {
    method,
    headers: { "X-API-Key": lab.key, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  assert.ok(response.ok, text);
  return text.includes("\n{") ? undefined : JSON.parse(text).data;
}

const projectsOf = (environmentId) => `/environments/${environmentId}/projects`;

async function findProject(name, environmentId) {
  const found = await direct("GET", `${projectsOf(environmentId)}?limit=-1&search=${name}`);
  const project = found.find((one) => one.name === name);
  return project &&
    { id: project.id, folder: project.path, path: `${projectsOf(environmentId)}/${project.id}` };
}

/** A scan of the projects folder that is under way can drop a new project, until the next scan. */
export async function listedProject(name, environmentId = "0") {
  for (let tries = 0; tries < MAX_LOOK_UPS; tries++) {
    const project = await findProject(name, environmentId);
    if (project) return project;
    await delay(200);
  }
  assert.fail(`Arcane does not list ${name}`);
}

export async function createProject(name, composeContent, envContent, environmentId = "0") {
  await direct("POST", projectsOf(environmentId), { name, composeContent, envContent });
  return await listedProject(name, environmentId);
}

/** With its files and volumes, if it is there. */
export async function destroyProject(name, environmentId = "0") {
  const { path } = await findProject(name, environmentId) ?? {};
  if (path) await direct("DELETE", `${path}/destroy`, { removeFiles: true, removeVolumes: true });
}

export async function envOf(projectId) {
  return (await direct("GET", `${projectsOf("0")}/${projectId}/compose`)).envContent;
}
