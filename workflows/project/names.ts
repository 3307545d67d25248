/**
 * Arcane gives a second project of the same name a folder of its own, but Compose knows a project
 * by its name alone. Deploying the second would replace the containers of the first.
 *
 * Callers need `project.list` and `container.list` in their `uses`.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { asComposeName, type ComposeModel } from "../compose/model.ts";
import { nameOf, PROJECT_LABEL } from "../container/status.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { type Project, PROJECTS } from "../replies/project.ts";
import { atMost } from "../wording.ts";

export const FOLDER_LABEL = "com.docker.compose.project.working_dir";

const LOOK_UP = { timeoutMs: 15_000 };

/** Arcane's name and the file's. Which of them Compose gets depends on Arcane's version. */
export function namesOf(arcaneName: string, { declaredName = "" }: ComposeModel): string[] {
  return [...new Set([arcaneName, declaredName].map(asComposeName))].filter(Boolean);
}

/**
 * Refuses any of these Compose names that another project has, or that containers have which
 * were started elsewhere. `own` is the project that is being renamed.
 */
export async function refuseTakenNames(
  call: WorkflowCall,
  names: string[],
  own?: Project,
): Promise<void> {
  const strangers = await refuseTwins(call, names, own);
  if (!strangers.length) return;
  throw new Refusal(
    "name_taken",
    `A stack that Arcane does not manage has that name, so a deploy would replace its containers: ${
      atMost(5, strangers.map(nameOf)).join(", ")
    }. Choose another name.`,
  );
}

/** Refuses a name that another project has. Gives the containers of no project that have it. */
export async function refuseTwins(
  call: WorkflowCall,
  names: string[],
  own?: Project,
): Promise<ListedContainer[]> {
  if (!names.length) return [];
  const [projects, containers] = await Promise.all([
    tryRead(call, PROJECTS, { archived: "all" }, LOOK_UP),
    tryRead(call, CONTAINERS),
  ]);
  const strangers = (containers ?? []).filter(({ labels = {} }) =>
    names.includes(labels[PROJECT_LABEL]) && !(own?.path && labels[FOLDER_LABEL] === own.path)
  );
  const twin = projects?.find(({ id, name, path }) =>
    id !== own?.id &&
    (names.includes(asComposeName(name)) ||
      (path && strangers.some(({ labels }) => labels?.[FOLDER_LABEL] === path)))
  );
  if (twin) throw nameTaken(call, twin);
  return strangers;
}

export function nameTaken({ args: { environmentId } }: WorkflowCall, twin: Project): Refusal {
  return new Refusal(
    "name_taken",
    `Project "${twin.name}" has the same name to Compose, so deploying this one would replace ` +
      "its containers. Choose another name, in the file's top-level name too, or change that project.",
    { next: [{ action: "project.compose", params: { projectId: twin.id, environmentId } }] },
  );
}
