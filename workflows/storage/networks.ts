/** What Docker lets happen to a network without a word. @module */

import { Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { isAlive, nameOf } from "../container/status.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { NETWORKS } from "../replies/network.ts";
import { named } from "../wording.ts";

/** Before version 25 Docker makes a second network of the name, and then neither can be joined. */
export async function createNetwork(call: WorkflowCall): Promise<Plan> {
  const { name, environmentId } = call.args;
  const existing = (await tryFind(call, NETWORKS))?.find((network) => network.name === name);
  if (!existing) return { apply: () => call.send() };
  throw new Refusal(
    "name_taken",
    `Network ${name} exists already. Use it as it is, or choose another name.`,
    { next: [{ action: "network.get", params: { networkId: existing.id, environmentId } }] },
  );
}

export async function deleteNetwork(call: WorkflowCall): Promise<Plan> {
  const wanted = String(call.args.networkId);
  const [networks = [], containers = []] = await Promise.all([
    tryFind(call, NETWORKS),
    tryFind(call, CONTAINERS),
  ]);
  const network = networks.find(({ name }) => name === wanted) ??
    networks.find(({ id }) => id.startsWith(wanted));
  const warnings = strandedOn(network ? [network.name] : [], containers);
  return { note: warnings, warnings, apply: () => call.send() };
}

/** Docker deletes a network that only stopped containers are on, and they can't start again. */
export function strandedOn(networks: string[], containers: ListedContainer[]): string[] {
  const stranded = containers.filter((container) =>
    !isAlive(container) &&
    networks.some((name) => name in (container.networkSettings?.networks ?? {}))
  );
  if (stranded.length === 0) return [];
  const names = named(stranded.map(nameOf));
  return [`These stopped containers lose their network, and must be recreated to start: ${names}.`];
}
