/**
 * Chooses the volumes that a mode means, and how to take just those. Docker's own prune takes more:
 * Arcane's backups in mode `all`, and before version 23 every named volume in mode `anonymous`.
 *
 * @module
 */

import { Failure, type Loss } from "../../base/failure.ts";
import { listOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import { hasGeneratedName } from "../container/status.ts";
import type { Volume } from "../replies/volume.ts";
import { backupsAmong, isInternal, isLabelledAnonymous, lossOfBackups } from "../storage/kinds.ts";
import { type Engine, type Fates, STAYS } from "./forecast.ts";

export interface VolumeChoice {
  fates: Fates["volumes"];
  /** The mode to ask Docker for. Without one, `oneByOne` is deleted in its place. */
  dockerMode?: string;
  oneByOne: string[];
  keptBackups: string[];
  losses: Loss[];
}

/** `reach` is the fate of each volume if every unused one went. */
export async function chooseVolumes(
  call: WorkflowCall,
  mode: string,
  volumes: Volume[],
  reach: Fates["volumes"],
  { sparesNamedVolumes }: Engine,
): Promise<VolumeChoice> {
  const unused = volumes.filter(({ name }) => reach.get(name) !== STAYS);
  const isAnonymous = (volume: Volume): boolean =>
    isLabelledAnonymous(volume) || (!sparesNamedVolumes && hasGeneratedName(volume.name));
  const dockerTakes = unused.filter((one) =>
    mode === "all" || !sparesNamedVolumes || isAnonymous(one)
  );
  const backups = await backupsAmong(call, dockerTakes.filter((one) => !isAnonymous(one)));
  const keptBackups = backups.filter((name) => !listOf(call.args.acceptLoss).includes(name));
  const isMeant = (volume: Volume): boolean =>
    (mode === "all" || isAnonymous(volume)) && !keptBackups.includes(volume.name);
  const meant = dockerTakes.filter((one) => isMeant(one) && !isInternal(one));
  const extra = dockerTakes.filter((one) => !isMeant(one) && !isInternal(one));

  const isOneByOne = extra.length > 0 && call.offers("volume.delete");
  const taken = (isOneByOne ? meant : dockerTakes).map(({ name }) => name);
  const unasked = extra.map(({ name }) => name);
  return {
    fates: new Map([...reach].map(([name, fate]) => [name, taken.includes(name) ? fate : STAYS])),
    dockerMode: isOneByOne ? undefined : sparesNamedVolumes === false ? "anonymous" : mode,
    oneByOne: isOneByOne ? taken : [],
    keptBackups: isOneByOne && mode === "all" ? keptBackups : [],
    losses: taken.flatMap((name) =>
      backups.includes(name) ? lossOfBackups(name) : unasked.includes(name) ? lossOfNamed(name) : []
    ),
  };
}

/** Gives a line for each that could not be deleted. One that is in use by now just stays. */
export async function deleteEach(call: WorkflowCall, names: string[]): Promise<string[]> {
  const failures: string[] = [];
  for (const [index, volumeName] of names.entries()) {
    call.progress(`Deleting volume ${index + 1} of ${names.length}`);
    const outcome = await outcomeOf(call, call.bare("volume.delete", { volumeName }));
    if (!(outcome instanceof Failure) || /in use|no such volume/i.test(outcome.message)) continue;
    failures.push(`Volume ${volumeName} was not deleted: ${outcome.message}`);
    if (outcome.status !== 500) break;
  }
  return failures;
}

function lossOfNamed(name: string): Loss {
  return {
    name,
    why: "It is a named volume, which this Docker may prune in mode anonymous too.",
    keep: "To keep it, prune no volumes, or let this server offer volume.delete.",
  };
}
