/** A restart starts the same containers again. It applies no edit, and makes none that is missing. @module */

import { Refusal } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { activeServices, type ComposeModel } from "../compose/model.ts";
import { textsOf } from "../compose/service.ts";
import { stepOnProject } from "../project/files.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { named } from "../wording.ts";
import { changesOf } from "./changes.ts";
import { membersOf } from "./containers.ts";
import { refuseOthersContainers, refuseUnknownServices } from "./refusals.ts";
import { onDependentServices, onOutsiders } from "./remarks.ts";
import { deployAndWatch } from "./verify.ts";

export async function restartProject(call: WorkflowCall): Promise<Plan> {
  const [loaded, containers] = await Promise.all([loadProject(call), tryRead(call, CONTAINERS)]);
  const asked = textsOf(call.args.services);
  if (loaded) refuseUnknownServices(loaded.model, asked);
  const services = loaded && asked.length ? withFollowers(loaded.model, asked) : asked;
  return {
    ...loaded && containers && await forecastRestart(call, loaded, containers, services),
    async apply() {
      const watch = await deployAndWatch(call, () => call.send(), { services });
      const states = watch.containers.map(({ name, state }) => ({ service: name, state }));
      return {
        data: { services: states, watchedSeconds: watch.seconds },
        warnings: watch.warnings,
      };
    },
  };
}

/** With the services that ask to be restarted along with one of these. */
function withFollowers(model: ComposeModel, asked: string[]): string[] {
  const all = new Set(asked);
  for (const name of all) {
    for (const service of activeServices(model)) {
      if (service.dependsOn[name]?.restart) all.add(service.name);
    }
  }
  return [...all];
}

async function forecastRestart(
  call: WorkflowCall,
  loaded: LoadedProject,
  all: ListedContainer[],
  chosen: string[],
): Promise<Omit<Plan, "apply">> {
  const { model, project } = loaded;
  const members = membersOf(loaded, all);
  await refuseOthersContainers(call, loaded, members);
  const restarted = members.filter(({ service }) => !chosen.length || chosen.includes(service));
  const isKnown = project.runtimeServices.length > 0;
  if (
    !restarted.length && isKnown &&
    !project.runtimeServices.some(({ name, containerId }) =>
      containerId && (!chosen.length || chosen.includes(name))
    )
  ) {
    throw new Refusal(
      "nothing_to_start",
      `${
        named(chosen) || project.name
      } has no container to restart. project.up makes and starts it.`,
      { next: [stepOnProject(call, "project.up")] },
    );
  }
  const names = [...new Set(restarted.map(({ service }) => service))];
  const edited = changesOf({
    model,
    members,
    forcedBy: () => undefined,
    isRefreshed: () => false,
    removesOrphans: false,
  }).filter(({ service, isCurrent }) => isCurrent === false && names.includes(service));
  const running = members.filter(({ container }) => container.state === "running");
  const containers = restarted.map(({ container }) => container);
  return {
    changes: names.map((service) => ({ service, change: "restart" })),
    warnings: [
      ...edited.length
        ? [
          `The saved files have changed for ${named(edited.map(({ service }) => service))}. ` +
          "A restart does not apply that; project.up does.",
        ]
        : [],
      ...onDependentServices(model, names, running.map(({ service }) => service)),
      ...onOutsiders(containers, members.map(({ container }) => container), all, "restarted"),
    ],
  };
}
