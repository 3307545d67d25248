/**
 * Edits single variables of a project's `.env`. Results hold names alone: an echoed value that came
 * back masked would confirm a guess at a secret.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { MASK, maskText } from "../../results/mask.ts";
import { loadProject } from "../compose/load.ts";
import { ENV_FILE, type Writing } from "../history/overwritten.ts";
import { envValues, parseEnv, setVariables, unsetVariables } from "../project/dotenv.ts";
import { APPLY_NOTE, planSave, readFiles, stepOnProject } from "../project/files.ts";
import type { Project } from "../replies/project.ts";
import { copyTo, type Source } from "../secrets/copy.ts";
import { generateFor } from "../secrets/generate.ts";
import { atMost, unlessEmpty } from "../wording.ts";
import { maskedDiff } from "./diff.ts";
import { type Reach, reachOf } from "./readers.ts";
import { requireSize, requireText } from "./text_file.ts";

const NAMES_SHOWN = 30;
const VARIABLE_NAME = /^[A-Za-z_][\w.-]*$/;
const UNUSED_NOTE = "Saved, but no service reads it, so project.up would change nothing.";

interface Wanted {
  variables?: Record<string, string>;
  generate?: string[];
  copy?: Record<string, Source>;
}

export async function setEnv(call: WorkflowCall): Promise<Plan> {
  const { variables = {}, generate = [], copy = {} } = call.args as Wanted;
  const generated = [...new Set(generate)];
  const names = [...Object.keys(variables), ...generated, ...Object.keys(copy)];
  requireNames(names);
  const values = new Map(Object.entries(variables));
  for (const name of generated) values.set(name, generateFor(name));
  call.hide(generated.map((name) => values.get(name)!));
  const { text, compose } = await readEnv(call);
  const copied: string[] = [];
  for (const [name, source] of Object.entries(copy)) {
    const { value, from } = await copyTo(call, name, source, compose);
    values.set(name, value);
    copied.push(`${name} from ${from}`);
  }
  requireStorable(values);

  const existing = envValues(text);
  const reach = await reachIn(call, names);
  const isUnused = reach.size > 0 && reach.values().every(({ isUsed }) => isUsed === false);
  const literal = Object.keys(variables).filter((name) => variables[name].includes("${"));
  const seen = new Map(
    names.map((name) => [name, Object.hasOwn(variables, name) ? variables[name] : MASK]),
  );
  return await planEnv(call, text, {
    envContent: setVariables(text, values),
    asSeen: (masked) => setVariables(masked, seen),
    writing: { overwrites: names },
    missed: (saved) => names.filter((name) => saved.get(name) !== values.get(name)),
    warnings: [
      ...literal.length ? [`\${…} in ${literal.join(", ")} is kept as text, not expanded.`] : [],
      ...unreachedWarnings(reach),
    ],
    note: [`Sets ${names.join(", ")}.`, ...copied.map((one) => `Copies ${one}.`)],
    isUnused,
    names: {
      updated: unlessEmpty(names.filter((name) => existing.has(name))),
      added: unlessEmpty(names.filter((name) => !existing.has(name))),
      generated: unlessEmpty(generated),
      copied: unlessEmpty(copied),
    },
  });
}

export async function unsetEnv(call: WorkflowCall): Promise<Plan> {
  const names = [...new Set(call.args.names as string[])];
  const { text } = await readEnv(call);
  const existing = envValues(text);
  const unknown = names.filter((name) => !existing.has(name));
  if (unknown.length || !names.length) {
    const known = atMost(NAMES_SHOWN, [...existing.keys()]).join(", ") || "no variables";
    throw new Refusal("not_found", `The .env has no "${unknown.join('", "')}". It has ${known}.`);
  }
  const reach = await reachIn(call, names);
  const stillRead = [...reach].filter(([, { readers }]) => readers.length > 0).map((
    [name, { readers }],
  ) => `${name} is read by ${readers.join(", ")}, which the next deploy leaves without its value.`);
  return await planEnv(call, text, {
    envContent: unsetVariables(text, names),
    asSeen: (masked) => unsetVariables(masked, names),
    writing: { removes: names },
    missed: (saved) => names.filter((name) => saved.has(name)),
    warnings: stillRead,
    note: [`Removes ${names.join(", ")}.`, ...stillRead],
    isUnused: reach.size > 0 && reach.values().every(({ isUsed }) => isUsed === false),
    names: { removed: names },
  });
}

async function reachIn(call: WorkflowCall, names: string[]): Promise<Map<string, Reach>> {
  const loaded = await loadProject(call);
  return loaded ? reachOf(loaded, names) : new Map();
}

function unreachedWarnings(reach: Map<string, Reach>): string[] {
  const unused = [...reach].filter(([, one]) => one.isUsed === false && !one.overriders.length);
  const names = unused.map(([name]) => name).join(", ");
  return [
    ...[...reach].filter(([, { overriders }]) => overriders.length > 0).map(([name, one]) =>
      `The Compose file or an env_file gives ${one.overriders.join(", ")} its own ${name}, which ` +
      `wins over .env. To use this one, write ${name}: \${${name}} there with project.edit_compose.`
    ),
    ...names
      ? [
        `The Compose file does not use ${names}. To reach a service, a variable must also be in ` +
        "its environment there: add it with project.edit_compose.",
      ]
      : [],
  ];
}

function requireNames(names: string[]): void {
  if (!names.length) {
    throw new Refusal(
      "bad_arguments",
      'There is nothing to set. Give variables, as {"TZ": "Europe/Madrid"}, or generate or copy.',
    );
  }
  const seen = new Set<string>();
  for (const name of names) {
    const fault = !VARIABLE_NAME.test(name)
      ? "can't name a variable: use letters, digits and _, and no digit first"
      : seen.has(name) && "is in more than one of variables, generate and copy. Keep one";
    if (fault) throw new Refusal("bad_arguments", `${JSON.stringify(name)} ${fault}.`);
    seen.add(name);
  }
}

function requireStorable(values: Map<string, string>): void {
  for (const [name, value] of values) {
    if (value.includes("\0") || !value.isWellFormed()) {
      throw new Refusal(
        "bad_arguments",
        `The value of ${name} is not text that a variable can hold.`,
      );
    }
  }
}

async function readEnv(call: WorkflowCall): Promise<{ text: string; compose: string }> {
  const { envContent = "", composeContent = "" } = await readFiles(call);
  requireText(ENV_FILE, envContent);
  const [line] = parseEnv(envContent).badLines;
  if (line === undefined) return { text: envContent, compose: composeContent };
  throw new Refusal(
    "unreadable_file",
    `Compose can't read line ${line} of the project's .env: it is not NAME=value, leaves a quote ` +
      "open or ends in a lone CR. Correct it in Arcane first.",
  );
}

interface EnvEdit extends Required<Pick<Plan, "warnings" | "note">> {
  envContent: string;
  /** The same edit of the masked file, with only the values that the caller gave. */
  asSeen(masked: string): string;
  writing: Writing;
  /** The edits that the saved file does not show. */
  missed(saved: Map<string, string | undefined>): string[];
  /** No service reads any of the variables. */
  isUnused: boolean;
  names: Record<string, unknown>;
}

async function planEnv(call: WorkflowCall, before: string, edit: EnvEdit): Promise<Plan> {
  const { envContent, writing, warnings, note, isUnused, names } = edit;
  requireSize(ENV_FILE, new TextEncoder().encode(envContent).length);
  const { saving, ...plan } = await planSave(call, { envContent }, writing);
  const masked = call.redact ? maskText(before, [], ENV_FILE) : before;
  const diff = maskedDiff(ENV_FILE, masked, edit.asSeen(masked), call);
  return {
    ...plan,
    changes: [{ file: ENV_FILE, ...names, diff }],
    warnings: [...warnings, ...plan.warnings],
    note: [...note, ...plan.note],
    apply: saving(({ project }) => ({
      data: { ...names, note: isUnused ? UNUSED_NOTE : APPLY_NOTE },
      warnings: project && verify(call, project, edit),
      next: [stepOnProject(call, isUnused ? "project.compose" : "project.up")],
    })),
  };
}

/** Gives warnings. */
function verify(call: WorkflowCall, project: Project, { envContent, missed }: EnvEdit): string[] {
  const { envContent: saved = "", gitOpsManagedBy } = project;
  if (saved === envContent) return [];
  const cause = gitOpsManagedBy
    ? "Arcane merges this project's .env with the one in Git"
    : "The .env was changed again as it was saved";
  const names = missed(envValues(saved));
  if (!names.length) return [`${cause}: the edit is in it, but other lines differ.`];
  throw new Failure("not_saved", `${cause}, and the edit to ${names.join(", ")} did not hold.`, {
    changed: "partly",
    next: [stepOnProject(call, "project.compose")],
  });
}
