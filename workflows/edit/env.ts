/**
 * Edits single variables of a project's `.env`. Results hold names alone: an echoed value that came
 * back masked would confirm a guess at a secret.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { envValues, parseEnv, setVariables, unsetVariables } from "../project/dotenv.ts";
import { APPLY_NOTE, planSave, readFiles, requireUtf8, stepOnProject } from "../project/files.ts";
import { atMost, unlessEmpty } from "../wording.ts";
import type { Project } from "../replies/project.ts";

const NAMES_SHOWN = 30;

const READS_OTHER_FILES = /\b(env_file|include|extends):/;
const VARIABLE_NAME = /^[A-Za-z_][\w.-]*$/;

export async function setEnv(call: WorkflowCall): Promise<Plan> {
  const values = new Map(Object.entries(call.args.variables as Record<string, string>));
  requireSettable(values);
  const { text, compose } = await readEnv(call);
  const existing = envValues(text);
  const names = [...values.keys()];

  const warnings = [];
  const literal = names.filter((name) => values.get(name)?.includes("${"));
  if (literal.length) {
    warnings.push(`\${…} in ${literal.join(", ")} is kept as text, not expanded.`);
  }
  const added = names.filter((name) => !existing.has(name));
  const unused = added.filter((name) => !compose.includes(name) && !name.startsWith("COMPOSE_"));
  if (unused.length && !READS_OTHER_FILES.test(compose)) {
    warnings.push(
      `The Compose file does not use ${unused.join(", ")}. To reach a service, a variable must ` +
        "also be in its environment there.",
    );
  }
  return await planEnv(call, {
    envContent: setVariables(text, values),
    missed: (saved) => names.filter((name) => saved.get(name) !== values.get(name)),
    warnings,
    names: {
      updated: unlessEmpty(names.filter((name) => existing.has(name))),
      added: unlessEmpty(added),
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
  return await planEnv(call, {
    envContent: unsetVariables(text, names),
    dropVariables: true,
    missed: (saved) => names.filter((name) => saved.has(name)),
    note: [`Removes ${names.join(", ")}.`],
    names: { removed: names },
  });
}

function requireSettable(values: Map<string, string>): void {
  if (!values.size) {
    throw new Refusal("bad_arguments", 'variables is empty. Give it as {"TZ": "Europe/Madrid"}.');
  }
  for (const [name, value] of values) {
    if (!VARIABLE_NAME.test(name)) {
      throw new Refusal(
        "bad_arguments",
        `${
          JSON.stringify(name)
        } can't name a variable: use letters, digits and _, and no digit first.`,
      );
    }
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
  requireUtf8(envContent, ".env");
  const [line] = parseEnv(envContent).badLines;
  if (line === undefined) return { text: envContent, compose: composeContent };
  throw new Refusal(
    "unreadable_file",
    `Compose can't read line ${line} of the project's .env: it is not NAME=value, leaves a quote ` +
      "open or ends in a lone CR. Correct it in Arcane first.",
  );
}

interface EnvEdit extends Pick<Plan, "warnings" | "note"> {
  envContent: string;
  dropVariables?: true;
  /** The edits that the saved file does not show. */
  missed(saved: Map<string, string | undefined>): string[];
  names: Record<string, unknown>;
}

async function planEnv(call: WorkflowCall, edit: EnvEdit): Promise<Plan> {
  const { envContent, dropVariables, warnings = [], note = [], names } = edit;
  const { save, ...plan } = await planSave(call, { envContent, dropVariables });
  return {
    ...plan,
    changes: [names],
    warnings: [...warnings, ...plan.warnings],
    note: [...note, ...plan.note],
    apply: async () => ({
      data: { ...names, note: APPLY_NOTE },
      warnings: verify(call, await save(), edit),
      next: [stepOnProject(call, "project.up")],
    }),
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
