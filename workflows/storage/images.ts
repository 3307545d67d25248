/** What a delete takes beyond the ID that it is given, or leaves of the tag that it is given. @module */

import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { asReference } from "../deploy/differences.ts";
import { neededByUndo } from "../history/needed_images.ts";
import { IMAGE } from "../replies/image.ts";
import { named } from "../wording.ts";

export async function deleteImage(call: WorkflowCall): Promise<Plan> {
  const given = String(call.args.imageId);
  const image = await tryFind(call, IMAGE, { imageId: given });
  const apply: Plan["apply"] = () => call.send();
  if (!image) return { apply };
  const { id, repoTags, repoDigests } = image;
  const others = repoTags.filter((tag) => asReference(tag) !== asReference(given));
  if (others.length && others.length < repoTags.length) {
    const said = [`Only that tag goes. The image stays, as ${named(others)}.`];
    return { note: said, warnings: said, apply };
  }
  return {
    note: [
      ...others.length ? [`It is ${named(others)}.`] : [],
      ...repoTags.length && !repoDigests.length
        ? ["It was built or loaded on this host, so no pull may bring it back."]
        : [],
      ...await neededByUndo(call, [id]),
    ],
    apply,
  };
}
