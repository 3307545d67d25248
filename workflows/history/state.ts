/** A project as a change finds it: the texts of its files, and what each service runs. @module */

import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { Failure } from "../../base/failure.ts";
import { outcomeOf, read } from "../calls.ts";
import type { ComposeFiles } from "../compose/parse.ts";
import { CONTAINERS } from "../replies/container.ts";
import { IMAGES } from "../replies/image.ts";
import { type Project, PROJECT_FILES } from "../replies/project.ts";
import type { Source } from "../replies/source.ts";
import { digestOf, isImageId } from "../upgrade/reference.ts";
import { shortId } from "../wording.ts";
import type { ServiceBefore, Text } from "./format.ts";
import { ENV_FILE } from "./overwritten.ts";

/** Arcane finds the override under any of its names. The history knows it by this one. */
export const OVERRIDE_FILE = "compose.override.yaml";

/** The files that `project.update` writes, and the argument for each. */
export function mainFiles(
  { composeFileName }: Pick<Project, "composeFileName">,
): Map<string, MainArgument> {
  return new Map([
    [composeFileName ?? "compose.yaml", "composeContent"],
    [OVERRIDE_FILE, "overrideContent"],
    [ENV_FILE, "envContent"],
  ]);
}

export type MainArgument = "composeContent" | "overrideContent" | "envContent";

/** Arcane does not tell an empty `.env` from none. */
export function mainTexts(project: Project): Map<string, Text> {
  return new Map([...mainFiles(project)].map(([path, key]) => [path, project[key] ?? ""]));
}

/** The texts of these files, as an edit of the project. */
export function asEdit(
  project: Pick<Project, "composeFileName">,
  texts: Record<string, Text>,
): ComposeFiles {
  const edit: ComposeFiles = { others: new Map() };
  for (const [path, text] of Object.entries(texts)) {
    const key = mainFiles(project).get(path);
    if (key) edit[key] = text ?? "";
    else edit.others!.set(path, text ?? "");
  }
  return edit;
}

/** From here on, the job hides the secrets that are in them. */
export async function readFiles(call: WorkflowCall): Promise<Project> {
  const project = await read(call, PROJECT_FILES, { projectId: call.args.projectId });
  call.hide(secretsIn(project));
  return project;
}

/** What each deployed service runs. An edit needs no image, so a narrow key is told of no gap. */
export async function servicesNow(
  call: WorkflowCall,
  { runtimeServices }: Project,
): Promise<Record<string, ServiceBefore>> {
  async function quietly<T>(source: Source<T>): Promise<T | undefined> {
    const value = await outcomeOf(call, read(call, source));
    return value instanceof Failure ? undefined : value;
  }
  const deployed = runtimeServices.filter(({ containerId }) => containerId);
  if (!deployed.length) return {};
  const [containers, images] = await Promise.all([quietly(CONTAINERS), quietly(IMAGES)]);
  const services = [...Map.groupBy(deployed, ({ name }) => name)].map(([name, replicas]) => {
    const container = containers?.find(({ id }) => id === replicas[0].containerId);
    const { image: listed, serviceConfig } = replicas[0];
    const image = isImageId(listed) ? serviceConfig?.image ?? listed : listed;
    return [name, {
      image,
      imageId: container?.imageId,
      digest: container && digestOf(images ?? [], container.imageId, image),
      containers: replicas.map(({ containerId }) => shortId(containerId!)),
      running: replicas.some(({ status }) => status === "running"),
    }];
  });
  return Object.fromEntries(services);
}
