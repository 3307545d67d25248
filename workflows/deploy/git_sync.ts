/**
 * A sync from Git redeploys a running project. Arcane shows no file of a repository before it has
 * synced it, so any service may be recreated, and the plan is that of recreating them all.
 *
 * @module
 */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { fieldsOf, listOf, textOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { tryRead } from "../calls.ts";
import { loadProject } from "../compose/load.ts";
import { asComposeName } from "../compose/model.ts";
import { volumesOf } from "../container/status.ts";
import { refuseTwins } from "../project/names.ts";
import { maybeText, source } from "../replies/source.ts";
import { type Volume, VOLUMES } from "../replies/volume.ts";
import { named } from "../wording.ts";
import { emptiesChangedVolumes, forecastOrRefusal } from "./forecast.ts";
import { HASH_LABEL } from "./hashes.ts";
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
    ? (await tryRead(call, VOLUMES))?.filter(({ name, labels }) =>
      mounted.includes(name) && labels?.["com.docker.compose.volume"]
    ) ?? []
    : [];
  return {
    losses: forecast.losses,
    note: [
      `If the files in Git have changed, ${loaded.project.name} is redeployed, and the containers ` +
      "of any service that is no longer in them are removed.",
      ...exposed.length
        ? [
          "This Arcane empties a volume whose definition has changed in Git, which can't be seen " +
          `from here: ${named(exposed.map(({ name }) => name))}.`,
        ]
        : [],
    ],
    async apply(): Promise<Output> {
      let data: unknown;
      const send = async (): Promise<Output> => ({ data } = await call.send());
      const watch = await deployAndWatch(onProject, send, {
        forecast: { ...forecast, newNetworks: [], remadeVolumes: [] },
      }).catch(async (error) => {
        throw error instanceof Failure && await emptied(call, exposed) || error;
      });
      const loss = await emptied(call, exposed);
      if (loss) throw loss;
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

async function emptied(call: WorkflowCall, before: Volume[]): Promise<Failure | undefined> {
  const now = before.length ? await tryRead(call, VOLUMES) : [];
  const remade = before.filter(({ name, labels }) =>
    now?.some((one) => one.name === name && one.labels?.[HASH_LABEL] !== labels?.[HASH_LABEL])
  ).map(({ name }) => name);
  if (!remade.length) return undefined;
  const { environmentId } = call.args;
  return new Failure(
    "data_lost",
    `The sync changed the definition of ${named(remade)}, and Arcane emptied it. Restore a backup.`,
    {
      changed: "partly",
      next: [{ action: "volume_backup.list", params: { volumeName: remade[0], environmentId } }],
    },
  );
}

/** The first run of a new sync makes a project, which must not take another's name. */
export async function createSyncs(call: WorkflowCall): Promise<Plan> {
  const syncs = call.args.items ? listOf(call.args.items).map(fieldsOf) : [call.args];
  const names = syncs.filter((sync) => !sync.projectId && deploysProject(sync))
    .flatMap(({ projectName, name, syncName }) => textOf(projectName ?? name ?? syncName) ?? []);
  await refuseTwins(call, names.map(asComposeName));
  return { apply: () => call.send() };
}
