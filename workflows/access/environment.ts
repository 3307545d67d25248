/**
 * Arcane calls an environment online when its agent's open health route answers, whatever the
 * token. So a new token or address is tried on a route that needs the token.
 *
 * @module
 */

import { Failure } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, wasDenied } from "../calls.ts";

const CHECK_MS = 10_000;

export function updateEnvironment(call: WorkflowCall): Plan {
  const { accessToken, apiUrl, enabled, regenerateApiKey } = call.args;
  // An agent can't know a key that was made a moment ago.
  const canBeTried = (accessToken || apiUrl) && enabled !== false && !regenerateApiKey;
  return { apply: () => canBeTried ? saveAndTry(call) : call.send() };
}

async function saveAndTry(call: WorkflowCall): Promise<Output> {
  const saved = await call.send();
  const tried = await outcomeOf(call, call.run("system.info", {}, { timeoutMs: CHECK_MS }));
  if (!(tried instanceof Failure)) return saved;
  if (wasDenied(tried)) {
    return { ...saved, warnings: [`Whether the agent answers was not checked: ${tried.message}`] };
  }
  throw new Failure(
    "environment_unreachable",
    `The change was saved, but the environment can't be used with it. ${tried.message} ` +
      "Correct accessToken or apiUrl with environment.update, or start the agent.",
    { changed: "partly" },
  );
}
