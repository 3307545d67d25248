/** Reads of a log. The dispatcher hides the subject's secrets in each line as it comes. @module */

import { timeless } from "../../api/live/log_fold.ts";
import { fieldsOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { tryRead } from "../calls.ts";
import { CONTAINER_LOG } from "../replies/log.ts";
import { grepHints } from "./grep_hint.ts";

export async function readLog(call: WorkflowCall): Promise<Output> {
  const log = await call.send();
  const hints = fieldsOf(log.data).matched === 0 ? grepHints(call.args.grep as string[]) : [];
  return hints.length === 0 ? log : { ...log, warnings: [...log.warnings ?? [], ...hints] };
}

export async function downloadLog(call: WorkflowCall): Promise<Output> {
  const containerId = String(call.args.containerId);
  // A log that is saved to a file is never shown, and stays as it is.
  if (!call.args.file) await call.attempt("its secrets", call.secretsOf({ containerId }));
  return await call.send();
}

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
