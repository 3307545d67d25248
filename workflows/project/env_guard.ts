/**
 * Arcane replaces the whole `.env` with whatever `envContent` it is given. A caller sees secrets
 * masked and so tends to leave them out or blank, which would delete them.
 *
 * @module
 */

import { Failure, Refusal } from "../../base/failure.ts";
import type { Workflow, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretSpans } from "../../results/mask.ts";
import { outcomeOf, read } from "../calls.ts";
import { envValues } from "./dotenv.ts";
import { atMost } from "../wording.ts";

interface Subject {
  /** The action that gives the current `envContent`, and the argument that they share. */
  source: string;
  idArgument: string;
  /** Arcane deletes the file when `envContent` is left out, so the current one is sent. */
  resendsCurrent?: boolean;
  /** The call also creates, and then there is nothing to lose. */
  mayBeNew?: boolean;
  advice: string;
}

const NAMES_SHOWN = 30;
const OVERRIDE = "To drop variables on purpose, pass dropVariables: true, which needs approval.";
const LEAVE_IT_OUT = "Leave envContent out to keep the file as it is.";

function guarded(subject: Subject): Workflow {
  return async (call) => {
    const { envContent, dropVariables } = call.args;
    const isLeftOut = typeof envContent !== "string";
    if (dropVariables === true || (isLeftOut && !subject.resendsCurrent)) return call.send();

    const current = await currentEnv(call, subject);
    if (isLeftOut) return call.send({ ...call.args, envContent: current });
    const kept = envValues(envContent);
    const dropped = [...envValues(current)]
      .filter(([name, value]) =>
        !kept.has(name) || (kept.get(name) === "" && isSecret(name, value))
      )
      .map(([name]) => name);
    if (!dropped.length) return call.send();
    throw new Refusal(
      "drops_variables",
      `envContent replaces the whole .env, and would drop ${
        atMost(NAMES_SHOWN, dropped).join(", ")
      }. ` +
        `${subject.advice} ${OVERRIDE}`,
    );
  };
}

function isSecret(name: string, value = ""): boolean {
  return secretSpans(`${name}=${value}`).length > 0;
}

async function currentEnv(call: WorkflowCall, subject: Subject): Promise<string> {
  const { source, idArgument, mayBeNew } = subject;
  const current = await outcomeOf(
    call,
    read<{ envContent?: string }>(call, source, { [idArgument]: call.args[idArgument] }),
  );
  if (!(current instanceof Failure)) return current.envContent ?? "";
  if (mayBeNew && current.status === 404) return "";
  throw new Refusal(
    current.reason,
    "The current .env could not be read, so this call might drop variables and was not sent: " +
      `${current.message}\n${OVERRIDE}`,
    { status: current.status },
  );
}

export const updateProject = guarded({
  source: "project.compose",
  idArgument: "projectId",
  advice: "Use project.set_env to change some variables and keep the rest.",
});

export const saveStack = guarded({
  source: "swarm_stack.source",
  idArgument: "name",
  resendsCurrent: true,
  mayBeNew: true,
  advice: LEAVE_IT_OUT,
});

export const updateTemplate = guarded({
  source: "template.content",
  idArgument: "id",
  resendsCurrent: true,
  advice: LEAVE_IT_OUT,
});
