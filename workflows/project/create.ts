/**
 * Arcane gives a second project of the same name a folder of its own, but Compose knows a project
 * by its name alone. Deploying the second would replace the containers of the first.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { PROJECTS } from "../replies/project.ts";

const TOP_LEVEL_NAME = /^name:[ \t]*["']?([^\s"']+)/m;
const LOOK_UP = { timeoutMs: 15_000 };

export async function createProject(call: WorkflowCall): Promise<Plan> {
  const { name, composeContent, environmentId } = call.args;
  const plan = { apply: () => call.send() };
  const given = TOP_LEVEL_NAME.exec(String(composeContent))?.[1] ?? String(name);
  // What Compose makes of a variable in it is not known here.
  if (given.includes("$")) return plan;
  const wanted = asComposeName(given);
  const projects = await tryRead(call, PROJECTS, { archived: "all" }, LOOK_UP);
  const twin = projects?.find((project) => asComposeName(project.name) === wanted);
  if (!twin) return plan;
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
