/**
 * Arcane replaces the whole `.env` with whatever `envContent` it is given. A caller sees secrets
 * masked and so tends to leave them out or blank, which would delete them.
 *
 * @module
 */

import * as z from "zod";
import { Failure, Refusal } from "../../base/failure.ts";
import type { ActionId } from "../../base/names.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn, secretSpans } from "../../results/mask.ts";
import { outcomeOf, read, tryFind } from "../calls.ts";
import { ENV_FILE, overwrittenSecrets } from "../history/overwritten.ts";
import { source, text } from "../replies/source.ts";
import { envValues } from "./dotenv.ts";
import { atMost, named } from "../wording.ts";

export interface Subject {
  /** The action that gives the current `envContent`, and the argument that they share. */
  action: ActionId;
  idArgument: string;
  /** Arcane deletes the file when `envContent` is left out, so the current one is sent. */
  resendsCurrent?: boolean;
  /** The call also creates, and then there is nothing to lose. */
  mayBeNew?: boolean;
  advice?: string;
}

const NAMES_SHOWN = 30;
const OVERRIDE = "To drop variables on purpose, pass dropVariables: true, which needs approval.";
const LEAVE_IT_OUT = "Leave envContent out to keep the file as it is.";

const withEnv = z.looseObject({ envContent: text });
const TEMPLATE = source("template.content", withEnv.extend({ content: text }));

/** The arguments to send. Throws a refusal if they would drop variables unasked. */
export async function keepingVariables(call: WorkflowCall, subject: Subject): Promise<Args> {
  const { envContent, dropVariables } = call.args;
  const isLeftOut = typeof envContent !== "string";
  if (dropVariables === true || (isLeftOut && !subject.resendsCurrent)) return call.args;

  const current = await currentEnv(call, subject);
  call.hide(secretsIn({ envContent: current }));
  if (isLeftOut) return { ...call.args, envContent: current };
  const kept = envValues(envContent);
  const dropped = [...envValues(current)]
    .filter(([name, value]) => !kept.has(name) || (kept.get(name) === "" && isSecret(name, value)))
    .map(([name]) => name);
  if (!dropped.length) return call.args;
  throw new Refusal(
    "drops_variables",
    `envContent replaces the whole .env, and would drop ${
      atMost(NAMES_SHOWN, dropped).join(", ")
    }. ` +
      `${subject.advice ?? LEAVE_IT_OUT} ${OVERRIDE}`,
  );
}

function isSecret(name: string, value = ""): boolean {
  return secretSpans(`${name}=${value}`).length > 0;
}

async function currentEnv(call: WorkflowCall, subject: Subject): Promise<string> {
  const { action, idArgument, mayBeNew } = subject;
  const current = await outcomeOf(
    call,
    read(call, source(action, withEnv), { [idArgument]: call.args[idArgument] }),
  );
  if (!(current instanceof Failure)) return current.envContent;
  if (mayBeNew && current.status === 404) return "";
  throw new Refusal(
    current.reason,
    "The current .env could not be read, so this call might drop variables and was not sent: " +
      `${current.message}\n${OVERRIDE}`,
    { status: current.status },
  );
}

export async function updateTemplate(call: WorkflowCall): Promise<Plan> {
  const subject = { action: "template.content", idArgument: "id", resendsCurrent: true } as const;
  const params = await keepingVariables(call, subject);
  const saved = await tryFind(call, TEMPLATE, { id: call.args.id });
  const replaced = [
    [ENV_FILE, saved?.envContent, call.args.envContent],
    ["the Compose text", saved?.content, call.args.content],
  ].flatMap(([path, before, after]) =>
    typeof before === "string" && typeof after === "string"
      ? overwrittenSecrets(String(path), { before, after }, { isWhole: true })
      : []
  );
  return {
    destructive: replaced.length > 0,
    note: replaced.length
      ? [`Overwrites, with no undo, hidden values in: ${named(replaced)}.`]
      : [],
    requests: [{ action: "template.update", params }],
    apply: () => call.send(params),
  };
}
