/** What a prune would take from one engine, for its preview and for its plan. @module */

import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import {
  anonymousMounts,
  nameOf,
  PROJECT_LABEL,
  SWARM_SERVICE_LABEL,
} from "../container/status.ts";
import { neededByUndo } from "../history/needed_images.ts";
import { ENGINE } from "../replies/environment.ts";
import { SWARM_SERVICES } from "../replies/swarm.ts";
import { strandedOn } from "../storage/networks.ts";
import { named } from "../wording.ts";
import { type Engine, type Fates, forecastPrune, STAYS } from "./forecast.ts";
import { type Inventory, LISTED_KINDS, tagsOf, takeInventory } from "./inventory.ts";
import type { PruneModes } from "./modes.ts";
import { chooseVolumes, type VolumeChoice } from "./volumes.ts";

export interface Survey {
  /** The lists that could be read. */
  inventory: Partial<Inventory>;
  fates: Fates;
  /** Absent when no volume is pruned, or the lists that tell could not be read. */
  volumes?: VolumeChoice;
  warnings: string[];
}

const NAMES_IN_A_WARNING = 10;

/** `reader` decides whether a list that can't be read is a failure, or is left out. */
export async function survey(
  call: WorkflowCall,
  modes: PruneModes,
  reader: typeof tryRead,
): Promise<Survey> {
  const kinds = LISTED_KINDS.filter((kind) => kind === "containers" || modes[kind]);
  const inventory = await takeInventory(call, kinds, reader);
  // Without the containers, everything would look unused.
  const known = inventory.containers ? inventory : {};
  const whole = { containers: [], images: [], volumes: [], networks: [], ...known };
  const engine = await readEngine(call, whole);
  const fates = forecastPrune(whole, modes, engine);
  const volumes = modes.volumes && known.volumes &&
    await chooseVolumes(call, modes.volumes.mode, known.volumes, fates.volumes, engine);
  if (volumes) fates.volumes = volumes.fates;
  const kept = (volumes?.keptBackups ?? []).map((name) =>
    `Volume ${name} holds all of Arcane's volume backups, so it stays unless acceptLoss names it.`
  );
  const images = whole.images.filter(({ id }) => fates.images.get(id)).map(({ id }) => id);
  const forUndo = await neededByUndo(call, images);
  const warnings = [...kept, ...likelyMissed(whole, modes, fates), ...forUndo];
  return { inventory, fates, volumes, warnings };
}

async function readEngine(call: WorkflowCall, { networks }: Inventory): Promise<Engine> {
  const info = await tryRead(call, ENGINE);
  const services = networks.some(({ scope, isDefault }) => scope === "swarm" && !isDefault)
    ? await tryRead(call, SWARM_SERVICES)
    : undefined;
  return {
    now: Date.parse(info?.SystemTime ?? "") || Date.now(),
    sparesNamedVolumes: info?.apiVersion
      ? compareVersions(`${info.apiVersion}.0`, "1.42.0") >= 0
      : undefined,
    serviceNetworks: services?.flatMap((service) => service.networks ?? []),
  };
}

/** Things that look unused, but that someone is likely to miss. */
function likelyMissed(inventory: Inventory, modes: PruneModes, fates: Fates): string[] {
  const projectVolumes = inventory.volumes
    .filter(({ name, labels }) => labels?.[PROJECT_LABEL] && fates.volumes.get(name) !== STAYS)
    .map(({ name }) => name);
  const swarmServices = inventory.containers
    .filter(({ imageId }) => fates.images.get(imageId) ?? STAYS)
    .flatMap(({ labels }) => labels?.[SWARM_SERVICE_LABEL] ?? []);
  const takesTags = modes.images && modes.images.mode !== "dangling";
  const spareTags = inventory.images
    .filter((one) => takesTags && fates.images.get(one.id) === STAYS && tagsOf(one).length > 1)
    .map((image) => tagsOf(image).join(" = "));
  const ownImages = inventory.images
    .filter(({ id, repoDigests }) => fates.images.get(id) && !repoDigests.length)
    .flatMap(tagsOf);
  const withData = inventory.containers.filter((one) =>
    fates.containers.get(one.id) && !one.labels?.[SWARM_SERVICE_LABEL] &&
    anonymousMounts(one).length
  );
  const missed: [string, string[]][] = [
    ["Data of Compose projects would go", projectVolumes],
    ["These have anonymous volumes, which a new container would not get", withData.map(nameOf)],
    ["These were built or loaded here, so no pull may bring them back", ownImages],
    ["A rollback would have to pull its image again for", swarmServices],
    ["Images in use stay, but may lose all but one tag", spareTags],
  ];
  return [
    ...missed.filter(([, names]) => names.length)
      .map(([what, names]) => `${what}: ${named(names, NAMES_IN_A_WARNING)}.`),
    ...strandedOn(
      inventory.networks.filter(({ id }) => fates.networks.get(id)).map(({ name }) => name),
      inventory.containers.filter(({ id }) => fates.containers.get(id) === STAYS),
    ),
  ];
}
