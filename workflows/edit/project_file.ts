/** Replaces a piece of a project's Compose file, or of any other of its files. @module */

import { posix } from "node:path";
import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsOfFile } from "../../results/mask.ts";
import type { Span } from "../../results/secrets/spans.ts";
import { parseCompose } from "../compose/parse.ts";
import { readText, refuseHistoryPath } from "../history/folder.ts";
import { ENV_FILE } from "../history/overwritten.ts";
import { asEdit, mainFiles, mainTexts } from "../history/state.ts";
import { envValues, parseEnv } from "../project/dotenv.ts";
import { APPLY_NOTE, FROM_GIT, planFileWrite, readFiles, stepOnProject } from "../project/files.ts";
import type { Project } from "../replies/project.ts";
import { newlyExposed } from "./exposure.ts";
import { type Edited, editFile, type TextFile } from "./masked_edit.ts";
import { RESTART_NOTE } from "./text_file.ts";

const KEEPS_PASSWORD = "A hidden value is replaced. If it is a database's password, change it " +
  "inside the database too: a database keeps the one that it was set up with.";

export async function editCompose(call: WorkflowCall): Promise<Plan> {
  const project = await readFiles(call);
  const [[path, text]] = mainTexts(project);
  return await planEdit(call, project, path, text ?? "");
}

export async function editProjectFile(call: WorkflowCall): Promise<Plan> {
  refuseHistoryPath(call.args.relativePath);
  const project = await readFiles(call);
  const given = posix.normalize(String(call.args.relativePath));
  const path = given.startsWith(`${project.path}/`) ? posix.relative(project.path!, given) : given;
  const text = mainTexts(project).get(path) || await readText(call, path);
  if (typeof text === "string") return await planEdit(call, project, path, text);
  if (text) throw text.with({ message: `${path} can't be edited. ${text.message}` });
  throw new Refusal("not_found", `The project has no file ${JSON.stringify(path)}.`, {
    next: [stepOnProject(call, "project_file.list")],
  });
}

async function planEdit(
  call: WorkflowCall,
  project: Project,
  path: string,
  text: string,
): Promise<Plan> {
  const file = await withSecrets(call, project, path, text);
  const edited = editFile(call, file);
  const role = mainFiles(project).get(path);
  const isCompose = role !== undefined && path !== ENV_FILE;
  if (isCompose && call.redact) refuseExposure(text, edited.text, project.envContent ?? "");

  // A value that .env holds too has only been moved there.
  const inEnv = new Set(path === ENV_FILE ? [] : envValues(project.envContent ?? "").values());
  const gone = edited.dropped.filter(({ start, end }) => !inEnv.has(text.slice(start, end)));
  const writing = path === ENV_FILE
    ? { overwrites: variablesAt(text, gone) }
    : { isWhole: gone.length > 0 };
  const { saving, ...plan } = await planFileWrite(call, path, edited.text, writing);
  const isMove = call.redact && path !== ENV_FILE && gone.length === 0;
  return {
    ...plan,
    changes: [edited.change],
    harmless: ["project_file.update"],
    losses: plan.losses.filter(({ name }) => !isMove || name !== path),
    warnings: [
      ...plan.warnings,
      ...isCompose && gone.length > 0 ? [KEEPS_PASSWORD] : [],
      ...role ? unsetWarnings(call, project, path, edited) : [],
      ...project.gitOpsManagedBy ? [FROM_GIT] : [],
    ],
    apply: saving(({ project: saved }) => {
      if (role && saved && (saved[role] ?? "") !== edited.text) throw notSaved(call);
      return {
        data: { ...edited.change, note: role ? APPLY_NOTE : RESTART_NOTE },
        next: [stepOnProject(call, role ? "project.up" : "project.restart")],
      };
    }),
  };
}

async function withSecrets(
  call: WorkflowCall,
  project: Project,
  path: string,
  text: string,
): Promise<TextFile> {
  const known = await call.secretsOf({ projectId: String(call.args.projectId) });
  const own = new Set(secretsOfFile(path, text));
  call.hide(own);
  const elsewhere = [...mainTexts(project)]
    .flatMap(([other, content]) => other === path ? [] : secretsOfFile(other, content ?? ""));
  return { path, text, known, lasting: [...known.filter((one) => !own.has(one)), ...elsewhere] };
}

function refuseExposure(before: string, after: string, envContent: string): void {
  const exposed = newlyExposed(before, after, envContent);
  if (!exposed.length) return;
  throw new Refusal(
    "exposes_secret",
    `The edit would put ${exposed.join(", ")} from .env where it is not hidden. Use it under a ` +
      "name that marks it as a secret, such as APP_PASSWORD.",
  );
}

function variablesAt(env: string, spans: Span[]): string[] {
  return parseEnv(env).variables
    .filter(({ valueStart, valueEnd }) =>
      spans.some(({ start, end }) => end > valueStart && start < valueEnd)
    )
    .map(({ name }) => name);
}

/** Only names that the caller wrote are told, since `$name` can be a part of a hidden value. */
function unsetWarnings(call: WorkflowCall, project: Project, path: string, edit: Edited): string[] {
  const written = new Set(`${call.args.oldText} ${call.args.newText}`.match(/\w+/g));
  const { others: _none, ...change } = asEdit(project, { [path]: edit.text });
  const [before, after] = [project, { ...project, ...change }]
    .map((files) => parseCompose(files, { name: project.name ?? "" }));
  const unset = new Set(after.unset.map(({ name }) => name))
    .difference(new Set(before.unset.map(({ name }) => name))).intersection(written);
  const cut = new Set(after.cut).difference(new Set(before.cut));
  return [
    unset.size > 0 && `The project's .env does not set ${[...unset].join(", ")}, so a deploy may ` +
      "leave it blank. Set it with project.set_env, or write $$ for a literal $.",
    cut.size > 0 && `Compose cuts the value of ${[...cut].join(", ")} at a $. Put the value in ` +
      "single quotes, or set it with project.set_env.",
  ].filter((warning) => warning !== false);
}

function notSaved(call: WorkflowCall): Failure {
  return new Failure("not_saved", "Arcane accepted the edit, but the file now reads otherwise.", {
    changed: "unknown",
    next: [stepOnProject(call, "project.compose")],
  });
}
