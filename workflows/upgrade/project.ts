/** The plan of `project.upgrade`: what may be replaced, what goes down, and what is backed up. @module */

import { Failure, type Loss, Refusal, type Step } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { planOutage, writesTo } from "../backup/outage.ts";
import { outcomeOf, read } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import {
  exitCodeOf,
  isAlive,
  isArcane,
  isFailing,
  nameOf,
  PROJECT_LABEL,
} from "../container/status.ts";
import { membersOf, ridersOf } from "../deploy/containers.ts";
import { type DeployForecast, forecastDeploy } from "../deploy/forecast.ts";
import { refuseUnknownServices } from "../deploy/refusals.ts";
import { planRecord } from "../history/record.ts";
import { asEdit, readFiles } from "../history/state.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { ENVIRONMENTS } from "../replies/environment.ts";
import { IMAGES } from "../replies/image.ts";
import { named } from "../wording.ts";
import { BACKUPS_KEPT, planCoverage } from "./backups.ts";
import { refuseUnfinished } from "./cut_off.ts";
import { readOptOuts } from "./opt_out.ts";
import { conclude, type Row } from "./outcome.ts";
import { isImageId, tagOf } from "./reference.ts";
import { withImages } from "./retag.ts";
import { runUpgrade } from "./run.ts";
import type { Upgrade } from "./upgrade.ts";
import { differing, PIN_IN_GIT, textsOf } from "./sources.ts";
import { chooseTargets, type Target } from "./targets.ts";

/** Docker's exit codes for a container that was told to stop. */
const STOPPED = [0, 137, 143];

export async function upgradeProject(call: WorkflowCall): Promise<Plan> {
  await readFiles(call);
  const [saved, containers, images, isOptedOut, environment] = await Promise.all([
    loadProject(call) as Promise<LoadedProject>,
    read(call, CONTAINERS),
    read(call, IMAGES),
    readOptOuts(call),
    environmentName(call),
  ]);
  const row = { environment, project: saved.project.name };
  const tags = call.args.images as Record<string, string> ?? {};
  const asked = [...call.args.services as string[] ?? [], ...Object.keys(tags)];
  refuseUnknownServices(saved.model, asked);
  const own = membersOf(saved, containers).map(({ container }) => container);
  if (saved.project.redeployDisabled || own.some(isArcane)) {
    throw new Refusal(
      "conflict",
      `${row.project} is Arcane itself. Upgrade it with system.upgrade.`,
    );
  }
  await refuseUnfinished(call, own);
  if (isStopped(own)) return idle({ ...row, outcome: "skipped", why: "stopped" });

  const wanted = await withImages(call, saved, tags);
  const wish = { named: asked.length ? asked : undefined, isOptedOut };
  const { targets, left } = chooseTargets(saved, wanted, { containers, images }, wish);
  const leftAlone = left.map(({ service, why }) => `${service} (${why})`).join(", ");
  if (!targets.length) return idle({ ...row, outcome: "skipped", why: leftAlone });
  refuseOneWay(call, targets);

  const moving = targets.filter(({ mustNotMove }) => !mustNotMove);
  const replaced = moving.flatMap((target) => target.containers);
  const recreate = moving.map(({ service }) => service);
  const [forecast, coverageOf, record] = await Promise.all([
    forecastDeploy(call, wanted, { recreate, pullPolicy: "missing" }),
    planCoverage(call, replaced),
    planRecord(call, { files: differing(textsOf(saved), textsOf(wanted)), images: true }),
  ]);
  const { volumes, leftOut } = coverageOf(replaced);
  const outage = await planOutage(call, containers, (one) => writesTo(one, volumes));
  const down = [...outage.rounds.flat(), ...forecast.services.flatMap(({ atRisk }) => atRisk)];
  const extras = besidesImages(forecast, targets);
  const sharing = sharedImages(moving, containers, own);
  const inGit = saved.project.gitOpsManagedBy && call.args.rollback !== false;
  const upgrade: Upgrade = { row, saved, wanted, targets, containers, coverageOf };

  return {
    changes: moving.map(({ service, old, image, isRetagged }) => ({
      service,
      image: old.image,
      to: isRetagged ? image : "a newer image of that tag, if the registry has one",
    })),
    losses: [...forecast.losses, ...strandedRiders(forecast, containers, own), ...record.losses],
    warnings: [
      ...leftAlone ? [`Left as it is: ${leftAlone}.`] : [],
      ...extras,
      ...record.warnings,
    ],
    note: [
      `Upgrades ${row.project} on ${environment}: ${moving.map(described).join(", ")}.`,
      `Goes down: ${named(down.map(nameOf))}.`,
      ...volumes.length ? [`Backed up first: ${named(volumes)}.`] : [],
      ...leftOut.length ? [`Not backed up: ${named(leftOut)}.`] : [],
      ...!volumes.length && !leftOut.length ? ["It has no volume to back up."] : [],
      ...extras,
      ...sharing,
      ...inGit ? [PIN_IN_GIT] : [],
      ...rulesOf(call),
    ],
    requests: requestsOf(call, upgrade, outage.stops, volumes),
    apply: async () => conclude(await runUpgrade(call, upgrade)),
  };
}

/** What holds for every project of the call. */
export function rulesOf({ args: { rollback, backup }, keepsHistory }: WorkflowCall): string[] {
  return [
    rollback === false
      ? "A service that fails is left as it is, since rollback is false."
      : "If a service fails, the old images are put back. Data is not.",
    ...backup === false || !keepsHistory
      ? []
      : [`Of a volume's backups from upgrades, all but the last ${BACKUPS_KEPT} are deleted.`],
  ];
}

/** One whose containers have crashed is not stopped: a new release may be what mends it. */
export function isStopped(containers: ListedContainer[]): boolean {
  return !containers.some((one) =>
    isAlive(one) || (isFailing(one) && !STOPPED.includes(exitCodeOf(one) ?? 0))
  );
}

function idle(row: Row): Plan {
  return {
    changes: [],
    note: [`Leaves ${row.project} as it is: ${row.why}.`],
    requests: [],
    apply: () => Promise.resolve(conclude({ projects: [row], warnings: [], hasChanged: false })),
  };
}

async function environmentName(call: WorkflowCall): Promise<string> {
  const id = String(call.args.environmentId);
  const all = await outcomeOf(call, read(call, ENVIRONMENTS));
  return all instanceof Failure ? id : all.find((one) => one.id === id)?.name ?? id;
}

function refuseOneWay(call: WorkflowCall, targets: Target[]): void {
  const oneWay = targets.filter(({ canGoBack, mustNotMove }) => !canGoBack && !mustNotMove);
  if (!oneWay.length || call.args.rollback === false) return;
  throw new Refusal(
    "conflict",
    `${
      named(oneWay.map(({ service }) => service))
    } could not be rolled back: its image is not set ` +
      "plainly in a UTF-8 file of the project, so it can't be pinned. Pass rollback: false to " +
      "upgrade it all the same.",
  );
}

function described({ service, image, isRetagged, isDragged }: Target): string {
  if (isRetagged) return `${service} to ${image}`;
  return isDragged ? `${service} (a deploy would give it the new image anyway)` : service;
}

/** Arcane can only deploy a project whole. */
function besidesImages({ services }: DeployForecast, targets: Target[]): string[] {
  const isRetagged = targets.some((target) => target.isRetagged);
  const edited = services.filter(({ isCurrent, change, wanted }) =>
    change === "create" || (isCurrent === false && !(isRetagged && wanted?.isEdited))
  );
  const started = services.filter(({ change }) => change === "start");
  const names = (some: typeof services): string => named(some.map(({ service }) => service));
  return [
    ...edited.length ? [`It also applies the saved, undeployed changes to ${names(edited)}.`] : [],
    ...started.length ? [`It also starts ${names(started)}, which is not running.`] : [],
  ];
}

function sharedImages(targets: Target[], all: ListedContainer[], own: ListedContainer[]): string[] {
  const others = all.filter((one) =>
    !own.includes(one) && !isImageId(one.image) && !one.image.includes("@") &&
    targets.some(({ image }) => tagOf(image) === tagOf(one.image))
  );
  const names = others.map((one) => one.labels?.[PROJECT_LABEL] ?? nameOf(one));
  return names.length
    ? [`The tag is shared with ${named(names)}, whose next deploy takes the new image.`]
    : [];
}

/** Docker binds them to a container's ID, so only making them again gives them a network. */
function strandedRiders(
  { services }: DeployForecast,
  all: ListedContainer[],
  own: ListedContainer[],
): Loss[] {
  return services.flatMap(({ atRisk }) => atRisk).flatMap((container) =>
    ridersOf(container, all).filter((one) => isAlive(one) && !own.includes(one)).map((rider) => ({
      name: nameOf(rider),
      why: `It uses the network of ${nameOf(container)}, and would be left with none.`,
      keep: "Stop it first, and recreate it after the upgrade.",
    }))
  );
}

function requestsOf(
  { args: { projectId } }: WorkflowCall,
  { saved, wanted, targets }: Upgrade,
  stops: Step[],
  volumes: string[],
): Step[] {
  const step = (action: Step["action"], params: Step["params"]): Step => ({ action, params });
  const { composeContent, overrideContent, envContent } = asEdit(
    saved.project,
    differing(textsOf(saved), textsOf(wanted)),
  );
  const edit = { composeContent, overrideContent, envContent };
  return [
    ...[...new Set(targets.map(({ image }) => image))].map((imageName) =>
      step("image.pull", { imageName })
    ),
    ...Object.values(edit).some(Boolean) ? [step("project.update", { projectId, ...edit })] : [],
    ...stops,
    ...volumes.map((volumeName) => step("volume_backup.create", { volumeName })),
    step("project.up", { projectId, pullPolicy: "missing" }),
  ];
}
