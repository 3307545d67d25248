/**
 * Arcane gives a second project of the same name a folder of its own, but Compose knows a project
 * by its name alone. Deploying the second would replace the containers of the first.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { EVERY_ITEM, tryRead } from "../calls.ts";
import type { Project } from "../replies.ts";

const TOP_LEVEL_NAME = /^name:[ \t]*["']?([^\s"']+)/m;
const LOOK_UP = { timeoutMs: 15_000 };

export async function createProject(call: WorkflowCall): Promise<Output> {
  const { name, composeContent, environmentId } = call.args;
  const given = TOP_LEVEL_NAME.exec(String(composeContent))?.[1] ?? String(name);
  // What Compose makes of a variable in it is not known here.
  if (given.includes("$")) return call.send();
  const wanted = asComposeName(given);
  const everyProject = { ...EVERY_ITEM, archived: "all" };
  const projects = await tryRead<Project[]>(call, "project.list", everyProject, LOOK_UP);
  const twin = projects?.find((project) => asComposeName(project.name) === wanted);
  if (!twin) return call.send();
  throw new Refusal(
    "name_taken",
    `Project "${twin.name}" has the same name to Compose, so deploying this one would replace ` +
      "its containers. Choose another name, in the file's top-level name too, or change that project.",
    { next: [{ action: "project.compose", params: { projectId: twin.id, environmentId } }] },
  );
}

function asComposeName(name: unknown): string {
  return String(name).toLowerCase().replace(/[^a-z\d_-]/g, "").replace(/^[_-]+/, "");
}
