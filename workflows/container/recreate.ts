/** `container.redeploy` and `container.edit`, which replace one container. @module */

import { Failure, type Loss, Refusal } from "../../base/failure.ts";
import { fieldsOf, listOf, textOf } from "../../base/json.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryFind } from "../calls.ts";
import {
  CONTAINER,
  type Container,
  CONTAINERS,
  type ListedContainer,
} from "../replies/container.ts";
import { change, shortId } from "../wording.ts";
import { findContainer, locate } from "./neighbours.ts";
import { foreseeReplacement, imageReferences } from "./replacement.ts";
import { watched } from "./start.ts";
import { isAlive, nameOf, SWARM_SERVICE_LABEL } from "./status.ts";

export async function recreateContainer(call: WorkflowCall): Promise<Plan> {
  const { target, all } = await locate(call);
  const inspected = await tryFind(call, CONTAINER, { containerId: call.args.containerId });
  // Given a name, Arcane renames the container, and then can't find it.
  const params = {
    ...call.args,
    containerId: inspected?.id || target?.id || call.args.containerId,
  };
  const requests = [{ action: call.action, params }];
  if (!target) return { requests, apply: () => call.send(params) };
  refuseSwarmTask(target);

  const { losses, warnings, note, copied } = await foreseeReplacement(call, [target], all);
  const isEdit = call.action === "container.edit";
  if (inspected && copied.length) {
    losses.push(...isEdit ? droppedSecrets(call, inspected) : fixedAddresses(inspected));
  }
  return { losses, warnings, note, requests, apply: () => recreate(call, params, target) };
}

async function recreate(call: WorkflowCall, params: Args, old: ListedContainer): Promise<Output> {
  const wayBack = (await imageReferences(call))(old.imageId);
  const reply = await call.send(params);
  const name = textOf(call.args.name) ?? nameOf(old);
  const now = findContainer(await tryFind(call, CONTAINERS) ?? [], name);
  const goBackTo = now?.imageId === old.imageId ? undefined : wayBack;
  const image = now && change(shortId(old.imageId), shortId(now.imageId));
  const data = { id: now?.id ?? fieldsOf(reply.data).id, name, image, goBackTo };
  // Arcane does not start the copy of a container that was stopped.
  if (!isAlive(old) && now?.state === "created") {
    return { ...reply, data: { ...data, state: "created, and left stopped" } };
  }
  const outcome = await outcomeOf(call, watched(call, { ...reply, data }, [name]));
  if (!(outcome instanceof Failure)) return outcome;
  throw outcome.with({ data: { ...data, ...fieldsOf(outcome.data) } });
}

function refuseSwarmTask(container: ListedContainer): void {
  const service = container.labels?.[SWARM_SERVICE_LABEL];
  if (!service) return;
  throw new Refusal(
    "conflict",
    `${nameOf(container)} is a task of Swarm service ${service}, and a copy would run beside it. ` +
      "Use swarm_service.update.",
  );
}

/** Arcane's redeploy asks for each network again, but for no address on it. */
function fixedAddresses({ name, networkSettings }: Container): Loss[] {
  return Object.entries(networkSettings?.networks ?? {}).flatMap(([network, { ipamConfig }]) => {
    const addresses = Object.entries(fieldsOf(ipamConfig))
      .flatMap(([key, value]) => /^ipv[46]address$/i.test(key) ? textOf(value) ?? [] : []);
    if (addresses.length === 0) return [];
    return [{
      name: `${name}@${network}`,
      why: `The new container does not get the fixed address ${addresses.join(" and ")}.`,
      keep: "To keep it, use updater.container_update, which does hand it on.",
    }];
  });
}

/** A caller never sees a hidden value, so a new list of variables tends to leave it out. */
function droppedSecrets({ args }: WorkflowCall, { config }: Container): Loss[] {
  if (!args.environment) return [];
  const nameIn = (entry: unknown): string => String(entry).split("=")[0];
  const given = listOf(args.environment).map(nameIn);
  return (config?.env ?? [])
    .filter((entry) => !given.includes(nameIn(entry)) && secretsIn({ env: [entry] }).length > 0)
    .map((entry) => ({
      name: nameIn(entry),
      why:
        "environment replaces every variable, and the container may hold this secret's only copy.",
      keep: "To keep it, leave environment out.",
    }));
}
