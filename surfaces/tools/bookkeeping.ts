/**
 * Some clients add keys of their own to every tool call. They are dropped here, so they are neither
 * refused nor sent on. Any other stray key is left for the dispatcher to refuse: dropping a
 * misplaced `dryRun` would run the real thing.
 *
 * @module
 */

import type { Args } from "../../catalog/action.ts";
import { allActions } from "../../catalog/catalog.ts";

/** A model's notes to its client, and a client's IDs for the call and the chat. */
const BOOKKEEPING = new Set(
  ("toolCallId toolUseId callId sessionId conversationId threadId traceId chatInput tool " +
    "toolName toolAction toolSummary taskProgress waitForPrevious waitForPreviousTools " +
    "securityRisk summary explanation intent requestHeartbeat").split(" ").map(bareName),
);
const TOOL_ARGUMENTS = ["action", "params", "fields", "confirm"];

let argumentNames: Set<string> | undefined;

/** `dry_run`, `_dryRun` and `dryRun` are one name. */
function bareName(key: string): string {
  return key.replace(/[^a-z\d]/gi, "").toLowerCase();
}

function isBookkeeping(key: string): boolean {
  if (!/^[_$]/.test(key) && !BOOKKEEPING.has(bareName(key))) return false;
  argumentNames ??= new Set(
    allActions().flatMap(({ inputSchema }) => Object.keys(inputSchema.properties))
      .concat(TOOL_ARGUMENTS).map(bareName),
  );
  return !argumentNames.has(bareName(key));
}

export function withoutBookkeeping(args: Args): Args {
  return Object.fromEntries(Object.entries(args).filter(([key]) => !isBookkeeping(key)));
}
