/** Ways to arrange and check things on a real Arcane without going through the workflows. @module */

import assert from "node:assert/strict";
import { succeeded } from "../support/assertions.ts";
import type { Answer, Mcp } from "../support/client.ts";
import { docker, lab } from "../support/lab.ts";

const MAX_LOOK_UPS = 50;

export interface ScratchProject extends AsyncDisposable {
  id: string;
  name: string;
  args: { projectId: string };
}

export function inspect(name: string, field: string): Promise<string> {
  return docker("inspect", "--format", `{{${field}}}`, name);
}

export function inVolume(volume: string, script: string): Promise<string> {
  const options = ["--rm", "--network", "none", "--volume", `${volume}:/v`, "--workdir", "/v"];
  return docker("run", ...options, `${lab.registry}/lab/busybox:1`, "sh", "-c", script);
}

export async function envOf(projectId: string): Promise<string> {
  const response = await fetch(`${lab.url}/api/environments/0/projects/${projectId}/compose`, {
    headers: { "X-API-Key": lab.key },
  });
  return (await response.json()).data.envContent;
}

/** The last answer of work that may still be running. */
export async function endOf(mcp: Mcp, answer: Answer): Promise<Answer> {
  const { activityId } = answer.structured;
  while (answer.structured.running) answer = await mcp.call("activity.wait", { activityId });
  return answer;
}

/** A project that is destroyed with its scope. JSON is YAML, so the services are given as data. */
export async function scratchProject(
  mcp: Mcp,
  services: Record<string, unknown>,
  envContent?: string,
): Promise<ScratchProject> {
  const name = `scratch-${crypto.randomUUID().slice(0, 8)}`;
  const composeContent = JSON.stringify({ services }, null, 2);
  succeeded(await mcp.call("project.create", { name, composeContent, envContent }));
  // A scan of the projects folder that is under way can drop the new project, until the next scan.
  let id: string | undefined;
  for (let tries = 0; !id && tries < MAX_LOOK_UPS; tries++) {
    id = (await mcp.call("project.list", { search: name })).structured.items[0]?.id;
  }
  assert.ok(id, `Arcane does not list ${name}`);
  return {
    id,
    name,
    args: { projectId: name },
    async [Symbol.asyncDispose]() {
      await mcp.call("project.destroy", { projectId: name, removeFiles: true }, { confirm: true });
    },
  };
}
