/**
 * The images that an undo would go back to.
 *
 * Callers need `project.list` and `project_file.get` in their `uses`.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { PROJECTS } from "../replies/project.ts";
import { named, shortId } from "../wording.ts";
import { readHistory } from "./store.ts";

/** A line for the note of a call that deletes these images, if an undo needs any of them. */
export async function neededByUndo(call: WorkflowCall, imageIds: string[]): Promise<string[]> {
  const projects = imageIds.length && call.keepsHistory ? await tryRead(call, PROJECTS) ?? [] : [];
  const needed = await Promise.all(projects.map(async ({ id, name }) => {
    const history = await readHistory(call, id);
    return (history instanceof Failure ? [] : history.changes)
      .flatMap(({ services }) => Object.entries(services))
      .filter(([, { imageId }]) => imageId && imageIds.includes(imageId))
      .map(([service, { imageId }]) => `${shortId(imageId!)} (${name}/${service})`);
  }));
  if (!needed.flat().length) return [];
  return [
    `project.undo needs image ${named(needed.flat())}. Once it is deleted, going back works only ` +
    "if a registry still has it.",
  ];
}
