/**
 * What a deploy would do and lose, for saved files or for an edit of them. It only reads.
 *
 * Callers need `project.plan` in their `uses`.
 *
 * @module
 */

import { type Failure, Refusal } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import type { ComposeModel, Service } from "../compose/model.ts";
import { type Finding, findingsBeforeDeploy, refuseDoomedDeploy } from "../diagnosis/findings.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Image } from "../replies/image.ts";
import { SETTINGS } from "../replies/settings.ts";
import { isInternal } from "../storage/kinds.ts";
import type { Attachment } from "./attachments.ts";
import { changesOf, localImage, type ServiceChange, type Situation } from "./changes.ts";
import { type Member, membersOf, unnamedMounts } from "./containers.ts";
import { explainChanges } from "./explain.ts";
import { readHost } from "./host.ts";
import { allOf, emptiedVolume, replacedStrangers, type Risks, risksOfRemoval } from "./losses.ts";
import {
  needsPlainDeploy,
  refuseDoubledNetworks,
  refuseHeld,
  refuseNothingToStart,
  refuseOthersContainers,
  refuseTakenContainerNames,
} from "./refusals.ts";
import { blankVariables, effectsOnOthers, leftOrphans, noteOf, unreadFiles } from "./remarks.ts";
import { divergedNetworks, divergedVolumes, usedNetworks } from "./resources.ts";
import { swappedData } from "./swapped_data.ts";

/** Before it, Arcane says yes when Compose asks whether to empty a volume. */
const ASKS_FOR_VOLUMES_SINCE = "2.7.0";
const SWITCHES_SINCE = "2.9.0";

export interface DeployOptions {
  /** The services that are recreated whatever has changed. `true` is all of them. */
  recreate?: string[] | boolean;
  /** The services whose images are pulled first, and which a new one recreates. */
  pull?: string[] | boolean;
  /** The files are replaced by ones that can't be read, so any service may be recreated. */
  unseenEdit?: boolean;
  /** As in `project.up`. By default, Arcane's setting. */
  pullPolicy?: string;
  removeOrphans?: boolean;
  recreateVolumes?: boolean;
  /** The route takes `forceRecreate`, and the caller sends it if the forecast `mustForce`. */
  canForce?: boolean;
  /** Inspect each changed container, to say what has changed. */
  explain?: boolean;
}

export interface DeployForecast extends Risks {
  services: ServiceChange[];
  note: string[];
  findings: Finding[];
  /** Why the deploy must not be sent. `forecastDeploy` throws it. */
  refusal?: Failure;
  mustForce: boolean;
  /** What `deployAndWatch` needs to do around the deploy. */
  remadeVolumes: string[];
  attachments: Attachment[];
  newNetworks: string[];
  /** The host as it was. Each is absent if it could not be read. */
  containers?: ListedContainer[];
  images?: Image[];
}

/** Throws a `Refusal` for a deploy that would hit another project, or that can only fail. */
export async function forecastDeploy(
  call: WorkflowCall,
  loaded: LoadedProject | undefined,
  options: DeployOptions = {},
): Promise<DeployForecast> {
  const forecast = await forecastOrRefusal(call, loaded, options);
  if (forecast.refusal) throw forecast.refusal;
  return forecast;
}

export async function forecastOrRefusal(
  call: WorkflowCall,
  loaded: LoadedProject | undefined,
  options: DeployOptions,
): Promise<DeployForecast> {
  const host = await readHost(call, loaded);
  const { containers = [], networks = [], volumes = [] } = host;
  const forecast: DeployForecast = {
    ...allOf([]),
    services: [],
    note: [],
    findings: [],
    mustForce: false,
    remadeVolumes: [],
    attachments: [],
    newNetworks: [],
    containers: host.containers,
    images: host.images,
  };
  if (!loaded) return forecast;
  const { model, project } = loaded;
  const members = membersOf(loaded, containers);
  const changedVolumes = divergedVolumes(model, volumes);
  const remakesVolumes = options.recreateVolumes || await emptiesChangedVolumes(call);
  const remade = remakesVolumes ? changedVolumes : [];
  const rewired = divergedNetworks(model, networks);
  const situation: Situation = {
    ...host,
    model,
    members,
    removesOrphans: Boolean(options.removeOrphans || project.gitOpsManagedBy) ||
      await isToldToRemoveOrphans(call, model),
    isRefreshed: await refreshRule(call, model, members, host.images, options),
    forcedBy(service) {
      if (isAmong(options.recreate, service)) return "asked for";
      const volume = remade.find(({ key }) => service.mounts.some(({ source }) => source === key));
      if (volume) return `volume ${volume.existing.name} is made again`;
      return forecast.mustForce ? `network ${rewired[0].existing.name} is made again` : undefined;
    },
  };
  // Compose puts a container that it keeps on the new network without its service's name.
  const unnamed = changesOf(situation).filter(({ change, wanted, containers }) =>
    change !== "recreate" && containers.length && rewired.some(({ key }) => wanted?.networks[key])
  );
  forecast.mustForce = unnamed.length > 0 && options.canForce === true;
  const services = host.containers ? changesOf(situation) : [];
  await explainChanges(call, model, services, options.explain ?? false);

  const scope = { removeOrphans: situation.removesOrphans };
  const { findings, blockers } = await findingsBeforeDeploy(call, loaded, scope);

  let strangers: Member[] = [];
  try {
    strangers = await refuseOthersContainers(call, loaded, members);
    refuseNothingToStart(model);
    refuseDoomedDeploy(blockers);
    refuseTakenContainerNames(services, containers);
    refuseDoubledNetworks(call, model, networks, containers);
    const redone = services.flatMap(({ change, containers }) =>
      change === "orphan" ? [] : containers
    );
    const others = containers.filter((one) => !redone.includes(one) && !isInternal(one));
    for (const { existing } of remade) refuseHeld("volume", existing.name, others);
    for (const { existing } of rewired) refuseHeld("network", existing.name, others);
    if (unnamed.length && !options.canForce) throw needsPlainDeploy(rewired[0]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    forecast.refusal = error;
  }

  const risks = allOf(
    await Promise.all([
      ...services.flatMap((change) =>
        change.atRisk.map((container) =>
          risksOfRemoval(call, situation, change, container, forecast.attachments)
        )
      ),
      ...options.recreateVolumes ? [] : remade.map((volume) => emptiedVolume(call, volume)),
      swappedData(call, loaded, services, host),
      { losses: replacedStrangers(strangers, services) },
    ]),
  );
  const effects = effectsOnOthers(model, services, containers);
  return {
    ...forecast,
    services,
    findings,
    losses: risks.losses,
    warnings: [
      ...risks.warnings,
      ...(remakesVolumes ? [] : changedVolumes).map(({ existing }) =>
        `Volume ${existing.name} keeps its data and its old definition. recreateVolumes would apply ` +
        "the new one, and empty it."
      ),
      ...blankVariables(loaded),
      ...leftOrphans(services),
      ...effects,
      ...unreadFiles(loaded),
    ],
    note: [
      ...noteOf(services, options.recreateVolumes ? remade : []),
      ...effects,
      ...risks.warnings,
    ],
    remadeVolumes: remade.map(({ existing }) => existing.name),
    newNetworks: usedNetworks(model).flatMap(([, { name, external }]) =>
      host.networks && !external && !networks.some((one) => one.name === name) ? name : []
    ),
  };
}

export async function emptiesChangedVolumes(call: WorkflowCall): Promise<boolean> {
  const version = await call.version();
  return !version || compareVersions(version, ASKS_FOR_VOLUMES_SINCE) < 0;
}

function isAmong(chosen: string[] | boolean | undefined, { name }: Service): boolean {
  return Array.isArray(chosen) ? chosen.includes(name) : chosen === true;
}

async function refreshRule(
  call: WorkflowCall,
  model: ComposeModel,
  members: Member[],
  images: Image[] | undefined,
  { pull, pullPolicy, explain, unseenEdit }: DeployOptions,
): Promise<Situation["isRefreshed"]> {
  if (unseenEdit) return () => true;
  const hasData = members.some(({ container }) => unnamedMounts(container, model).length);
  const matters = !pullPolicy && pull !== true && (hasData || explain);
  const settings = matters ? await tryRead(call, SETTINGS) : undefined;
  const usual = pullPolicy ?? settings?.get("defaultDeployPullPolicy");
  return (service) => {
    const { image, buildContext, pullPolicy: policy = usual } = service;
    if (buildContext && (!image || policy === "build")) return true;
    if (!image || image.includes("@sha256:") || service.pullPolicy === "never") return false;
    const isMissing = images !== undefined && !localImage(image, images);
    return isAmong(pull, service) || isMissing || /^(always|daily|weekly|every)/.test(policy ?? "");
  };
}

/** Arcane heeds this switch of Compose's from some release after 2.8. */
async function isToldToRemoveOrphans(
  call: WorkflowCall,
  { variables }: ComposeModel,
): Promise<boolean> {
  if (!/^(?:1|t|true)$/i.test(variables.get("COMPOSE_REMOVE_ORPHANS") ?? "")) return false;
  return compareVersions(await call.version() ?? SWITCHES_SINCE, SWITCHES_SINCE) >= 0;
}
