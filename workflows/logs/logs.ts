/**
 * Log reads that hide their subject's own secrets. A program may print its password under any name
 * or none, so the values are looked up first and hidden wherever they appear.
 *
 * @module
 */

import { timeless } from "../../api/live/log_fold.ts";
import { fieldsOf } from "../../base/json.ts";
import type { ActionId } from "../../base/names.ts";
import type { Workflow, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { tryRead } from "../calls.ts";
import { CONTAINER_LOG } from "../replies/log.ts";
import { grepHints } from "./grep_hint.ts";

const LOOK_UP = { timeoutMs: 15_000 };

function logsHiding(lookUpAction: ActionId, idArgument: string): Workflow {
  return async (call) => {
    // A log that is saved to a file is never shown, and stays as it is.
    if (!call.redact || call.args.file) return await readLog(call);
    const subject = await call.attempt(
      lookUpAction,
      call.run(lookUpAction, { [idArgument]: call.args[idArgument] }, LOOK_UP),
    );
    call.hide(secretsIn(subject?.data));
    const log = await readLog(call);
    if (subject) return log;
    const warning = "Its secrets could not be looked up, so only what looks like one is hidden.";
    return { ...log, warnings: [...log.warnings ?? [], warning] };
  };
}

async function readLog(call: WorkflowCall): Promise<Output> {
  const log = await call.send();
  const hints = fieldsOf(log.data).matched === 0 ? grepHints(call.args.grep as string[]) : [];
  return hints.length === 0 ? log : { ...log, warnings: [...log.warnings ?? [], ...hints] };
}

export const containerLogs = logsHiding("container.get", "containerId");
export const projectLogs = logsHiding("project.compose", "projectId");
export const swarmServiceLogs = logsHiding("swarm_service.get", "serviceId");

/** The end of a container's log, folded, without its times. */
export async function endOfLog(
  call: WorkflowCall,
  containerId: string,
  tail: number,
): Promise<string[] | undefined> {
  const log = await tryRead(call, CONTAINER_LOG, { containerId, tail });
  if (!log) return undefined;
  const lines = log.lines.map(timeless);
  return log.incomplete ? [...lines, `(${log.incomplete})`] : lines;
}
