/** Taking a project down removes every container that bears its name, orphans included. @module */

import { Failure } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { nextPoll, tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { controlLosses } from "../container/neighbours.ts";
import { isAlive, nameOf, PROJECT_LABEL } from "../container/status.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { NETWORKS } from "../replies/network.ts";
import { named } from "../wording.ts";
import { handAttachments, lossOfAttachment } from "./attachments.ts";
import { type Member, membersOf, networksOf } from "./containers.ts";
import { readContainers } from "./host.ts";
import { allOf, lossOfStranger, type Risks, unmountedData } from "./losses.ts";
import { refuseOthersContainers } from "./refusals.ts";
import { onOutsiders } from "./remarks.ts";

export interface DownForecast extends Risks {
  members: Member[];
  /** Every container of the host. */
  containers: ListedContainer[];
  note: string[];
  changes: unknown[];
}

export async function downProject(call: WorkflowCall): Promise<Plan> {
  const loaded = await loadProject(call);
  const forecast = await forecastDown(call, loaded);
  if (!loaded || !forecast) return { apply: () => call.send() };
  const risks = await Promise.all(forecast.members.map((one) => dropsOf(call, loaded, one)));
  return {
    ...allOf([forecast, ...risks]),
    changes: forecast.changes,
    note: forecast.note,
    async apply() {
      const reply = await call.send();
      const removed = await verifyGone(call, forecast.members, "project.down");
      return { ...reply, data: removed ? { removed } : reply.data };
    },
  };
}

/** What holds for a destroy too. Undefined when the project or the containers can't be read. */
export async function forecastDown(
  call: WorkflowCall,
  loaded: LoadedProject | undefined,
): Promise<DownForecast | undefined> {
  const containers = loaded && await readContainers(call, loaded);
  if (!containers) return undefined;
  const members = membersOf(loaded, containers);
  const strangers = await refuseOthersContainers(call, loaded, members);
  const ours = members.map(({ container }) => container);
  const others = containers.filter((one) => !ours.includes(one) && isAlive(one));
  const effects = [
    ...onOutsiders(ours, ours, containers, "recreated"),
    ...await guestsOf(call, loaded, ours, others),
  ];
  const names = ours.map(nameOf).sort();
  return {
    losses: [
      ...ours.flatMap((one) => controlLosses(one, containers)),
      ...strangers.map(lossOfStranger),
    ],
    warnings: effects,
    members,
    containers,
    note: [...names.length ? [`Stops and removes ${named(names)}.`] : [], ...effects],
    changes: members.map(({ service, container }) => ({
      service,
      container: nameOf(container),
      change: "remove",
    })),
  };
}

/** The containers of others on the project's own networks, which came there to reach it. */
async function guestsOf(
  call: WorkflowCall,
  { model }: LoadedProject,
  ours: ListedContainer[],
  others: ListedContainer[],
): Promise<string[]> {
  const shared = new Set(ours.flatMap(networksOf)).intersection(
    new Set(others.flatMap(networksOf)),
  );
  const networks = shared.size ? await tryRead(call, NETWORKS) : [];
  return (networks ?? [])
    .filter(({ name, labels }) => shared.has(name) && labels?.[PROJECT_LABEL] === model.name)
    .map(({ name }) => {
      const guests = others.filter((other) => networksOf(other).includes(name)).map(nameOf);
      return `Its network ${name} is also used by ${
        named(guests.sort())
      }, which can then no longer reach it.`;
    });
}

/** What the next `project.up` would not bring back. */
async function dropsOf(
  call: WorkflowCall,
  { model }: LoadedProject,
  member: Member,
): Promise<Risks> {
  const service = model.services.find(({ name }) => name === member.service);
  const byHand = service ? await handAttachments(call, model, service, member.container) : [];
  const { losses, warnings } = await unmountedData(call, model, member, "is removed");
  const stop = " container.stop stops a container and keeps all that it has.";
  const all = [...losses, ...byHand.map(lossOfAttachment)];
  return { losses: all.map((loss) => ({ ...loss, keep: loss.keep + stop })), warnings };
}

/** The names of the containers, once they are gone. Undefined if that can't be checked. */
export async function verifyGone(
  call: WorkflowCall,
  members: Member[],
  action: string,
): Promise<string[] | undefined> {
  const remaining = async (): Promise<ListedContainer[] | undefined> =>
    (await tryRead(call, CONTAINERS))
      ?.filter(({ id }) => members.some(({ container }) => container.id === id));
  let left = members.length ? await remaining() : [];
  if (left?.length) {
    // Arcane's list can be a moment behind.
    await nextPoll(call);
    left = await remaining();
  }
  if (!left?.length) return left && members.map(({ container }) => nameOf(container)).sort();
  throw new Failure(
    "not_removed",
    `Arcane reports that ${action} succeeded, but ${named(left.map(nameOf))} is still there. ` +
      "That happens when it can't read the Compose file. Remove each with container.delete.",
    {
      changed: "partly",
      next: [{ action: "container.list", params: { environmentId: call.args.environmentId } }],
    },
  );
}
