/** What goes along with a stack, or with the last manager of a swarm. @module */

import { Failure } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryFind } from "../calls.ts";
import {
  STACK_SERVICES,
  STACK_SOURCE,
  SWARM_CONFIGS,
  SWARM_NODES,
  SWARM_SECRETS,
  SWARM_SERVICES,
} from "../replies/swarm.ts";
import { named } from "../wording.ts";
import { managesNoSwarm } from "./replicas.ts";

const STACK_LABEL = "com.docker.stack.namespace";

export async function deleteStack(call: WorkflowCall): Promise<Plan> {
  const { name } = call.args;
  const [services = [], stored, saved] = await Promise.all([
    tryFind(call, STACK_SERVICES, { name }),
    storedIn(call, String(name)),
    tryFind(call, STACK_SOURCE, { name }),
  ]);
  const going = spelt({ services: services.map(({ name }) => name), ...stored });
  return {
    note: [
      ...going ? [`Removes ${going}.`] : [],
      ...saved ? ["Deletes its saved Compose file, .env and other files, with no undo."] : [],
    ],
    apply: () => call.send(),
  };
}

/** Docker lets a manager leave only with `force`, and the last one takes the swarm's store along. */
export async function leaveSwarm(call: WorkflowCall): Promise<Plan> {
  const apply: Plan["apply"] = () => call.send();
  if (!call.args.force) return { apply };
  const listing = read(call, SWARM_NODES);
  const listed = await outcomeOf(call, listing);
  if (listed instanceof Failure && managesNoSwarm(listed)) return { apply };
  const nodes = await call.attempt(SWARM_NODES.action, listing);
  const managers = nodes?.filter(({ role }) => role === "manager") ?? [];
  if (managers.length === 2) {
    const why = "It has two managers, and the one that is left can't run it alone.";
    const keep = "To keep it, first demote this node with swarm_node.demote.";
    return { losses: [{ name: "swarm", why, keep }], apply };
  }
  if (managers.length !== 1) return { apply };
  const [services = [], stored] = await Promise.all([
    tryFind(call, SWARM_SERVICES),
    storedIn(call),
  ]);
  const going = spelt({ services: services.map(({ name }) => name), ...stored });
  const why = `This is its only manager, so it is erased, with ${going}.`;
  const keep = "To keep it, promote another node and demote this one first.";
  return { losses: going ? [{ name: "swarm", why, keep }] : [], apply };
}

/** The names of the secrets and configs of one stack, or of the whole swarm. */
async function storedIn(call: WorkflowCall, stack?: string): Promise<Record<string, string[]>> {
  const [secrets, configs] = await Promise.all(
    [SWARM_SECRETS, SWARM_CONFIGS].map(async (source) =>
      (await tryFind(call, source) ?? [])
        .filter(({ spec }) => !stack || spec.Labels?.[STACK_LABEL] === stack)
        .map(({ spec }) => spec.Name)
    ),
  );
  return { secrets, configs };
}

function spelt(byKind: Record<string, string[]>): string {
  return Object.entries(byKind).filter(([, names]) => names.length)
    .map(([kind, names]) => `the ${kind} ${named(names)}`).join("; ");
}
