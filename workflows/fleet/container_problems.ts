/** Which of an environment's containers are in trouble, and how badly. @module */

import { Failure, type Step } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import { exitCodeOf, isFailing, stateOf, uptimeOf } from "../container/status.ts";
import { cameBackLately, observe } from "../container/restart_loop.ts";
import type { Container, ListedContainer } from "../replies/container.ts";

export interface Problem {
  severity: number;
  text: string;
  next?: Step;
}

/** Worst first. */
export const SEVERITY = { unreachable: 0, down: 1, degraded: 2, ended: 3, doubtful: 4 };

const STOPPED_ON_REQUEST = 143;
const MAX_SUSPECTS = 8;

/** By container ID. */
export async function containerProblems(
  call: WorkflowCall,
  containers: ListedContainer[],
  inspect: (containerId: string) => Promise<Container>,
): Promise<Map<string, Problem | undefined>> {
  const problems = new Map(containers.map((one) => [one.id, listedProblem(one)]));
  // A restart loop shows as running now and then. An old container that has just started is the
  // likeliest to be in one.
  const suspects = containers
    .filter((one) => !problems.get(one.id) && uptimeOf(one) < Infinity)
    .sort((a, b) => a.created - b.created)
    .slice(0, MAX_SUSPECTS);
  await Promise.all(suspects.map(async ({ id }) => {
    const seen = await outcomeOf(call, observe(call, () => inspect(id)));
    if (seen instanceof Failure) {
      problems.set(id, {
        severity: SEVERITY.doubtful,
        text: "just started, and not checked further",
      });
    } else if (seen.restarting) problems.set(id, { severity: SEVERITY.down, text: "restarting" });
    else if (seen.container.state.status === "exited" && seen.container.state.exitCode) {
      const text = `exited, exit ${seen.container.state.exitCode}`;
      problems.set(id, { severity: SEVERITY.ended, text });
    } else if (cameBackLately(seen.container)) {
      problems.set(id, { severity: SEVERITY.doubtful, text: "restarted within the last minute" });
    }
  }));
  return problems;
}

function listedProblem(container: ListedContainer): Problem | undefined {
  const text = stateOf(container);
  if (["paused", "created"].includes(container.state)) return { severity: SEVERITY.doubtful, text };
  if (!isFailing(container)) return undefined;
  if (container.state === "running") return { severity: SEVERITY.degraded, text };
  if (container.state !== "exited") return { severity: SEVERITY.down, text };
  return exitCodeOf(container) === STOPPED_ON_REQUEST
    ? undefined
    : { severity: SEVERITY.ended, text };
}
