/** Reading and saving a project's files, for the workflows that edit them. Each save can be undone. @module */

import { posix } from "node:path";
import { Failure, type Step } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import type { ActionId } from "../../base/names.ts";
import type { Forecast, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { maskedDiff } from "../edit/diff.ts";
import { refuseHistoryPath, writeStep } from "../history/folder.ts";
import type { Change, Text } from "../history/format.ts";
import { ENV_FILE, overwrittenSecrets, type Writing } from "../history/overwritten.ts";
import { type Intent, planRecord, type Recorder, type Recording } from "../history/record.ts";
import { asEdit, type MainArgument, mainFiles, mainTexts, readFiles } from "../history/state.ts";
import { secretsOfChange } from "../history/travel.ts";
import type { Project } from "../replies/project.ts";
import { planNames } from "../history/rename.ts";

export { readFiles };

export const APPLY_NOTE = "Saved. project.up applies it; a restart does not.";
export const FROM_GIT = "The project comes from Git: the next sync overwrites this edit.";

/** A database reads these only when it first fills its data folder. */
const PASSWORD = /PASS(WORD|WD)?(_|$)|_PWD?$/i;

const MAX_RERUNS = 20;
/** By job, which its signal stands for. */
const reruns = new WeakMap<AbortSignal, number>();

export interface Saved {
  /** As it reads after the save. Absent for a key that can write it but not read it. */
  project?: Project;
  /** The entry in the history. */
  changeId?: string;
  warnings: string[];
}

export interface Save extends Forecast {
  /** The plan's `apply`: saves, and gives the answer that `report` makes of it. */
  saving(report: (saved: Saved) => Output): () => Promise<Output>;
  record: Recorder;
  /** Only writes, for a change that does more within `record.around`. */
  write(recording: Recording): Promise<Project | undefined>;
}

export type MainEdit = Partial<Record<MainArgument | "name", string>>;

/** The plan of saving the Compose file, its override, the `.env` or a new name. */
export async function planSave(
  call: WorkflowCall,
  edit: MainEdit,
  writing: Writing = {},
): Promise<Save> {
  const project = await outcomeOf(call, readFiles(call));
  const paths = [...mainFiles(project instanceof Failure ? {} : project)];
  const files = paths.flatMap(([path, key]) => edit[key] === undefined ? [] : [[path, edit[key]]]);
  return await planFiles(call, { ...writing, files: Object.fromEntries(files) }, edit.name);
}

/** The plan of giving any file of the project this text. Null deletes it. */
export async function planFileWrite(
  call: WorkflowCall,
  relativePath: string,
  content: Text,
  writing: Writing = {},
): Promise<Save> {
  refuseHistoryPath(relativePath);
  const project = await outcomeOf(call, readFiles(call));
  const folder = project instanceof Failure ? undefined : project.path;
  const given = posix.normalize(relativePath);
  const path = folder && given.startsWith(`${folder}/`) ? given.slice(folder.length + 1) : given;
  return await planFiles(call, { ...writing, files: { [path]: content } });
}

export async function planFiles(call: WorkflowCall, intent: Intent, name?: string): Promise<Save> {
  const { files = {} } = intent;
  const read = await outcomeOf(call, readFiles(call));
  const project = read instanceof Failure ? undefined : read;
  const { others, ...main } = asEdit(project ?? {}, files);
  const isRenamed = name !== undefined && name.trim() !== project?.name;
  const rename = project && isRenamed ? { from: project.name, to: name.trim() } : undefined;
  const record = await planRecord(call, { ...intent, facts: { ...intent.facts, rename } });
  const names = await planNames(call, { ...main, others, name: rename?.to });

  const requests = await savingSteps(call, project ?? {}, files, record.written, name);

  async function write({ change }: Recording): Promise<Project | undefined> {
    await sendAll(call, requests);
    if (!project || requests.at(-1)?.action !== "project.update") return project;
    const saved = await readBack(call);
    for (const [path, text] of mainTexts(saved)) {
      if (change.files[path]) change.files[path].after = text;
    }
    return saved;
  }

  async function save(): Promise<Saved> {
    const { recording, saved } = await record.around(async (recording) => ({
      recording,
      saved: await write(recording),
    }));
    return { project: saved, changeId: recording.id, warnings: recording.warnings };
  }

  return {
    changes: [...rename ? [{ rename }] : [], ...diffsOf(call, record, intent, project)],
    losses: [...names.losses ?? [], ...record.losses],
    warnings: [...record.warnings, ...passwordWarnings(record, intent, project)],
    note: names.note ?? [],
    destructive: names.destructive ?? false,
    requests,
    record,
    write,
    saving: (report) => async () => {
      const saved = await outcomeOf(call, save());
      if (saved instanceof Failure) {
        // Another process was first. The edit is made again, on what that one left.
        const count = (reruns.get(call.signal) ?? 0) + 1;
        reruns.set(call.signal, count);
        if (saved.reason === "plan_changed" && count <= MAX_RERUNS) {
          return await call.run(call.action, call.args);
        }
        throw saved;
      }
      const output = report(saved);
      const data = { ...fieldsOf(output.data), changeId: saved.changeId };
      return { ...output, data, warnings: [...output.warnings ?? [], ...saved.warnings] };
    },
  };
}

/** Writes existing files within a change that is being recorded, and notes them in its entry. */
export async function saveTexts(
  call: WorkflowCall,
  { project, files: present }: LoadedProject,
  files: Record<string, Text>,
  change: Change,
): Promise<void> {
  await sendAll(call, await savingSteps(call, project, files, {}));
  for (const [path, after] of Object.entries(files)) {
    const before = change.files[path]?.before ?? present?.others?.get(path);
    if (before !== undefined) change.files[path] = { before, after };
  }
}

/** Arcane checks the Compose file against the files that it names, so those go first. */
async function savingSteps(
  call: WorkflowCall,
  project: Pick<Project, "composeFileName">,
  files: Record<string, Text>,
  known: Recorder["written"],
  name?: string,
): Promise<Step[]> {
  const { others, ...main } = asEdit(project, files);
  const steps: Step[] = [];
  for (const path of others!.keys()) {
    const exists = known[path]?.before !== null;
    if (exists || files[path] !== null) {
      steps.push(await writeStep(call, path, files[path], exists));
    }
  }
  if (name === undefined && !Object.keys(main).length) return steps;
  const params = { projectId: call.args.projectId, ...main, name };
  return [...steps, { action: "project.update", params }];
}

async function sendAll(call: WorkflowCall, steps: Step[]): Promise<void> {
  for (const [index, { action, params }] of steps.entries()) {
    await call.bare(action, params).catch((error) => {
      const isLater = index > 0 && error instanceof Failure && error.changed === "no";
      throw isLater ? error.with({ changed: "partly" }) : error;
    });
  }
}

function diffsOf(
  call: WorkflowCall,
  { written }: Recorder,
  { isOurs }: Intent,
  project?: Project,
): unknown[] {
  const env = project?.envContent ?? "";
  const known = secretsOfChange({ files: { [ENV_FILE]: { before: env, after: env } } });
  const options = { redact: call.redact, known, isProposed: !isOurs };
  return Object.entries(written).map(([file, { before, after }]) => ({
    file,
    diff: maskedDiff(file, before ?? "", after ?? "", options),
  }));
}

function passwordWarnings({ written }: Recorder, writing: Writing, project?: Project): string[] {
  if (!written[ENV_FILE] || !/^\s*["']?volumes["']?:/m.test(project?.composeContent ?? "")) {
    return [];
  }
  const names = overwrittenSecrets(ENV_FILE, written[ENV_FILE], writing)
    .filter((name) => PASSWORD.test(name));
  if (!names.length) return [];
  return [
    `A database keeps the password that it was set up with. If ${names.join(" or ")} is one and ` +
    "has a new value, change it inside the database too, or its clients are locked out.",
  ];
}

async function readBack(call: WorkflowCall): Promise<Project> {
  const saved = await outcomeOf(call, readFiles(call));
  if (!(saved instanceof Failure)) return saved;
  throw saved.with({
    message: `Arcane accepted the edit, but it could not be read back: ${saved.message}`,
    changed: "unknown",
    next: [stepOnProject(call, "project.compose")],
  });
}

export function stepOnProject({ args }: WorkflowCall, action: ActionId): Step {
  return { action, params: { projectId: args.projectId, environmentId: args.environmentId } };
}
