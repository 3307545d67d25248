/**
 * Arcane never says what a prune removed, so the lists are compared before and after. It also folds
 * a prune into one that is already running, whatever that one's options are.
 *
 * @module
 */

import type { Reply } from "../../api/request.ts";
import { Failure, Refusal, type Step } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryFind, tryRead } from "../calls.ts";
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
import { unlessEmpty } from "../wording.ts";
import { whatGoes } from "./plan.ts";
import { type Survey, survey } from "./survey.ts";
import { deleteEach } from "./volumes.ts";

export async function prune(call: WorkflowCall): Promise<Plan> {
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
  const found = await survey(call, modes, tryFind);
  const params = askedOfArcane(call, modes, found);
  const deletions = (found.volumes?.oneByOne ?? []).map((volumeName): Step => (
    { action: "volume.delete", params: { volumeName } }
  ));
  return {
    ...whatGoes(found),
    requests: [...params ? [{ action: call.action, params }] : [], ...deletions],
    apply: () => pruneAndCompare(call, modes, found, params),
  };
}

/** Undefined when nothing is left for Arcane's prune to do. */
function askedOfArcane(call: WorkflowCall, modes: PruneModes, found: Survey): Args | undefined {
  if (!found.volumes) return call.args;
  const { dockerMode } = found.volumes;
  if (dockerMode) return { ...call.args, volumes: { mode: dockerMode } };
  return Object.keys(modes).length > 1 ? { ...call.args, volumes: undefined } : undefined;
}

async function pruneAndCompare(
  call: WorkflowCall,
  modes: PruneModes,
  { inventory: before, volumes }: Survey,
  params: Args | undefined,
): Promise<Output> {
  const sizes = modes.volumes ? await volumeSizes(call) : new Map();
  const verdict = params && await askArcane(call, params);
  const isDone = !(verdict instanceof Failure) && !verdict?.started;
  const failures = isDone ? await deleteEach(call, volumes?.oneByOne ?? []) : [];

  const after = await takeInventory(call, LISTED_KINDS.filter((kind) => before[kind]), tryRead);
  const left = new Set(itemsOf(after, sizes).map(({ kind, id }) => kind + id));
  const gone = itemsOf(before, sizes).filter(({ kind, id }) => after[kind] && !left.has(kind + id));
  const uncompared = LISTED_KINDS.filter((kind) => modes[kind] && !after[kind]);
  const warnings = uncompared.map((kind) => `Which ${kind} went is not known.`);

  if (verdict instanceof Failure) {
    const changed = gone.length ? "partly" : "unknown";
    const message = [verdict.message, sentenceOn(gone), ...warnings].join("\n");
    throw verdict.with({ message, changed });
  }
  if (failures.length) {
    const changed = gone.length ? "partly" : "no";
    throw new Failure("partial_failure", [...failures, sentenceOn(gone)].join("\n"), { changed });
  }
  if (verdict?.started) {
    const left = volumes?.oneByOne.length ? ["No volume was pruned. Repeat the call later."] : [];
    const data = { removedSoFar: gone.length ? namesByKind(gone) : "nothing" };
    return { ...verdict, data, warnings: [...verdict.warnings ?? [], ...left] };
  }
  const data = {
    removed: gone.length || uncompared.length ? namesByKind(gone) : "nothing",
    freed: totalSize(gone),
    keptBackups: unlessEmpty(volumes?.keptBackups),
    notListed: modes.buildCache && "the build cache: Arcane reports neither its size nor a failure",
  };
  return { data, warnings, next: [] };
}

/** Throws only when no prune was started. */
async function askArcane(call: WorkflowCall, params: Args): Promise<Reply | Failure> {
  const outcome = await outcomeOf(call, call.send(params));
  const { activityId } = outcome;
  if (!activityId && outcome instanceof Failure) throw outcome;
  return activityId && await merged(call, activityId, modesIn(params)) || outcome;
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
