/**
 * Log reads that hide their subject's own secrets. A program may print its password under any name
 * or none, so the values are looked up first and hidden wherever they appear.
 *
 * @module
 */

import type { ActionId } from "../../base/names.ts";
import type { Workflow, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { tryRead } from "../calls.ts";
import { CONTAINER_LOG } from "../replies/log.ts";

const LOOK_UP = { timeoutMs: 15_000 };

const LEADING_TIMESTAMP = /^\d{4}-\d\d-\d\d[T ][\d:.]+Z? /;

function logsHiding(lookUpAction: ActionId, idArgument: string): Workflow {
  return async (call) => {
    // A log that is saved to a file is never shown, and stays as it is.
    if (!call.redact || call.args.file) return call.send();
    const subject = await call.attempt(
      lookUpAction,
      call.run(lookUpAction, { [idArgument]: call.args[idArgument] }, LOOK_UP),
    );
    call.hide(secretsIn(subject?.data));
    const log = await call.send();
    if (subject) return log;
    const warning = "Its secrets could not be looked up, so only what looks like one is hidden.";
    return { ...log, warnings: [...log.warnings ?? [], warning] };
  };
}

export const containerLogs = logsHiding("container.get", "containerId");
export const projectLogs = logsHiding("project.compose", "projectId");
export const swarmServiceLogs = logsHiding("swarm_service.get", "serviceId");

/** The end of a container's log, each line once: a crash loop prints the same few for ever. */
export async function endOfLog(
  call: WorkflowCall,
  containerId: string,
  tail: number,
): Promise<string[] | undefined> {
  const log = await tryRead(call, CONTAINER_LOG, { containerId, tail });
  if (!log) return undefined;
  const counts = new Map<string, number>();
  for (const line of log.lines.map((line) => line.replace(LEADING_TIMESTAMP, ""))) {
    const count = counts.get(line) ?? 0;
    counts.delete(line);
    counts.set(line, count + 1);
  }
  const lines = [...counts].map(([line, count]) => count > 1 ? `${line} (×${count})` : line);
  return log.incomplete ? [...lines, `(${log.incomplete})`] : lines;
}
