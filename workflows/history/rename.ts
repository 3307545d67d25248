/**
 * What a new name does to a project, whether an argument gives it or the Compose file does. Compose
 * finds containers and volumes by that name alone.
 *
 * @module
 */

import { type Loss, Refusal } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import { type Edit, type LoadedProject, loadProject, withEdit } from "../compose/load.ts";
import { PROJECT_LABEL } from "../container/status.ts";
import { usedVolumes } from "../deploy/resources.ts";
import { contentsOf } from "../deploy/volume_contents.ts";
import { VOLUMES } from "../replies/volume.ts";
import { namesOf, refuseTakenNames } from "../project/names.ts";

const MOVES_VOLUMES_SINCE = "2.2.0";

export type Renaming = Pick<Plan, "losses" | "note" | "destructive">;

/** Refuses a name that is taken, and one that would leave containers behind. */
export async function planNames(call: WorkflowCall, edit: Edit): Promise<Renaming> {
  const loaded = await loadProject(call);
  if (!loaded) return {};
  const edited = await withEdit(call, loaded, edit);
  if (edited.model.error && edit.name === undefined) return {};
  const { project, model } = loaded;
  const own = [...namesOf(project.name, model), model.name];
  const wanted = namesOf(edited.setting.name, edited.model);
  await refuseTakenNames(call, wanted.filter((name) => !own.includes(name)), project);
  if (edited.model.name === model.name) return { losses: lostFolder(loaded, edited) };

  if (project.runtimeServices.some(({ containerId }) => containerId)) {
    const params = { projectId: project.id, environmentId: call.args.environmentId };
    throw new Refusal(
      "conflict",
      `This renames ${model.name} to ${edited.model.name}, which would leave its containers ` +
        "behind under the old name. Take the project down first.",
      { next: [{ action: "project.down", params }] },
    );
  }
  const { losses = [], ...volumes } = await planVolumes(call, loaded, edited);
  return { ...volumes, losses: [...losses, ...lostFolder(loaded, edited)] };
}

async function planVolumes(
  call: WorkflowCall,
  before: LoadedProject,
  after: LoadedProject,
): Promise<Renaming> {
  const renamed = Object.entries(before.model.volumes).flatMap(([key, { name: from }]) => {
    const to = after.model.volumes[key]?.name;
    return to && to !== from ? [{ key, from, to }] : [];
  });
  const wanted = usedVolumes(after.model).flatMap(([, { name, external }]) => external ? [] : name);
  if (!wanted.length && !renamed.length) return {};
  const volumes = await tryRead(call, VOLUMES);
  const exists = (name: string): boolean => volumes?.some((one) => one.name === name) ?? true;
  const isFilled = async (name: string): Promise<boolean> =>
    exists(name) && await contentsOf(call, name) !== "empty";

  const filled = [];
  for (const one of renamed) if (await isFilled(one.from)) filled.push(one);
  // Under the new name, no deploy could tell that these were once the project's.
  const stranded: Loss[] = [];
  const startsEmpty = wanted.some((name) =>
    !exists(name) && !renamed.some(({ from, to }) => to === name && exists(from))
  );
  for (const { name, labels } of startsEmpty ? volumes ?? [] : []) {
    const isKept = renamed.some(({ from }) => from === name) ||
      Object.values(after.model.volumes).some((one) => one.name === name);
    if (labels?.[PROJECT_LABEL] !== before.model.name || isKept || !await isFilled(name)) continue;
    stranded.push({
      name,
      why: "The file no longer mounts it, and the next deploy makes a new, empty volume.",
      keep: `First define the top-level volume as "{external: true, name: ${name}}".`,
    });
  }
  if (!filled.length) return { losses: stranded };

  // Arcane sees no rename in a name that comes from a variable.
  const isSeen = before.setting.name !== after.setting.name ||
    before.files?.composeContent !== after.files?.composeContent;
  const version = await call.version() ?? MOVES_VOLUMES_SINCE;
  if (isSeen && compareVersions(version, MOVES_VOLUMES_SINCE) >= 0) {
    const moves = filled.map(({ from, to }) => `${from} to ${to}`).join(", ");
    const note = `Arcane copies volume ${moves}, and deletes the old. Backups keep the old name.`;
    return { destructive: true, note: [note], losses: stranded };
  }
  return {
    losses: filled.map(({ key, from, to }): Loss => ({
      name: from,
      why: `Its data would be left behind: the next deploy mounts another volume, ${to}.`,
      keep: `First give volume ${key} the line "name: ${from}" in the Compose file.`,
    })).concat(stranded),
  };
}

/** Arcane renames the folder too, and a path that spells out the old one then leads nowhere. */
function lostFolder({ project }: LoadedProject, { files, setting, model }: LoadedProject): Loss[] {
  const { path } = project;
  const texts = [files?.composeContent, files?.overrideContent, files?.envContent];
  if (!path || setting.name === project.name) return [];
  const sources = model.services.flatMap(({ mounts }) => mounts.map(({ source }) => source ?? ""));
  const isSpelt = texts.some((text) => text?.includes(`${path}/`));
  if (!isSpelt || !sources.some((source) => source.startsWith(`${path}/`))) return [];
  return [{
    name: path,
    why: "The folder is renamed, and a bind mount would still name the old one.",
    keep: "First write the mount as a relative path, such as ./data.",
  }];
}
