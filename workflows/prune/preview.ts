import type { Step } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read } from "../calls.ts";
import { unlessEmpty } from "../wording.ts";
import { GOES, MAY_GO } from "./forecast.ts";
import { describe, type Item, itemsOf, namesByKind, totalSize, volumeSizes } from "./inventory.ts";
import { checkedModes, PRUNE_KINDS, type PruneModes } from "./modes.ts";
import { survey } from "./survey.ts";

const FULL_CLEAN_UP: PruneModes = {
  containers: { mode: "stopped" },
  images: { mode: "all" },
  volumes: { mode: "all" },
  networks: { mode: "unused" },
  buildCache: { mode: "all" },
};

export async function previewPrune(call: WorkflowCall): Promise<Output> {
  const isFull = PRUNE_KINDS.every((kind) => call.args[kind] === undefined);
  const modes = isFull ? FULL_CLEAN_UP : checkedModes(call.args);
  const { inventory, fates, volumes, warnings } = await survey(call, modes, read);

  const items = itemsOf(inventory, modes.volumes ? await volumeSizes(call) : new Map());
  const fated = (fate: number): Item[] =>
    items.filter(({ kind, id }) => fates[kind].get(id) === fate);
  const data = {
    previewed: isFull ? `a full clean-up, as no modes were given (${spell(modes)})` : undefined,
    wouldRemove: fated(GOES).length ? namesByKind(fated(GOES)) : "nothing",
    mayRemove: unlessEmpty(
      fated(MAY_GO).map((item) => `${item.kind.slice(0, -1)} ${describe(item)}`),
    ),
    frees: totalSize(fated(GOES)),
    notListed: modes.buildCache && "the build cache, which Arcane can't list",
  };
  const losses = (volumes?.losses ?? []).map(({ name, why }) => `Volume ${name} would go. ${why}`);
  const params = { ...modes, environmentId: call.args.environmentId };
  const next: Step[] = isFull ? [] : [{ action: "system.prune", params }];
  return { data, warnings: [...losses, ...warnings], next };
}

function spell(modes: PruneModes): string {
  return Object.entries(modes).map(([kind, { mode }]) => `${kind} ${mode}`).join(", ");
}
