/**
 * Makes each of a project's volumes exactly what a set holds. Every archive is read to its end
 * before anything stops, and a restore that fails half-way is taken back from the safety set.
 *
 * @module
 */

import { Failure, type Step } from "../../base/failure.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import { volumesOf } from "../container/status.ts";
import type { Backup } from "../replies/backup.ts";
import { atMost } from "../wording.ts";
import { Helper } from "./archive/helper.ts";
import { Leftovers } from "./archive/leftovers.ts";
import { countFiles, type Listing, requireSame } from "./archive/listing.ts";
import { type Choice, chooseSet, type Restoring } from "./choose_set.ts";
import { type Outage, planOutage, resume, stopFor } from "./outage.ts";
import { takeSet } from "./project_backup.ts";
import { imagesOf, type ProjectData, readProjectData } from "./project_data.ts";
import type { BackupSet } from "./sets.ts";
import { compareVolume, listingOf, locate } from "./stored.ts";
import { isSnapshot, readBackups } from "./volumes.ts";

/** A backup that is ready to go into a volume. Some snapshots can't be downloaded for a listing. */
interface Ready {
  listing?: Listing;
  write(volumeName: string): Promise<unknown>;
}

export async function restoreProject(call: WorkflowCall): Promise<Plan> {
  const data = await readProjectData(call);
  const choice = await chooseSet(call, data);
  const { set, parts } = choice;
  const names = parts.map(({ into }) => into);
  const outage = await planOutage(
    call,
    data.all,
    (one) => data.own.includes(one) || volumesOf(one).some((name) => names.includes(name)),
  );
  const warnings = cautions(data, choice);
  const writes = parts.map(({ into: volumeName, backup }): Step =>
    isSnapshot(backup)
      ? { action: "volume_backup.restore", params: { volumeName, backupId: backup.id } }
      : {
        action: "container.create",
        params: { name: "arcane-mcp-…", volumes: [`${volumeName}:/data`] },
      }
  );
  return {
    changes: parts.map(({ into, backupId }) => ({ volume: into, change: "restore", backupId })),
    note: [
      ...outage.note,
      `Makes ${atMost(20, names).join(", ")} exactly as in ${set.backupId} of ${set.createdAt}. ` +
      "Newer files are deleted. A safety set is taken first.",
      ...warnings,
    ],
    warnings,
    requests: [
      ...outage.stops,
      ...names.map((volumeName): Step => ({
        action: "volume_backup.create",
        params: { volumeName },
      })),
      ...writes,
      ...outage.starts,
    ],
    apply() {
      const leftovers = new Leftovers();
      return leftovers.around(
        call,
        () => restore(new Helper(call, leftovers), data, choice, outage),
      );
    },
  };
}

function cautions(data: ProjectData, { set, parts }: Choice): string[] {
  const untouched = [
    ...data.volumes.filter((one) => !parts.some(({ volume }) => volume === one))
      .map(({ name }) => `volume ${name}`),
    ...data.binds.map((path) => `bind mount ${path}`),
  ];
  const changed = Object.entries(imagesOf(data))
    .filter(([service, id]) => set.images?.[service] && set.images[service] !== id)
    .map(([service]) => service).sort();
  return [
    set.kind === "safety" &&
    "This set is what an earlier restore found, so it may be damaged data.",
    untouched.length && `Not restored: ${atMost(20, untouched).join(", ")}.`,
    changed.length && `The image of ${changed.join(", ")} has changed since the backup, and stays.`,
  ].filter((line) => typeof line === "string");
}

async function restore(
  helper: Helper,
  data: ProjectData,
  { set, parts }: Choice,
  outage: Outage,
): Promise<Output> {
  const { call, leftovers } = helper;
  const ready = new Map<Restoring, Ready>();
  for (const part of parts) ready.set(part, await prepare(helper, part.backupId, part.backup));
  let safety: BackupSet | undefined;
  const touched: string[] = [];

  const warnings = await stopFor(call, outage, async (warnings) => {
    const present = parts.flatMap(({ volume }) => volume ?? []);
    const taken = present.length ? await takeSet(call, "safety", data, present) : undefined;
    safety = taken?.set;
    const made = [];
    for (const [{ into, volume, labels }, { listing, write }] of ready) {
      call.progress(`Restoring ${into}`);
      touched.push(into);
      if (!volume) {
        const create = () => call.bare("volume.create", { name: into, labels });
        made.push(
          await leftovers.make(
            call,
            `volume ${into}`,
            ["volume.delete", { volumeName: into }],
            create,
          ),
        );
      }
      await write(into);
      const found = listing && await compareVolume(call, leftovers, into, listing);
      warnings.push(...requireSame(`Against its backup, ${into}`, found ?? []));
    }
    leftovers.keep(made);
    return [...warnings, ...taken?.warnings ?? []];
  }, (late) => takeBack(new Helper(late, leftovers), touched, safety));

  const undo = safety ? ` Set ${safety.backupId} holds the volumes as they were before.` : "";
  const resumed = await resume(call, outage, `The volumes are restored.${undo}`);
  const { projectId, environmentId } = call.args;
  return {
    data: {
      backupId: set.backupId,
      volumes: [...ready].map(([{ into }, { listing }]) => ({
        volumeName: into,
        restoredFiles: listing && countFiles(listing),
      })),
      backupBeforeRestore: safety?.backupId,
      restarted: resumed.restarted,
      note: resumed.restarted
        ? undefined
        : "Nothing of the project was running, so nothing was started.",
    },
    warnings: [...warnings, ...resumed.warnings],
    next: resumed.restarted ? [] : [{ action: "project.up", params: { projectId, environmentId } }],
  };
}

async function prepare(helper: Helper, backupId: string, backup?: Backup): Promise<Ready> {
  const { call } = helper;
  if (isSnapshot(backup)) {
    return {
      listing: await call.attempt(`the check against ${backupId}`, listingOf(call, backupId)),
      write: (volumeName) => call.bare("volume_backup.restore", { volumeName, backupId }),
    };
  }
  const listing = await outcomeOf(call, listingOf(call, backupId));
  if (listing instanceof Failure) {
    throw listing.with({ message: `Backup ${backupId} can't be read: ${listing.message}` });
  }
  const archive = await locate(helper, backupId);
  return { listing, write: (volumeName) => helper.unpack("replace", archive, volumeName, listing) };
}

/** Says how it went. */
async function takeBack(helper: Helper, touched: string[], safety?: BackupSet): Promise<string[]> {
  // A helper that still runs would go on writing.
  await helper.leftovers.clear(helper.call);
  const members = safety?.volumes.filter(({ volumeName }) => touched.includes(volumeName)) ?? [];
  if (!members.length) return ["No volume was changed."];
  try {
    for (const { volumeName, backupId } of members) {
      helper.call.progress(`Putting ${volumeName} back as it was`);
      const backup = (await readBackups(helper.call, volumeName)).find(({ id }) => id === backupId);
      await (await prepare(helper, backupId, backup)).write(volumeName);
    }
    return [`The volumes were put back as they were, from set ${safety!.backupId}.`];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return [
      `The volumes could not be put back, and may be half restored: ${error.message}`,
      `project.restore with backupId ${safety!.backupId} brings back what they held.`,
    ];
  }
}
