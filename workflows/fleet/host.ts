/** One environment during a visit: a call aimed at it, which soon gives up on a silent agent. @module */

import { MANAGER } from "../../api/http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import type { Environment } from "../replies/environment.ts";

/** Arcane itself waits half an hour for an agent that hangs. */
const FIRST_ANSWER_MS = 4500;

export interface Host {
  id: string;
  name: string;
  /**
   * Its inner calls go to this host, and end with the visit. The first should be a quick read: it
   * goes alone and shows whether the host answers. What `tryRead` skips is told under the host's name.
   */
  call: WorkflowCall;
  /** Names a part that was not read, such as `the logs of 3 containers`. */
  skip(what: string): void;
}

interface Listener {
  onAnswer(): void;
  onSkip(what: string): void;
}

export function hostOf(
  outer: WorkflowCall,
  { id, name }: Environment,
  signal: AbortSignal,
  { onAnswer, onSkip }: Listener,
): Host {
  const aimed = outer.with({ args: { ...outer.args, environmentId: id }, signal });
  const skip = (what: string): void => onSkip(`skipped ${what}`);
  let greeting: Promise<unknown> | undefined;
  let silence: Failure | undefined;

  const guarded = (inner: WorkflowCall["bare"]): WorkflowCall["bare"] => {
    return async (action, args, options) => {
      const isFirst = !greeting;
      if (!isFirst) await greeting;
      if (silence) throw silence;
      const limit = isFirst && id !== MANAGER ? { timeoutMs: FIRST_ANSWER_MS } : {};
      const reply = inner(action, args, { ...limit, ...options });
      const heard = reply.then(onAnswer, (error) => {
        const reason = error instanceof Failure && error.reason;
        if (reason === "environment_unreachable" || isFirst && reason === "request_timeout") {
          silence = error;
        }
      });
      greeting ??= heard;
      return await reply;
    };
  };

  const call: WorkflowCall = {
    ...aimed,
    run: guarded(aimed.run),
    bare: guarded(aimed.bare),
    async attempt(what, part) {
      const outcome = await outcomeOf(outer, part);
      if (!(outcome instanceof Failure)) return outcome;
      skip(`${what}: ${outcome.message}`);
    },
  };
  return { id, name, call, skip };
}
