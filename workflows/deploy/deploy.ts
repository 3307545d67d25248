/** `project.up`, `project.redeploy` and `project.update_services`: one forecast, one check. @module */

import { Failure, type Step } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { textsOf } from "../compose/service.ts";
import { planRecord } from "../history/record.ts";
import { unlessEmpty } from "../wording.ts";
import { type DeployForecast, type DeployOptions, forecastDeploy } from "./forecast.ts";
import { imageChanges, oldImagesOf, wayBack, withOldImages } from "./old_images.ts";
import { recordsOf } from "./plan.ts";
import { pullFirst, pullsFor } from "./pull.ts";
import { refuseUnknownServices } from "./refusals.ts";
import { behindProfiles } from "./remarks.ts";
import { deployAndWatch } from "./verify.ts";
import type { Watch } from "./watch.ts";

export async function upProject(call: WorkflowCall): Promise<Plan> {
  return await planDeploy(call, await loadProject(call), optionsIn(call.args));
}

export async function redeployProject(call: WorkflowCall): Promise<Plan> {
  const loaded = await loadProject(call);
  const pulls = pullsFor(call, loaded?.project.runtimeServices ?? []);
  // Arcane's own pull comes whatever `pullPolicy` says.
  return await planDeploy(call, loaded, { ...optionsIn(call.args), pull: true }, pulls);
}

/** Arcane recreates the services that are named, and brings all others in line with the files. */
export async function updateServices(call: WorkflowCall): Promise<Plan> {
  const loaded = await loadProject(call);
  const named = textsOf(call.args.services);
  if (loaded) refuseUnknownServices(loaded.model, named);
  const chosen = named.length ? named : true;
  return await planDeploy(call, loaded, { recreate: chosen, pull: chosen, pullPolicy: "missing" });
}

function optionsIn(args: Args): DeployOptions {
  return {
    recreate: args.forceRecreate === true,
    pullPolicy: args.pullPolicy as string | undefined,
    removeOrphans: args.removeOrphans === true,
    recreateVolumes: args.recreateVolumes === true,
    canForce: true,
  };
}

async function planDeploy(
  call: WorkflowCall,
  loaded: LoadedProject | undefined,
  options: DeployOptions,
  pulls: Step[] = [],
): Promise<Plan> {
  const forecast = await forecastDeploy(call, loaded, options);
  const pullsAfresh = options.pull || options.pullPolicy === "always";
  // An upgrade or an undo that deploys has an entry of its own.
  const isOwnChange = call.origin.action === call.action;
  const record = pullsAfresh && isOwnChange ? await planRecord(call, { images: true }) : undefined;
  const args = forecast.mustForce ? { ...call.args, forceRecreate: true } : call.args;
  const reconnections = forecast.attachments
    .map((attachment): Step => ({ action: "network.connect", params: { ...attachment } }));

  async function deploy(): Promise<Output> {
    const pullWarnings = await pullFirst(call, pulls, forecast.images);
    const watch = await outcomeOf(call, deployAndWatch(call, () => call.send(args), { forecast }));
    if (watch instanceof Failure) {
      throw withOldImages(watch, oldImagesOf(forecast, Boolean(pullsAfresh)));
    }
    return {
      data: report(watch, forecast, loaded, Boolean(pullsAfresh)),
      warnings: [...pullWarnings, ...watch.warnings],
      next: [],
    };
  }
  return {
    changes: loaded && forecast.containers && recordsOf(forecast),
    losses: forecast.losses,
    warnings: [...forecast.warnings, ...record?.warnings ?? []],
    note: forecast.note,
    requests: [...pulls, { action: call.action, params: args }, ...reconnections],
    async apply() {
      if (!record) return await deploy();
      const [output, late] = await record.around(async ({ warnings }) =>
        [await deploy(), warnings] as const
      );
      return { ...output, warnings: [...output.warnings ?? [], ...late] };
    },
  };
}

function report(
  watch: Watch,
  forecast: DeployForecast,
  loaded: LoadedProject | undefined,
  showsImages: boolean,
): Record<string, unknown> {
  const oldImages = oldImagesOf(forecast, showsImages);
  const images = showsImages ? imageChanges(watch, oldImages) : [];
  const services = watch.containers.map(({ name: service, state, container, target }, index) => {
    const planned = forecast.services.find((one) => one.service === service);
    const isNew = !planned?.containers.some(({ id }) => id === container?.id);
    const wasReplaced = planned && planned.change !== "create";
    const done = isNew
      ? (wasReplaced ? "recreated" : "created")
      : target.isUntouched
      ? "kept"
      : "started";
    return { service, state, done: planned && container && done, image: images[index] };
  });
  const removed = forecast.services.filter(({ change, atRisk }) =>
    change === "orphan" && atRisk.length
  );
  return {
    services,
    removed: unlessEmpty(removed.map(({ service }) => service)),
    notStarted: unlessEmpty(loaded && behindProfiles(loaded.model)),
    watchedSeconds: watch.seconds,
    ...wayBack(watch, oldImages),
  };
}
