/** What goes when a project's containers are removed, and when its volumes are made again. @module */

import type { Loss } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { ComposeModel } from "../compose/model.ts";
import { controlLosses } from "../container/neighbours.ts";
import { nameOf } from "../container/status.ts";
import { FOLDER_LABEL } from "../project/names.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Volume } from "../replies/volume.ts";
import { type Attachment, canReconnect, handAttachments, lossOfAttachment } from "./attachments.ts";
import type { ServiceChange, Situation } from "./changes.ts";
import { type Member, unnamedMounts } from "./containers.ts";
import type { Diverged } from "./resources.ts";
import { contentsOf } from "./volume_contents.ts";

export interface Risks {
  losses: Loss[];
  warnings: string[];
}

export type Removed = Pick<Member, "service" | "container">;

/** In an order of their own, since Docker lists mounts in any, and the note must not vary. */
export function allOf(risks: Partial<Risks>[]): Risks {
  const losses = risks.flatMap(({ losses = [] }) => losses);
  return {
    losses: [...new Map(losses.map((loss) => [loss.name, loss])).values()].sort((a, b) =>
      a.name.localeCompare(b.name)
    ),
    warnings: [...new Set(risks.flatMap(({ warnings = [] }) => warnings))].sort(),
  };
}

/**
 * Arcane does not hand anonymous volumes on to the next container, which starts with empty ones.
 * `fate` ends the sentence "Its container …".
 */
export async function unmountedData(
  call: WorkflowCall,
  model: ComposeModel,
  { service, container }: Removed,
  fate: string,
): Promise<Risks> {
  const mounts = unnamedMounts(container, model);
  return allOf(
    await Promise.all(mounts.map(async ({ name = "", destination }) => {
      const contents = await contentsOf(call, name);
      if (contents === "empty") return {};
      const what = `anonymous volume at ${destination} of ${service}`;
      if (contents === "denied") {
        const unchecked = "Whether it holds data was not checked";
        return {
          warnings: [`The ${what} is left behind if it is replaced: ${name}. ${unchecked}.`],
        };
      }
      const loss = {
        name,
        why:
          `The ${what} ${
            contents === "data" ? "holds" : "may hold"
          } data. Its container ${fate}, ` +
          "and the next one starts with an empty volume, leaving this one for a prune to take.",
        keep: `To keep it, mount it by name with project.edit_compose: "kept:${destination}" in ` +
          `the service's volumes, and "kept: {external: true, name: ${name}}" in the top-level volumes.`,
      };
      return { losses: [loss] };
    })),
  );
}

/** A volume that only points at a folder or a share has its data elsewhere. */
function keepsDataItself({ driver, options }: Volume): boolean {
  return !(driver === "local" && options?.device && options.type !== "tmpfs");
}

export async function emptiedVolume(
  call: WorkflowCall,
  { key, existing }: Diverged<Volume>,
): Promise<Partial<Risks>> {
  const { name } = existing;
  if (!keepsDataItself(existing) || await contentsOf(call, name) === "empty") return {};
  const loss = {
    name,
    why: `The labels, driver or options of volume "${key}" differ from those it was made with, ` +
      "so the deploy deletes it and makes an empty one.",
    keep:
      `To keep it, put its definition back as it was, or make that "{external: true, name: ${name}}".`,
  };
  return { losses: [loss] };
}

/** Adds the networks that can be connected again to `attachments`. */
export async function risksOfRemoval(
  call: WorkflowCall,
  { model, networks, containers: all = [] }: Situation,
  { service, change, wanted, containers }: ServiceChange,
  container: ListedContainer,
  attachments: Attachment[],
): Promise<Risks> {
  const isReplaced = wanted !== undefined && containers.indexOf(container) < wanted.replicas;
  const ifSo = change === "recreate" ? "" : " if its image or definition turns out to be new";
  const fate = isReplaced ? `is replaced${ifSo}` : "is removed";
  const risks: Partial<Risks>[] = [
    await unmountedData(call, model, { service, container }, fate),
    { losses: controlLosses(container, all) },
  ];
  const byHand = isReplaced ? await handAttachments(call, model, wanted, container, networks) : [];
  for (const attachment of byHand) {
    if (await canReconnect(call, attachment)) attachments.push(attachment);
    else risks.push({ losses: [lossOfAttachment(attachment)] });
  }
  return allOf(risks);
}

export function replacedStrangers(strangers: Member[], services: ServiceChange[]): Loss[] {
  return strangers
    .filter(({ container }) => services.some(({ atRisk }) => atRisk.includes(container)))
    .map(lossOfStranger);
}

export function lossOfStranger({ container }: Member): Loss {
  return {
    name: nameOf(container),
    why: `It belongs to a stack of the same name in ${
      container.labels?.[FOLDER_LABEL]
    }, and is removed.`,
    keep: "To keep it, give this project another name.",
  };
}
