/**
 * `container.start_all` and `container.start_stopped`. Arcane would also start the containers of
 * Swarm's ended tasks, which then run their old image beside the live ones, on the same volumes.
 *
 * @module
 */

import type { Reply } from "../../api/request.ts";
import { Failure } from "../../base/failure.ts";
import { fieldsOf, listOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryFind } from "../calls.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { named } from "../wording.ts";
import { watched, withNames } from "./start.ts";
import { nameOf, SWARM_SERVICE_LABEL } from "./status.ts";

export async function startMany(call: WorkflowCall): Promise<Plan> {
  const takesAll = call.action === "container.start_all";
  const stopped = (await tryFind(call, CONTAINERS))
    ?.filter(({ state }) => takesAll ? state !== "running" : state === "exited");
  const { tasks = [], others = [] } = Object.groupBy(
    stopped ?? [],
    ({ labels }) => labels?.[SWARM_SERVICE_LABEL] ? "tasks" : "others",
  );
  const changesOf = (some?: ListedContainer[]): unknown[] | undefined =>
    some?.map((container) => ({ change: "start", container: nameOf(container) }));
  if (!tasks.length || !call.offers("container.start")) {
    return { changes: changesOf(stopped), apply: () => startAndWatch(call, call.send(), stopped) };
  }
  const services = named(tasks.map(({ labels }) => labels![SWARM_SERVICE_LABEL]));
  return {
    changes: changesOf(others),
    warnings: [`The ended tasks of ${services} stay stopped, since Swarm starts its own.`],
    requests: others.map(({ id }) => ({ action: "container.start", params: { containerId: id } })),
    apply: () => startAndWatch(call, startEach(call, others), others),
  };
}

async function startAndWatch(
  call: WorkflowCall,
  starting: Promise<Reply>,
  containers: ListedContainer[] = [],
): Promise<Output> {
  const outcome = await outcomeOf(call, starting);
  if (outcome instanceof Failure) throw withNames(outcome, containers);
  const started = listOf(fieldsOf(outcome.data).started).map(String);
  return started.length ? await watched(call, outcome, started) : outcome;
}

/** Answers in the form of Arcane's own batch. */
async function startEach(call: WorkflowCall, containers: ListedContainer[]): Promise<Reply> {
  const started: string[] = [];
  const faults: string[] = [];
  for (const { id } of containers) {
    const outcome = await outcomeOf(call, call.bare("container.start", { containerId: id }));
    if (!(outcome instanceof Failure)) started.push(id);
    else if (outcome.status === 500) faults.push(`${id} - ${outcome.message}`);
    else throw started.length ? outcome.with({ changed: "partly" }) : outcome;
  }
  if (!faults.length) return { data: { started } };
  const verdict = `Docker started ${started.length} of ${containers.length}, and refused these:`;
  throw new Failure("partial_failure", [verdict, ...faults].join("\n"), {
    changed: started.length ? "partly" : "no",
  });
}
