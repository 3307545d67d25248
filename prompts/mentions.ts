/**
 * Turns the action IDs in a prompt or a guide into what its reader can call. Marks come from the
 * catalog, so no text can forget one.
 *
 * @module
 */

import type { Action } from "../catalog/action.ts";
import { describeTests } from "../catalog/approval.ts";
import { nameOn, type SurfaceName } from "../catalog/naming.ts";
import type { Policy } from "../catalog/policy.ts";

/** The server that the reader is connected to. */
export interface Setting {
  surface: Exclude<SurfaceName, "cli">;
  policy: Policy;
  safeMode: boolean;
  onlyUserApproves?: boolean;
}

const MENTION = /`([a-z_]+\.[a-z0-9_]+)`/g;

export function mentionsIn(text: string): string[] {
  return [...text.matchAll(MENTION)].map(([, id]) => id);
}

/** Every action in the text must be offered. */
export function spellOut(text: string, { surface, policy, safeMode }: Setting): string {
  return text.replace(MENTION, (_, id: string) => {
    const { kind } = policy.require(id);
    return nameOn(surface, id) +
      (kind === "destructive" ? " (destructive)" : "") +
      (safeMode && kind !== "read" ? " (safe mode: preview only)" : "");
  });
}

/** A sentence for each action in the text that is destructive only with some arguments. */
export function exceptionsIn(text: string, { policy }: Setting): string[] {
  return [...new Set(mentionsIn(text))]
    .map((id): Action => policy.require(id))
    .flatMap(({ id, destructiveWhen }) =>
      destructiveWhen
        ? [`\`${id}\` needs confirm only when ${describeTests(destructiveWhen)}.`]
        : []
    );
}
