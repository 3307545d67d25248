/** The containers that Arcane's own updater is told to leave alone, by a label or by its setting. @module */

import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import type { ListedContainer } from "../replies/container.ts";
import { SETTINGS } from "../replies/settings.ts";

const LABEL = "com.getarcaneapp.arcane.updater";

export type IsOptedOut = (container: ListedContainer) => boolean;

export function hasOptOutLabel({ labels = {} }: ListedContainer): boolean {
  return Object.entries(labels).some(([name, value]) =>
    name.toLowerCase() === LABEL && /^(false|0|no|off)$/i.test(value.trim())
  );
}

export async function readOptOuts(call: WorkflowCall): Promise<IsOptedOut> {
  const setting = (await tryRead(call, SETTINGS))?.get("autoUpdateExcludedContainers");
  const excluded = setting?.split(",").map((name) => name.trim()) ?? [];
  return (container) =>
    hasOptOutLabel(container) || container.names.some((name) => excluded.includes(name));
}
