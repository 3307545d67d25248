/** The stops that can't be taken back: of a container that Docker then deletes, and of Arcane. @module */

import { Failure, type Loss } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, tryFind } from "../calls.ts";
import { CONTAINER, CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { named } from "../wording.ts";
import { controlLosses, locate, onDependants } from "./neighbours.ts";
import { withNames } from "./start.ts";
import {
  anonymousMounts,
  isAlive,
  isArcane,
  nameOf,
  PROJECT_LABEL,
  SWARM_SERVICE_LABEL,
} from "./status.ts";

/** The signals that by custom make a program reload or report, by name and by number. */
const NOT_FATAL = /^((sig)?(hup|usr1|usr2|winch|cont)|1|10|12|18|28)$/i;
const ONE_OFF_LABEL = "com.docker.compose.oneoff";

export async function stopContainer(call: WorkflowCall): Promise<Plan> {
  const located = await locate(call);
  const { target, all } = located;
  const service = target?.labels?.[SWARM_SERVICE_LABEL];
  const replaced = `Swarm starts another task in its place. To stop ${service}, scale it to 0.`;
  return {
    losses: target && [...controlLosses(target, all), ...await removalLosses(call, target)],
    warnings: [
      ...onDependants(located, "restarted after it"),
      ...service && isAlive(target) ? [replaced] : [],
    ],
    apply: () => call.send(),
  };
}

export function killContainer(call: WorkflowCall): Plan | Promise<Plan> {
  const isFatal = !NOT_FATAL.test(String(call.args.signal).trim());
  return isFatal ? stopContainer(call) : { apply: () => call.send() };
}

/** A pause or a disconnect, which take nothing but may put Arcane out of reach. */
export async function cutOffContainer(call: WorkflowCall): Promise<Plan> {
  const { target, all } = await locate(call);
  return { losses: target && controlLosses(target, all), apply: () => call.send() };
}

export async function stopAll(call: WorkflowCall): Promise<Plan> {
  const all = await tryFind(call, CONTAINERS) ?? [];
  const going = all.filter((container) => isAlive(container) && !isArcane(container));
  const removed = await Promise.all(going.map((container) => removalLosses(call, container)));
  return {
    changes: going.map((container) => ({ change: "stop", container: nameOf(container) })),
    note: going.length ? [`Stops ${named(going.map(nameOf))}.`] : [],
    losses: [...going.flatMap((container) => controlLosses(container, all)), ...removed.flat()],
    async apply() {
      const outcome = await outcomeOf(call, call.send());
      if (outcome instanceof Failure) throw withNames(outcome, all);
      return outcome;
    },
  };
}

/** Only an inspection tells of `--rm`, which neither Swarm nor Compose's services can have. */
async function removalLosses(call: WorkflowCall, container: ListedContainer): Promise<Loss[]> {
  const { labels = {}, id: containerId } = container;
  const isService = labels[SWARM_SERVICE_LABEL] ||
    (labels[PROJECT_LABEL] && labels[ONE_OFF_LABEL] === "False");
  if (isService || !isAlive(container)) return [];
  if (!(await tryFind(call, CONTAINER, { containerId }))?.hostConfig?.autoRemove) return [];
  const paths = anonymousMounts(container).map(({ destination }) => destination);
  return [{
    name: nameOf(container),
    why: "It was run with --rm, so Docker deletes it when it stops, with its settings and files" +
      (paths.length ? ` and its anonymous volumes at ${named(paths)}.` : "."),
    keep: "To keep it, use container.restart, or first back up its volumes.",
  }];
}
