import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { neededByUndo } from "../history/needed_images.ts";
import { IMAGE } from "../replies/image.ts";

export async function deleteImage(call: WorkflowCall): Promise<Plan> {
  const image = await tryFind(call, IMAGE, { imageId: call.args.imageId });
  return { note: await neededByUndo(call, image ? [image.id] : []), apply: () => call.send() };
}
