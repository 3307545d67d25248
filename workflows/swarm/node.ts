/** The changes to a node that make Swarm stop the tasks on it. @module */

import { fieldsOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { NODE_TASKS, SWARM_NODES } from "../replies/swarm.ts";
import { named } from "../wording.ts";

export async function updateNode(call: WorkflowCall): Promise<Plan> {
  const { nodeId, labels, availability } = call.args;
  const drains = availability === "drain";
  const nodes = labels || drains ? await tryFind(call, SWARM_NODES) ?? [] : [];
  const node = nodes.find(({ id, hostname }) =>
    id.startsWith(String(nodeId)) || hostname === nodeId
  );
  const dropped = Object.keys(node?.labels ?? {})
    .filter((key) => labels && !Object.hasOwn(fieldsOf(labels), key));
  const tasks = drains ? await tryFind(call, NODE_TASKS, { nodeId }) ?? [] : [];
  const services = named(
    tasks.filter(({ desiredState }) => desiredState === "running").map((one) => one.serviceName),
  );
  const isLast = node &&
    !nodes.some((one) => one !== node && one.availability === "active" && one.status === "ready");
  const said = [
    ...dropped.length
      ? [`Drops the labels ${named(dropped)}. Swarm stops each task here that requires one.`]
      : [],
    ...services
      ? [`Stops its tasks of ${services}.${isLast ? " No other node can take them." : ""}`]
      : [],
  ];
  return { destructive: dropped.length > 0, note: said, warnings: said, apply: () => call.send() };
}
