/**
 * Asked to delete a container's volumes, Arcane deletes its named ones too, unlike Docker. So its
 * flag is sent only when all are anonymous. Otherwise those are deleted one by one.
 *
 * @module
 */

import { Failure, type Step } from "../../base/failure.ts";
import { fieldsOf } from "../../base/json.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryFind } from "../calls.ts";
import { CONTAINER } from "../replies/container.ts";
import { named, unlessEmpty } from "../wording.ts";
import { controlLosses, locate, onDependants } from "./neighbours.ts";
import { anonymousMounts, volumesOf } from "./status.ts";

export async function deleteContainer(call: WorkflowCall): Promise<Plan> {
  const { containerId, volumes, force } = call.args;
  const located = await locate(call);
  const { target, all } = located;
  const losses = target && force ? controlLosses(target, all) : [];
  const dependants = force ? onDependants(located, "recreated") : [];
  const container = target ??
    (volumes ? await tryFind(call, CONTAINER, { containerId }) : undefined);
  const anonymous = container ? anonymousMounts(container) : [];
  const paths = named(anonymous.map(({ destination }) => destination));
  if (!volumes) {
    const left = paths ? [`Its anonymous volumes at ${paths} stay, until a volume prune.`] : [];
    const said = [...left, ...dependants];
    return { losses, note: said, warnings: said, apply: () => call.send() };
  }

  const going = anonymous.map(({ name }) => name!);
  const kept = container ? volumesOf(container).filter((name) => !going.includes(name)) : [];
  const isSentAsItIs = container !== undefined && kept.length === 0;
  const params = { ...call.args, volumes: isSentAsItIs };
  const singly = isSentAsItIs ? [] : going;
  const deletions = singly.map((volumeName): Step => (
    { action: "volume.delete", params: { volumeName } }
  ));
  return {
    losses,
    note: [
      ...paths ? [`Deletes its anonymous volumes at ${paths}.`] : [],
      ...kept.length ? [`Its named volumes stay: ${named(kept)}.`] : [],
      ...dependants,
    ],
    warnings: container ? dependants : ["Its volumes could not be read, so none is deleted."],
    requests: [{ action: call.action, params }, ...deletions],
    apply: () => deleteWithVolumes(call, params, singly, kept),
  };
}

async function deleteWithVolumes(
  call: WorkflowCall,
  params: Args,
  singly: string[],
  kept: string[],
): Promise<Output> {
  const reply = await call.send(params);
  const warnings: string[] = [];
  for (const volumeName of singly) {
    const outcome = await outcomeOf(call, call.bare("volume.delete", { volumeName }));
    if (outcome instanceof Failure) warnings.push(`Volume ${volumeName} stays: ${outcome.message}`);
  }
  return { ...reply, data: { ...fieldsOf(reply.data), keptVolumes: unlessEmpty(kept) }, warnings };
}
