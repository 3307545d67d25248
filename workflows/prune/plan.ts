/** The half of a prune's plan that every prune action shares: what goes, by name. @module */

import type { Plan } from "../../pipeline/workflow.ts";
import { isInternal } from "../storage/kinds.ts";
import { named } from "../wording.ts";
import { STAYS } from "./forecast.ts";
import { itemsOf, LISTED_KINDS } from "./inventory.ts";
import type { Survey } from "./survey.ts";

/** A volume is data that nothing brings back, so far more of them are named. */
const VOLUMES_NAMED = 100;

export function whatGoes(
  { inventory, fates, volumes, warnings }: Survey,
): Pick<Plan, "changes" | "note" | "losses"> {
  // Arcane's helpers come and go, and would make two plans differ.
  const containers = inventory.containers?.filter((container) => !isInternal(container));
  const going = itemsOf({ ...inventory, containers }, new Map())
    .filter(({ kind, id }) => (fates[kind].get(id) ?? STAYS) !== STAYS);
  const lines = LISTED_KINDS.flatMap((kind) => {
    const names = going.filter((item) => item.kind === kind).map(({ name }) => name);
    const limit = kind === "volumes" ? VOLUMES_NAMED : undefined;
    return names.length ? `Deletes ${kind}: ${named(names, limit)}.` : [];
  });
  return {
    changes: going.map(({ kind, name }) => ({ change: "delete", kind: kind.slice(0, -1), name })),
    note: [...lines, ...warnings],
    losses: volumes?.losses,
  };
}
