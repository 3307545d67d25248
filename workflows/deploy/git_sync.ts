/**
 * A sync from Git redeploys a running project. Arcane shows no file of a repository before it has
 * synced it, so any service may be recreated, and the plan is that of recreating them all.
 *
 * @module
 */

import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { fieldsOf, listOf, textOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { asComposeName } from "../compose/model.ts";
import { volumesOf } from "../container/status.ts";
import { stepOnProject } from "../project/files.ts";
import { refuseTwins } from "../project/names.ts";
import { maybeText, source } from "../replies/source.ts";
import { VOLUME_FILES } from "../replies/volume.ts";
import { named } from "../wording.ts";
import { emptiesChangedVolumes, forecastOrRefusal } from "./forecast.ts";
import { usedVolumes } from "./resources.ts";
import { deployAndWatch } from "./verify.ts";

const SYNC = source(
  "gitops_sync.get",
  z.looseObject({ projectId: maybeText, targetType: maybeText, mode: maybeText }),
);

export async function runSync(call: WorkflowCall): Promise<Plan> {
  const sync = await tryRead(call, SYNC, { syncId: call.args.syncId });
  const onProject = call.with({ args: { ...call.args, projectId: sync?.projectId } });
  const loaded = sync?.projectId && deploysProject(sync) ? await loadProject(onProject) : undefined;
  if (!loaded?.project.runtimeServices.some(({ status }) => status === "running")) {
    return { apply: () => call.send() };
  }
  const options = { unseenEdit: true, removeOrphans: true, pullPolicy: "missing" };
  const forecast = await forecastOrRefusal(onProject, loaded, options);
  if (forecast.refusal?.reason === "name_taken") throw forecast.refusal;
  const mounted = forecast.services.flatMap(({ containers }) => containers.flatMap(volumesOf));
  const exposed = await emptiesChangedVolumes(call)
    ? usedVolumes(loaded.model).flatMap(([, { name, external }]) =>
      !external && mounted.includes(name) ? name : []
    )
    : [];
  return {
    losses: forecast.losses,
    note: [
      `If the files in Git have changed, ${loaded.project.name} is redeployed, and the containers ` +
      "of any service that is no longer in them are removed.",
      ...exposed.length
        ? [
          `If the definition of ${
            named(exposed)
          } has changed too, this Arcane tries to empty it. ` +
          "That is prevented, but the services that use it are then left down.",
        ]
        : [],
    ],
    async apply(): Promise<Output> {
      await holdVolumes(call, exposed);
      let data: unknown;
      const send = async (): Promise<Output> => ({ data } = await call.send());
      const watch = await outcomeOf(
        call,
        deployAndWatch(onProject, send, {
          forecast: { ...forecast, newNetworks: [], remadeVolumes: [] },
          // A sync that changes nothing starts nothing.
          excused: forecast.services.flatMap(({ service, change }) =>
            change === "keep" ? [] : service
          ),
        }),
      );
      await requireApplied(onProject, loaded, watch instanceof Failure ? watch : undefined);
      if (watch instanceof Failure) throw watch;
      const services = watch.containers.map(({ name, state }) => ({ service: name, state }));
      return {
        data: { ...fieldsOf(data), services, watchedSeconds: watch.seconds },
        warnings: watch.warnings,
      };
    },
  };
}

function deploysProject({ targetType, mode }: Record<string, unknown>): boolean {
  return targetType !== "swarm_stack" && mode !== "backup";
}

/**
 * Looking into a volume leaves Arcane's helper on it for some minutes, and Docker deletes no volume
 * that a container holds.
 */
async function holdVolumes(call: WorkflowCall, names: string[]): Promise<void> {
  for (const volumeName of names) {
    const what = `protecting volume ${volumeName} from a changed definition`;
    await call.attempt(what, read(call, VOLUME_FILES, { volumeName }));
  }
}

/** Early versions of Arcane only log a redeploy that fails, and report a successful sync. */
async function requireApplied(
  call: WorkflowCall,
  before: LoadedProject,
  failure?: Failure,
): Promise<void> {
  const after = await loadProject(call);
  if (!after?.files || isDeepStrictEqual(before.files, after.files)) return;
  const { services, losses, refusal } = await forecastOrRefusal(call, after, { canForce: true });
  const pending = services.filter(({ change }) => ["create", "recreate"].includes(change));
  if (!pending.length) {
    if (failure) throw failure.with({ changed: "partly" });
    return;
  }
  const lines = [
    `The files were synced, but not deployed for ${named(pending.map(({ service }) => service))}.`,
    failure?.message,
    refusal?.message,
    ...losses.map(({ name, why, keep }) =>
      `A deploy would lose ${name}, which is still whole. ${why} ${keep}`
    ),
  ];
  throw new Failure("service_failed", lines.filter(Boolean).join("\n"), {
    changed: "partly",
    data: failure?.data,
    next: [stepOnProject(call, "project.plan")],
  });
}

/** The first run of a new sync makes a project, which must not take another's name. */
export async function createSyncs(call: WorkflowCall): Promise<Plan> {
  const syncs = call.args.items ? listOf(call.args.items).map(fieldsOf) : [call.args];
  const names = syncs.filter((sync) => !sync.projectId && deploysProject(sync))
    .flatMap(({ projectName, name, syncName }) => textOf(projectName ?? name ?? syncName) ?? []);
  await refuseTwins(call, names.map(asComposeName));
  return { apply: () => call.send() };
}
