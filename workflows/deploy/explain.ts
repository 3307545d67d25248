/** Fills in why each service is recreated, and settles those that no hash could. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read } from "../calls.ts";
import type { ComposeModel } from "../compose/model.ts";
import { CONTAINER } from "../replies/container.ts";
import { IMAGE } from "../replies/image.ts";
import type { ServiceChange } from "./changes.ts";
import { unnamedMounts } from "./containers.ts";
import { inspectedDifferences, listedDifferences } from "./differences.ts";

const UNSEEN = "unknown: a setting that Arcane does not show for a container has changed";
const UNREAD = "its definition has changed: project.plan says how";

/**
 * An inspection costs a request for each service. So unless `isThorough`, it is made only where
 * it decides whether data would be lost.
 */
export async function explainChanges(
  call: WorkflowCall,
  model: ComposeModel,
  changes: ServiceChange[],
  isThorough: boolean,
): Promise<void> {
  await Promise.all(changes.map(async (change) => {
    const { wanted, containers: [container], isCurrent } = change;
    if (!wanted || !container || isCurrent) return;
    const decidesLoss = isCurrent === undefined && unnamedMounts(container, model).length > 0;
    const hidden = isThorough || decidesLoss ? await byInspection(call, change) : undefined;
    const found = [...listedDifferences(model, wanted, container), ...hidden ?? []];
    if (found.length) Object.assign(change, { change: "recreate", atRisk: change.containers });
    else if (isCurrent === false && !change.differences.length) {
      found.push(hidden ? UNSEEN : UNREAD);
    }
    change.differences.unshift(...found);
  }));
}

async function byInspection(
  call: WorkflowCall,
  { wanted, containers: [{ id, imageId }] }: ServiceChange,
): Promise<string[] | undefined> {
  const [container, image] = await Promise.all([
    call.attempt(CONTAINER.action, read(call, CONTAINER, { containerId: id })),
    outcomeOf(call, read(call, IMAGE, { imageId })),
  ]);
  return container &&
    inspectedDifferences(wanted!, container, image instanceof Failure ? undefined : image);
}
