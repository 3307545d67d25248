/**
 * A project's history, kept in its own folder and shared by every process that works on it.
 *
 * Arcane 2.0 can't make a write depend on what the file holds. So a writer writes, pauses for longer
 * than a rival's write could be under way, and reads again to see that its own has held.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import { HISTORY_FOLDER, readText, writeStep } from "./folder.ts";
import { type Change, formatHistory, MAX_FILE_BYTES, parseHistory } from "./format.ts";

export const HISTORY_FILE = `${HISTORY_FOLDER}/history.json`;

/** Arcane empties a file before it writes it, so a reader can meet half of one. */
const REREAD_MS = 200;
const MIN_SETTLE_MS = 150;
const MAX_SETTLE_MS = 3000;
const WRITE_ATTEMPTS = 6;

export interface History {
  /** Oldest first. */
  changes: Change[];
  exists: boolean;
}

/** The history of the call's project, or of this one. A file that is not fit to use is a failure. */
export async function readHistory(
  outer: WorkflowCall,
  projectId: unknown = outer.args.projectId,
): Promise<History | Failure> {
  const call = outer.with({ args: { ...outer.args, projectId } });
  const first = await readOnce(call);
  if (first !== "damaged") return first;
  await call.wait(REREAD_MS);
  const second = await readOnce(call);
  return second === "damaged" ? unusable(second) : second;
}

async function readOnce(call: WorkflowCall): Promise<History | Failure | "damaged"> {
  const text = await readText(call, HISTORY_FILE);
  if (text === null) return { changes: [], exists: false };
  if (text instanceof Failure) {
    if (text.reason === "too_large") return unusable("too large");
    const isNoText = text.reason === "unreadable_file" || text.status === 400;
    return isNoText ? unusable("damaged") : text;
  }
  if (text.length > MAX_FILE_BYTES) return unusable("too large");
  const changes = parseHistory(text);
  if (changes === "of a later version") return unusable(changes);
  return changes === "damaged" ? changes : { changes, exists: true };
}

function unusable(fault: "damaged" | "too large" | "of a later version"): Failure {
  const remedy = fault === "of a later version"
    ? "Upgrade arcane-mcp to use it."
    : "Move it out of the project's folder, on the host, to start a new history.";
  return new Failure(
    "unusable_history",
    `The project's ${HISTORY_FILE} is ${fault}, and is left as it is. ${remedy}`,
  );
}

export interface Revision {
  /** The changes to store, or undefined to wait a moment for another writer. */
  revise(changes: Change[]): Change[] | undefined;
  /** Whether the stored changes show the revision. Without it, the write is not read back. */
  hasHeld?(changes: Change[]): boolean;
}

/** Gives the changes as they are then stored. */
export async function reviseHistory(
  call: WorkflowCall,
  { revise, hasHeld }: Revision,
): Promise<Change[]> {
  let lastGood: Change[] | undefined;
  for (let writes = 0; writes < WRITE_ATTEMPTS;) {
    const began = performance.now();
    let history = await readHistory(call);
    if (history instanceof Failure) {
      // Two writes at one instant can leave the end of the longer behind the shorter.
      if (!lastGood || !history.message.includes("is damaged")) throw history;
      history = { changes: lastGood, exists: true };
    } else if (lastGood && hasHeld!(history.changes)) return history.changes;

    const revised = revise(history.changes);
    if (!revised) {
      await call.wait(REREAD_MS * (1 + Math.random()));
      continue;
    }
    writes++;
    const failure = await outcomeOf(call, write(call, revised, history.exists));
    if (failure && !isClash(failure)) throw failure;
    if (!failure && !hasHeld) return revised;
    if (!failure) lastGood = history.changes;
    const took = performance.now() - began;
    await call.wait(Math.min(MAX_SETTLE_MS, Math.max(MIN_SETTLE_MS, 1.5 * took)));
  }
  throw new Failure("busy", `Other writers keep changing ${HISTORY_FILE}.`);
}

/** The workspace refuses a write when a file has appeared since it was listed. */
function isClash({ status, message }: Failure): boolean {
  return (status === 409 && !/archived/i.test(message)) || message.includes("already exists");
}

async function write(call: WorkflowCall, changes: Change[], exists: boolean): Promise<undefined> {
  const text = formatHistory(changes);
  if (text === undefined) {
    throw new Failure("too_large", `The files are too large for ${HISTORY_FILE}.`);
  }
  const send = async (path: string, content: string, exists: boolean): Promise<void> => {
    const { action, params } = await writeStep(call, path, content, exists);
    await call.bare(action, params, { bookkeeping: true });
  };
  if (!exists) {
    const path = `${HISTORY_FOLDER}/.gitignore`;
    const failure = await outcomeOf(call, send(path, "*\n", false));
    if (failure && typeof await readText(call, path) !== "string") throw failure;
  }
  await send(HISTORY_FILE, text, exists);
}

/** The changes that began and have not ended, but for those that a later one has made up for. */
export function unfinishedChanges(changes: Change[]): Change[] {
  return changes.filter((change, index) =>
    !change.ended &&
    !changes.slice(index + 1).some((later) =>
      later.ended && later.outcome !== "failed" && (later.deploys || !change.deploys)
    )
  );
}

/**
 * The one to tell of. Nothing shows whether its process still runs. A mere edit is given its few
 * seconds, but one that deploys may have left something down, so it is told of at once.
 */
export function unfinishedChange(changes: Change[]): Change | undefined {
  return unfinishedChanges(changes)
    .findLast(({ deploys, busyUntil = "" }) => deploys || !(Date.parse(busyUntil) > Date.now()));
}
