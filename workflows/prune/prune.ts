/**
 * Arcane never says what a prune removed, so the lists are compared before and after. It also folds
 * a prune into one that is already running, whatever that one's options are.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryRead } from "../calls.ts";
import {
  type Item,
  itemsOf,
  LISTED_KINDS,
  namesByKind,
  takeInventory,
  totalSize,
  volumeSizes,
} from "./inventory.ts";
import { checkedModes, modesIn, PRUNE_KINDS, type PruneModes } from "./modes.ts";
import { ACTIVITY } from "../replies/activity.ts";

export function prune(call: WorkflowCall): Plan {
  const modes = checkedModes(call.args);
  if (!Object.keys(modes).length) {
    throw new Refusal(
      "bad_arguments",
      `Give a mode for at least one of ${
        PRUNE_KINDS.join(", ")
      }, such as images: {"mode": "dangling"}.`,
      {
        next: [{
          action: "system.prune_preview",
          params: { environmentId: call.args.environmentId },
        }],
      },
    );
  }
  return { apply: () => pruneAndCompare(call, modes) };
}

async function pruneAndCompare(call: WorkflowCall, modes: PruneModes): Promise<Output> {
  const before = await takeInventory(call, LISTED_KINDS, tryRead);
  const sizes = modes.volumes ? await volumeSizes(call) : new Map();

  const outcome = await outcomeOf(call, call.send());
  const { activityId } = outcome;
  if (!activityId && outcome instanceof Failure) throw outcome;

  const after = await takeInventory(call, LISTED_KINDS.filter((kind) => before[kind]), tryRead);
  const left = new Set(itemsOf(after, sizes).map(({ kind, id }) => kind + id));
  const gone = itemsOf(before, sizes).filter(({ kind, id }) => after[kind] && !left.has(kind + id));
  const uncompared = LISTED_KINDS.filter((kind) => modes[kind] && !after[kind]);
  const warnings = uncompared.map((kind) => `Which ${kind} went is not known.`);

  const verdict = activityId && await merged(call, activityId, modes) || outcome;
  if (verdict instanceof Failure) {
    const changed = gone.length ? "partly" : "unknown";
    const message = [verdict.message, sentenceOn(gone), ...warnings].join("\n");
    throw verdict.with({ message, changed });
  }
  if (verdict.started) return { ...verdict, data: { removedSoFar: namesByKind(gone) } };
  const data = {
    removed: gone.length || uncompared.length ? namesByKind(gone) : "nothing",
    freed: totalSize(gone),
    notListed: modes.buildCache && "the build cache: Arcane reports neither its size nor a failure",
  };
  return { data, warnings, next: [] };
}

async function merged(
  call: WorkflowCall,
  activityId: string,
  asked: PruneModes,
): Promise<Failure | undefined> {
  const detail = await tryRead(call, ACTIVITY, { activityId });
  const ran = JSON.stringify(modesIn(detail?.activity.metadata ?? {}));
  if (ran === "{}" || ran === JSON.stringify(asked)) return undefined;
  return new Failure(
    "prune_merged",
    `This prune did not run: Arcane was already running another, with ${ran}. Preview and try again.`,
    { activityId },
  );
}

function sentenceOn(gone: Item[]): string {
  const kinds = Object.entries(namesByKind(gone)).map(([kind, names]) =>
    `${kind} ${names.join(", ")}`
  );
  return kinds.length
    ? `Removed: ${kinds.join("; ")}.`
    : "Nothing is missing from the lists so far.";
}
