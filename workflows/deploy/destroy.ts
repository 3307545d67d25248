/**
 * Arcane's destroy only logs a step that fails, and always reports success. So what should have
 * gone is looked for afterwards.
 *
 * @module
 */

import { Failure, type Loss, type Step } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf, tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { nameOf, PROJECT_LABEL, volumesOf } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";
import { type Volume, VOLUMES } from "../replies/volume.ts";
import { named, unlessEmpty } from "../wording.ts";
import { type Member, unnamedMounts } from "./containers.ts";
import { forecastDown, verifyGone } from "./down.ts";
import { inputsAmong, lossesInFolder, usesOfFolder } from "./folder_data.ts";

const TRASH_SINCE = "2.4.0";

export async function destroyProject(call: WorkflowCall): Promise<Plan> {
  const { removeFiles, removeVolumes } = call.args;
  const loaded = await loadProject(call);
  if (!loaded) return { apply: () => call.send() };
  const [down, volumes = []] = await Promise.all([
    forecastDown(call, loaded),
    tryRead(call, VOLUMES),
  ]);
  const { members = [], containers = [] } = down ?? {};
  const ours = members.map(({ container }) => container);
  const others = containers.filter((container) => !ours.includes(container));
  const labelled = volumes.filter(({ labels }) => labels?.[PROJECT_LABEL] === loaded.model.name);
  const anonymous = ours.flatMap((one) =>
    unnamedMounts(one, loaded.model).map(({ name }) => name!)
  );
  const own = [...new Set([...labelled.map(({ name }) => name).sort(), ...anonymous.sort()])];
  const usersOf = (name: string): ListedContainer[] =>
    others.filter((other) => volumesOf(other).includes(name));
  const doomed = removeVolumes ? own.filter((name) => !usersOf(name).length) : [];
  const kept = own.filter((name) => !doomed.includes(name));
  const uses = usesOfFolder(loaded, ours, containers, volumes);
  const inputs = inputsAmong(uses);

  const effects = [
    ...(removeVolumes ? kept : []).map((name) =>
      `Volume ${name} stays, since ${named(usersOf(name).map(nameOf))} uses it.`
    ),
    ...removeFiles ? [] : [await fateOfFolder(call, uses.length > 0)],
    ...loaded.project.gitOpsManagedBy
      ? ["Its Git sync stays, and fails or makes the project again. gitops_sync.delete removes it."]
      : [],
  ];
  // Arcane removes the containers first, and then no longer knows their anonymous volumes.
  const extra = doomed.filter((name) => anonymous.includes(name))
    .map((volumeName): Step => ({ action: "volume.delete", params: { volumeName } }));
  return {
    changes: [
      ...down?.changes ?? [],
      ...own.map((volume) => ({ volume, change: doomed.includes(volume) ? "delete" : "keep" })),
      { folder: loaded.project.path, change: removeFiles ? "delete" : "keep" },
    ],
    losses: [
      ...down?.losses ?? [],
      ...removeFiles ? await lossesInFolder(call, loaded, uses) : [],
      ...borrowed(loaded, labelled).filter(({ name }) => doomed.includes(name)),
    ],
    warnings: [...down?.warnings ?? [], ...effects],
    note: [
      ...down?.note ?? [],
      ...doomed.length ? [`Deletes all data in ${doomed.join(", ")}.`] : [],
      ...removeFiles
        ? [
          `Deletes its folder, with the Compose file, .env and history${
            inputs && `, and ${inputs}`
          }.`,
        ]
        : [],
      ...effects,
    ],
    requests: [{ action: call.action, params: call.args }, ...extra],
    apply: () => destroy(call, members, doomed, kept),
  };
}

/** Compose deletes each volume that it once made for the project, whatever the file says now. */
function borrowed({ model }: LoadedProject, labelled: Volume[]): Loss[] {
  const external = Object.values(model.volumes).filter(({ external }) => external);
  return labelled.filter(({ name }) => external.some((one) => one.name === name)).map((
    { name },
  ) => ({
    name,
    why:
      "The file marks it as external, but this project made it, so it is deleted with the others.",
    keep: "To keep it, leave removeVolumes out, and delete the others with volume.delete.",
  }));
}

async function fateOfFolder(call: WorkflowCall, hasMounts: boolean): Promise<string> {
  const version = await call.version();
  if (version && compareVersions(version, TRASH_SINCE) < 0) {
    return "Its folder stays, so Arcane finds it again and lists the project under a new ID, stopped.";
  }
  return "Arcane renames its folder to .arcane-trash-…, beside the other projects" +
    (hasMounts ? ", with all that is mounted from it." : ".");
}

async function destroy(
  call: WorkflowCall,
  members: Member[],
  doomed: string[],
  kept: string[],
): Promise<Output> {
  const reply = await call.send();
  const removed = await verifyGone(call, members, "project.destroy");
  const volumes = doomed.length ? await tryRead(call, VOLUMES) : undefined;
  const faults: string[] = [];
  for (const { name } of volumes?.filter(({ name }) => doomed.includes(name)) ?? []) {
    const outcome = await outcomeOf(call, call.bare("volume.delete", { volumeName: name }));
    if (outcome instanceof Failure && outcome.reason !== "not_found") {
      faults.push(`${name} - ${outcome.message}`);
    }
  }
  if (faults.length) {
    const verdict = "The project is destroyed, but not all of its volumes could be deleted.";
    throw new Failure("not_removed", [verdict, ...faults].join("\n"), {
      changed: "partly",
      next: [{ action: "volume.list", params: { environmentId: call.args.environmentId } }],
    });
  }
  const data = {
    removed: unlessEmpty(removed),
    deletedVolumes: volumes && doomed,
    keptVolumes: unlessEmpty(kept),
    folder: call.args.removeFiles ? "deleted" : "kept",
  };
  return { ...reply, data, next: [] };
}
