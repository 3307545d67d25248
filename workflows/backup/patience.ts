import { Failure } from "../../base/failure.ts";
import type { Reason } from "../../base/names.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";

/** Long enough for an agent or Arcane to be restarted. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 3000;

const OUT_OF_REACH: Reason[] = [
  "environment_unreachable",
  "unreachable",
  "outcome_unknown",
  "request_timeout",
];

/**
 * Repeats a step that does no harm twice, while its host is out of reach. `began` is when the
 * putting back did, by `performance.now()`. Gives the last failure, if it never succeeded.
 */
export async function patiently(
  call: WorkflowCall,
  began: number,
  step: () => Promise<unknown>,
): Promise<Failure | undefined> {
  while (true) {
    const outcome = await outcomeOf(call, step());
    if (!(outcome instanceof Failure)) return undefined;
    if (!OUT_OF_REACH.includes(outcome.reason) || performance.now() - began > PATIENCE_MS) {
      return outcome;
    }
    await call.wait(RETRY_MS);
  }
}
