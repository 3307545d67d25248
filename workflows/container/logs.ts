/**
 * Log reads that hide their subject's own secrets. A program may print its password under any name
 * or none, so the values are looked up first and hidden wherever they appear.
 *
 * @module
 */

import type { Log } from "../../api/request.ts";
import type { Workflow, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { tryRead } from "../calls.ts";

const LOOK_UP_TIMEOUT_MS = 15_000;

const LEADING_TIMESTAMP = /^\d{4}-\d\d-\d\d[T ][\d:.]+Z? /;

function logsHiding(lookUpAction: string, idArgument: string): Workflow {
  return async (call) => {
    // A log that is saved to a file is never shown, and stays as it is.
    if (!call.redact || call.args.file) return call.send();
    const subject = await call.attempt(lookUpAction, { [idArgument]: call.args[idArgument] }, {
      timeoutMs: LOOK_UP_TIMEOUT_MS,
    });
    const secrets = secretsIn(subject?.data);
    const log = await call.send(call.args, { secrets });
    if (subject) return { ...log, secrets };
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
  secrets: string[],
): Promise<string[] | undefined> {
  const log = await tryRead<Log>(call, "container.logs", { containerId, tail }, { secrets });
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
