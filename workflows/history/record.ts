/**
 * Records a change to a project's files or images before it is made. The plan says whether the
 * state before can be kept, and what is lost where it can't.
 *
 * An entry that has not ended also keeps other processes from the project for a few seconds, so two
 * edits never start from the same text.
 *
 * @module
 */

import { Failure, type Loss, Refusal } from "../../base/failure.ts";
import { listOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import { type LoadedProject, loadProject, withEdit } from "../compose/load.ts";
import { parseCompose } from "../compose/parse.ts";
import { hasWorkspace, readText } from "./folder.ts";
import { type Change, type FileChange, formatHistory, type Text } from "./format.ts";
import { lossesOf, lossOfFile, type Writing } from "./overwritten.ts";
import { asEdit, mainFiles, mainTexts, readFiles, servicesNow } from "./state.ts";
import { type History, HISTORY_FILE, readHistory, reviseHistory } from "./store.ts";
import { secretsOfChange, whereItTravels, withoutSecrets } from "./travel.ts";

const BUSY_MS = 15_000;

export interface Intent extends Writing {
  /** The new text of each file that is written, by path. */
  files?: Record<string, Text>;
  /** We made the texts, so a preview may show which hidden values stay as they are. */
  isOurs?: boolean;
  /** The change deploys, and may replace images. */
  images?: boolean;
  facts?: Pick<Change, "undoes" | "rename" | "stops" | "images">;
}

export interface Recording {
  /** Absent where no history is kept. */
  id?: string;
  /** The work fills in what it learns: backups, the outcome, the files as it left them. */
  change: Change;
  /** Stores the entry as it now is. */
  save(): Promise<void>;
  /** For the result. They are complete once `around` has ended. */
  warnings: string[];
}

export interface Recorder {
  losses: Loss[];
  warnings: string[];
  /** Why the change can't be undone, if it can't. */
  unkept?: string;
  /** The files that the change writes. */
  written: Record<string, FileChange>;
  /** Throws `plan_changed` if one of the files is no longer as the plan found it. */
  around<T>(work: (recording: Recording) => Promise<T>): Promise<T>;
}

const NO_PROJECT: Recorder = {
  losses: [],
  warnings: [],
  written: {},
  around: (work) => work(unrecorded(newChange("", {}))),
};

function unrecorded(change: Change): Recording {
  return { change, save: () => Promise.resolve(), warnings: [] };
}

function newChange(action: string, facts: Partial<Change>): Change {
  const [id, time] = [crypto.randomUUID().slice(0, 8), new Date().toISOString()];
  return { id, time, action, ended: false, services: {}, files: {}, ...facts };
}

/** For the project in the call's `projectId`. It only reads. */
export async function planRecord(call: WorkflowCall, intent: Intent): Promise<Recorder> {
  const [project, loaded, history] = await Promise.all([
    outcomeOf(call, readFiles(call)),
    call.keepsHistory ? loadProject(call) : undefined,
    usableHistory(call),
  ]);
  // The change itself will say that there is no such project.
  if (project instanceof Failure && project.reason === "not_found") return NO_PROJECT;
  const services = loaded && typeof history !== "string"
    ? await servicesNow(call, loaded.project)
    : {};
  const files = new Map<string, FileChange>();
  const unread = new Map<string, string>();
  const main = project instanceof Failure ? new Map<string, Text>() : mainTexts(project);
  for (const [path, before] of main) files.set(path, { before, after: before });
  for (const [path, after] of Object.entries(intent.files ?? {})) {
    const before = project instanceof Failure
      ? project
      : main.get(path) ?? await readText(call, path);
    if (before instanceof Failure) unread.set(path, `It could not be read: ${before.message}`);
    else files.set(path, { before, after });
  }
  const written = [...files].filter(([path]) => Object.hasOwn(intent.files ?? {}, path));
  call.hide(secretsOfChange({ files: Object.fromEntries(written) }));

  const isExact = ([, { before }]: [string, FileChange]): boolean => !before?.includes("\ufffd");
  const change = newChange(call.origin.action, {
    key: call.origin.key,
    deploys: intent.images || undefined,
    ...intent.facts,
    services,
    files: Object.fromEntries([...files].filter(isExact)),
  });
  const unkept = project instanceof Failure
    ? `The project's files could not be read: ${project.message}`
    : typeof history === "string"
    ? history
    : formatHistory([change]) === undefined
    ? `The files are too large for ${HISTORY_FILE}.`
    : undefined;
  const travels = unkept ? undefined : await travelOf(call, loaded!, intent);

  const lossesIfUnkept = (cause: string): Loss[] =>
    written.flatMap(([path, file]) => lossesOf(path, file, intent, { kept: "nothing", cause }));
  const losses = [
    ...[...unread].map(([path, cause]) => lossOfFile(path, cause)),
    ...unkept ? lossesIfUnkept(unkept) : written.flatMap(([path, file]) => {
      if (!isExact([path, file])) return [lossOfFile(path, "It is not UTF-8.")];
      const cause = `The history holds no secret here, as it lies in ${travels}.`;
      return travels ? lossesOf(path, file, intent, { kept: "all but secrets", cause }) : [];
    }),
  ];
  const warnings = unkept && call.keepsHistory ? [notRecorded(unkept)] : [];
  if (travels && (history as History).changes.some(holdsSecrets)) {
    warnings.push(`The history would lie in ${travels}, so it forgets the secrets that it holds.`);
  }

  const isIdle = !intent.images && !change.rename && !change.undoes &&
    written.every(([, { before, after }]) => before === after);
  return {
    losses,
    warnings,
    unkept,
    written: Object.fromEntries(written),
    around: (work) =>
      unkept || isIdle
        ? work(unrecorded(change))
        : recorded(call, { change, hidesSecrets: travels !== undefined, lossesIfUnkept }, work),
  };
}

async function travelOf(
  call: WorkflowCall,
  loaded: LoadedProject,
  { files = {} }: Intent,
): Promise<string | undefined> {
  const edited = await withEdit(call, loaded, asEdit(loaded.project, files));
  // Arcane in a container gives a mount's source as the host knows it, so our reading counts too.
  const ours = [loaded, edited].map(({ files = {}, setting }) => parseCompose(files, setting));
  return await whereItTravels(call, loaded.project, [loaded.model, edited.model, ...ours]);
}

/** The history, or why none can be kept. */
async function usableHistory(call: WorkflowCall): Promise<History | string> {
  if (!call.keepsHistory) return "ARCANE_MCP_HISTORY is off.";
  const history = await readHistory(call);
  if (history instanceof Failure) {
    return history.reason === "unusable_history"
      ? history.message
      : `${HISTORY_FILE} could not be read: ${history.message}`;
  }
  const needsCreating = !history.exists && await hasWorkspace(call);
  const withheld = [
    "project_file.update" as const,
    ...needsCreating ? ["project_file.change" as const] : [],
  ]
    .find((action) => !call.offers(action));
  return withheld ? `The history is written with ${withheld}, which is excluded.` : history;
}

function holdsSecrets(change: Change): boolean {
  return Object.entries(withoutSecrets(change).files).some(([path, file]) =>
    file !== change.files[path]
  );
}

function notRecorded(cause: string): string {
  return `This change is not in the history, so project.undo can't take it back. ${cause}`;
}

interface Entry {
  change: Change;
  hidesSecrets: boolean;
  lossesIfUnkept(cause: string): Loss[];
}

async function recorded<T>(
  call: WorkflowCall,
  entry: Entry,
  work: (recording: Recording) => Promise<T>,
): Promise<T> {
  const { change } = entry;
  const warnings: string[] = [];
  let isStored = true;
  async function save(on: WorkflowCall, isVoid = false): Promise<void> {
    if (!isStored) return;
    const revise = (changes: Change[]): Change[] =>
      isVoid ? changes.filter(({ id }) => id !== change.id) : withEntry(changes, entry);
    const failure = await outcomeOf(on, reviseHistory(on, { revise }));
    if (failure instanceof Failure) {
      warnings.push(`The history's entry ${change.id} is not up to date: ${failure.message}`);
    }
  }
  function end(ended: boolean, isVoid = false): Promise<void> {
    Object.assign(change, { ended, busyUntil: undefined });
    return call.putBack((late) => save(late, isVoid));
  }

  let value: T;
  try {
    const failure = await outcomeOf(call, begin(call, entry));
    if (failure) {
      isStored = failure.changed === "unknown";
      const cause = `${HISTORY_FILE} could not be written: ${failure.message}`;
      refuseUnaccepted(call, entry.lossesIfUnkept(cause));
      warnings.push(notRecorded(cause));
    } else await requireUnchanged(call, change);
    const id = failure ? undefined : change.id;
    value = await work({ id, change, warnings, save: () => save(call) });
  } catch (error) {
    const changed = error instanceof Failure ? error.changed : "unknown";
    const isVoid = changed === "no" && !change.outcome;
    // Only the work can say that it has left the project in order, by naming an outcome.
    const hasEnded = change.outcome !== undefined || changed === "partly";
    change.outcome ??= hasEnded ? "failed" : undefined;
    await end(hasEnded, isVoid);
    throw error;
  }
  await end(true);
  return value;
}

/** Stores the entry once no other is under way. */
async function begin(call: WorkflowCall, entry: Entry): Promise<undefined> {
  const { change } = entry;
  const firstSeen = new Map<string, number>();
  const isRival = ({ id, busyUntil }: Change): boolean =>
    id !== change.id && busyUntil !== undefined && Date.now() < Date.parse(busyUntil) &&
    // The rival's clock may be ahead of ours.
    performance.now() - firstSeen.getOrInsert(id, performance.now()) < BUSY_MS;
  await reviseHistory(call, {
    revise(changes) {
      if (changes.some(isRival)) return;
      change.time = new Date().toISOString();
      change.busyUntil = new Date(Date.now() + BUSY_MS).toISOString();
      return withEntry(changes, entry);
    },
    hasHeld: (changes) => changes.some(({ id }) => id === change.id),
  });
}

function withEntry(changes: Change[], { change, hidesSecrets }: Entry): Change[] {
  const place = changes.findIndex(({ id }) => id === change.id);
  const all = place < 0 ? [...changes, change] : changes.with(place, change);
  return hidesSecrets ? all.map(withoutSecrets) : all;
}

async function requireUnchanged(call: WorkflowCall, { files }: Change): Promise<void> {
  const project = await readFiles(call);
  const main = mainTexts(project);
  for (const [path, { before }] of Object.entries(files)) {
    const now = mainFiles(project).has(path) ? main.get(path) : await readText(call, path);
    if (now instanceof Failure) throw now;
    if (now === before) continue;
    throw new Refusal("plan_changed", `${path} was changed by another meanwhile. Repeat the call.`);
  }
}

/** The plan counted on the history, so these were not among its losses. */
function refuseUnaccepted(call: WorkflowCall, losses: Loss[]): void {
  const accepted = listOf(call.args.acceptLoss);
  if (losses.every(({ name }) => accepted.includes(name))) return;
  const names = JSON.stringify([...new Set([...accepted, ...losses.map(({ name }) => name)])]);
  const lines = [
    `${call.action} would lose what its arguments don't name. Nothing was done.`,
    ...losses.map(({ name, why, keep }) => `- ${name} - ${why} ${keep}`),
    `If the user agrees to lose all of it, repeat the call with acceptLoss: ${names}.`,
  ];
  throw new Refusal("would_lose", lines.join("\n"), { losses });
}
