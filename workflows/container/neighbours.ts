/** Finds a container among those of its host, and who relies on it. @module */

import type { Loss } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { named } from "../wording.ts";
import { isAlive, isArcane, nameOf, PROJECT_LABEL, SERVICE_LABEL } from "./status.ts";

const ARCANE_DEPENDS_LABEL = "com.getarcaneapp.arcane.depends-on";
const COMPOSE_DEPENDS_LABEL = "com.docker.compose.depends_on";

export interface Located {
  /** Absent when there is none, or the list can't be read. */
  target?: ListedContainer;
  all: ListedContainer[];
}

export async function locate(call: WorkflowCall): Promise<Located> {
  const all = await tryFind(call, CONTAINERS) ?? [];
  return { target: findContainer(all, String(call.args.containerId)), all };
}

/** As Docker does it: by ID, by name, and then by the start of an ID. */
export function findContainer(all: ListedContainer[], given: string): ListedContainer | undefined {
  const byPrefix = all.filter(({ id }) => id.startsWith(given));
  return all.find(({ id, names }) => id === given || names.includes(given)) ??
    (byPrefix.length === 1 ? byPrefix[0] : undefined);
}

/** The loss of taking down Arcane, or a container that it needs, such as its socket proxy. */
export function controlLosses(target: ListedContainer, all: ListedContainer[]): Loss[] {
  if (!isAlive(target)) return [];
  const isOwn = isArcane(target);
  if (!isOwn && !dependantsOf(target, all).some(isArcane)) return [];
  return [{
    name: nameOf(target),
    why: `${isOwn ? "It is Arcane itself" : "Arcane depends on it"}, ` +
      "so nothing could bring it back from here.",
    keep: "To keep control, use container.restart, or do this on the host.",
  }];
}

/** The live containers that use its network, or say that they depend on it. */
export function dependantsOf(target: ListedContainer, all: ListedContainer[]): ListedContainer[] {
  const { [PROJECT_LABEL]: project, [SERVICE_LABEL]: service } = target.labels ?? {};
  const listed = (label = ""): string[] => label.split(",").map((one) => one.split(":")[0].trim());
  return all.filter((other) => {
    const { labels = {} } = other;
    const inProject = project !== undefined && labels[PROJECT_LABEL] === project &&
      listed(labels[COMPOSE_DEPENDS_LABEL]).includes(service);
    const byName = listed(labels[ARCANE_DEPENDS_LABEL]).some((name) => target.names.includes(name));
    return other !== target && isAlive(other) &&
      (inProject || byName || sharesNetwork(other, target));
  });
}

/** `remedy` is what brings back the network of those that use the target's. */
export function onDependants({ target, all }: Located, remedy: string): string[] {
  if (!target || !isAlive(target)) return [];
  const { cutOff, others } = Object.groupBy(
    dependantsOf(target, all),
    (other) => sharesNetwork(other, target) ? "cutOff" : "others",
  );
  const name = nameOf(target);
  return [
    ...cutOff
      ? [
        `These use the network of ${name}, and have none until they are ${remedy}: ${
          named(cutOff.map(nameOf))
        }.`,
      ]
      : [],
    ...others ? [`These depend on ${name}: ${named(others.map(nameOf))}.`] : [],
  ];
}

function sharesNetwork({ hostConfig }: ListedContainer, target: ListedContainer): boolean {
  const owner = /^container:(.+)/.exec(hostConfig?.networkMode ?? "")?.[1];
  return owner !== undefined && findContainer([target], owner) !== undefined;
}
