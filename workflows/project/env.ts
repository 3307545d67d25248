/**
 * Edits single variables of a project's `.env`. Results hold names alone: an echoed value that came
 * back masked would confirm a guess at a secret.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { envValues, parseEnv, setVariables, unsetVariables } from "./dotenv.ts";
import { APPLY_NOTE, readFiles, requireUtf8, saveFiles, stepOnProject } from "./files.ts";
import { atMost, unlessEmpty } from "../wording.ts";

const NAMES_SHOWN = 30;

const READS_OTHER_FILES = /\b(env_file|include|extends):/;
const VARIABLE_NAME = /^[A-Za-z_][\w.-]*$/;

export async function setEnv(call: WorkflowCall): Promise<Output> {
  const values = new Map(Object.entries(call.args.variables as Record<string, string>));
  requireSettable(values);
  const { text, compose } = await readEnv(call);
  const existing = envValues(text);
  const names = [...values.keys()];

  const warnings = await saveEnv(
    call,
    setVariables(text, values),
    (saved) => names.filter((name) => saved.get(name) !== values.get(name)),
  );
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
  return applied(call, warnings, {
    updated: unlessEmpty(names.filter((name) => existing.has(name))),
    added: unlessEmpty(added),
  });
}

export async function unsetEnv(call: WorkflowCall): Promise<Output> {
  const names = [...new Set(call.args.names as string[])];
  const { text } = await readEnv(call);
  const existing = envValues(text);
  const unknown = names.filter((name) => !existing.has(name));
  if (unknown.length || !names.length) {
    const known = atMost(NAMES_SHOWN, [...existing.keys()]).join(", ") || "no variables";
    throw new Refusal("not_found", `The .env has no "${unknown.join('", "')}". It has ${known}.`);
  }
  const warnings = await saveEnv(
    call,
    unsetVariables(text, names),
    (saved) => names.filter((name) => saved.has(name)),
  );
  return applied(call, warnings, { removed: names });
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

/** Saves the text and gives warnings. `missed` names the edits that the saved file does not show. */
async function saveEnv(
  call: WorkflowCall,
  envContent: string,
  missed: (saved: Map<string, string | undefined>) => string[],
): Promise<string[]> {
  const { envContent: saved = "", gitOpsManagedBy } = await saveFiles(call, { envContent });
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

function applied(call: WorkflowCall, warnings: string[], names: Record<string, unknown>): Output {
  return {
    data: { ...names, note: APPLY_NOTE },
    warnings,
    next: [stepOnProject(call, "project.up")],
  };
}
