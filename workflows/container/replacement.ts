/** What goes when Arcane replaces containers, and how the new ones turn out. @module */

import { Failure, type Loss } from "../../base/failure.ts";
import type { Forecast, WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, tryFind } from "../calls.ts";
import { asComposeName } from "../compose/model.ts";
import { contentsOf } from "../deploy/volume_contents.ts";
import type { ListedContainer } from "../replies/container.ts";
import { IMAGES } from "../replies/image.ts";
import { PROJECTS } from "../replies/project.ts";
import { shortId } from "../wording.ts";
import { onDependants } from "./neighbours.ts";
import { anonymousMounts, nameOf, PROJECT_LABEL, SERVICE_LABEL } from "./status.ts";

export interface Replacement extends Pick<Forecast, "losses" | "warnings" | "note"> {
  /** Those that Arcane copies from their own settings, since they are in none of its projects. */
  copied: ListedContainer[];
}

/** A project's containers are deployed from its saved files, so that deploy's plan holds. */
export async function foreseeReplacement(
  call: WorkflowCall,
  going: ListedContainer[],
  all: ListedContainer[],
): Promise<Replacement> {
  const parts: Omit<Replacement, "copied">[] = [];
  const copied: ListedContainer[] = [];
  for (const [name, members] of Map.groupBy(going, ({ labels }) => labels?.[PROJECT_LABEL])) {
    const plan = name && await planOfProject(call, name, members);
    if (plan) parts.push(plan);
    else copied.push(...members);
  }
  for (const target of copied) {
    const said = onDependants({ target, all }, "recreated too");
    parts.push({ losses: await unmountedData(call, target), warnings: said, note: said });
  }
  return {
    losses: parts.flatMap(({ losses }) => losses),
    warnings: parts.flatMap(({ warnings }) => warnings),
    note: parts.flatMap(({ note }) => note),
    copied,
  };
}

/** How to name each container's image once its tag has moved on: by digest, if it has one. */
export async function imageReferences(call: WorkflowCall): Promise<(imageId: string) => string> {
  const images = await tryFind(call, IMAGES);
  return (imageId) =>
    images?.find(({ id }) => id === imageId)?.repoDigests.find((one) => one.includes("@sha256:")) ??
      shortId(imageId);
}

async function planOfProject(
  call: WorkflowCall,
  name: string,
  members: ListedContainer[],
): Promise<Forecast | undefined> {
  const project = (await tryFind(call, PROJECTS))?.find((one) => asComposeName(one.name) === name);
  if (!project) return undefined;
  const services = [...new Set(members.flatMap(({ labels }) => labels?.[SERVICE_LABEL] ?? []))];
  const planned = call.plan("project.update_services", { projectId: project.id, services });
  const plan = await outcomeOf(call, planned);
  if (!(plan instanceof Failure)) return plan;
  if (plan.reason !== "excluded" && plan.status !== 403) throw plan;
  return await call.attempt(`the plan of project ${name}`, planned);
}

async function unmountedData(call: WorkflowCall, container: ListedContainer): Promise<Loss[]> {
  const asked = JSON.stringify(call.args.hostConfig ?? {});
  const losses: Loss[] = [];
  for (const { name = "", destination } of anonymousMounts(container)) {
    if (asked.includes(name) || await contentsOf(call, name) === "empty") continue;
    losses.push({
      name,
      why: `The anonymous volume at ${destination} of ${nameOf(container)} is not handed on: ` +
        "the new container starts with an empty one.",
      keep: `To keep it, delete the container without its volumes, and create it again with ` +
        `"${name}:${destination}" in volumes.`,
    });
  }
  return losses;
}
