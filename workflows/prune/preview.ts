import type { Step } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read, tryRead } from "../calls.ts";
import { PROJECT_LABEL, SWARM_SERVICE_LABEL } from "../container/status.ts";
import {
  describe,
  type Inventory,
  type Item,
  itemsOf,
  LISTED_KINDS,
  namesByKind,
  tagsOf,
  takeInventory,
  totalSize,
  volumeSizes,
} from "./inventory.ts";
import { checkedModes, PRUNE_KINDS, type PruneModes } from "./modes.ts";
import {
  type Engine,
  type Fates,
  forecastPrune,
  GOES,
  isInternal,
  MAY_GO,
  STAYS,
} from "./forecast.ts";
import { atMost, unlessEmpty } from "../wording.ts";
import { ENGINE } from "../replies/environment.ts";
import { SWARM_SERVICES } from "../replies/swarm.ts";
import { type Volume, VOLUMES } from "../replies/volume.ts";

const DEFAULT_BACKUPS_VOLUME = "arcane-backups";
const NAMES_IN_A_WARNING = 10;

export async function previewPrune(call: WorkflowCall): Promise<Output> {
  const asked = checkedModes(call.args);
  const isFull = PRUNE_KINDS.every((kind) => call.args[kind] === undefined);
  const inventory = await takeInventory(call, LISTED_KINDS, read) as Inventory;
  const engine = await readEngine(call, inventory);
  const modes = isFull ? fullCleanUp(engine) : asked;
  const plan = forecastPrune(inventory, modes, engine);

  const items = itemsOf(inventory, modes.volumes ? await volumeSizes(call) : new Map());
  const fated = (fate: number): Item[] =>
    items.filter(({ kind, id }) => plan[kind].get(id) === fate);
  const warnings = [
    ...await backupsWarnings(call, inventory.volumes, plan),
    ...engineWarnings(modes, engine),
    ...lossWarnings(inventory, modes, plan),
  ];
  const data = {
    previewed: isFull ? `a full clean-up, as no modes were given (${spell(modes)})` : undefined,
    wouldRemove: fated(GOES).length ? namesByKind(fated(GOES)) : "nothing",
    mayRemove: unlessEmpty(
      fated(MAY_GO).map((item) => `${item.kind.slice(0, -1)} ${describe(item)}`),
    ),
    frees: totalSize(fated(GOES)),
    notListed: modes.buildCache && "the build cache, which Arcane can't list",
  };
  const params = { ...modes, environmentId: call.args.environmentId };
  const next: Step[] = isFull ? [] : [{ action: "system.prune", params }];
  return { data, warnings, next };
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

function fullCleanUp({ sparesNamedVolumes }: Engine): PruneModes {
  return {
    containers: { mode: "stopped" },
    images: { mode: "all" },
    volumes: { mode: sparesNamedVolumes === false ? "anonymous" : "all" },
    networks: { mode: "unused" },
    buildCache: { mode: "all" },
  };
}

function spell(modes: PruneModes): string {
  return Object.entries(modes).map(([kind, { mode }]) => `${kind} ${mode}`).join(", ");
}

async function backupsWarnings(
  call: WorkflowCall,
  volumes: Volume[],
  plan: Fates,
): Promise<string[]> {
  const atRisk = volumes.filter((one) => plan.volumes.get(one.name) !== STAYS && !isInternal(one));
  if (!atRisk.length) return [];
  // The backups volume can be renamed. It is the one that Arcane hides though it has no label.
  const shown = new Set((await read(call, VOLUMES)).map((v) => v.name));
  return atRisk
    .filter(({ name }) => name === DEFAULT_BACKUPS_VOLUME || !shown.has(name))
    .map(({ name }) =>
      `Volume ${name} holds all of Arcane's volume backups, and they ` +
      `${
        plan.volumes.get(name) === GOES ? "would" : "may"
      } be lost. To keep them, prune no volumes.`
    );
}

function engineWarnings({ volumes }: PruneModes, { sparesNamedVolumes }: Engine): string[] {
  if (!volumes || sparesNamedVolumes !== false) return [];
  return volumes.mode === "all"
    ? [
      "This Docker is too old for volume mode all: that part would fail, after the rest is pruned.",
    ]
    : ["On this old Docker, volume mode anonymous takes named volumes too."];
}

/** Things that look unused, but that someone is likely to miss. */
function lossWarnings(inventory: Inventory, modes: PruneModes, plan: Fates): string[] {
  const projectVolumes = inventory.volumes
    .filter(({ name, labels }) => labels?.[PROJECT_LABEL] && plan.volumes.get(name) !== STAYS)
    .map(({ name }) => name);
  const swarmServices = inventory.containers
    .filter(({ imageId }) => plan.images.get(imageId) ?? STAYS)
    .flatMap(({ labels }) => labels?.[SWARM_SERVICE_LABEL] ?? []);
  const takesTags = modes.images && modes.images.mode !== "dangling";
  const spareTags = inventory.images
    .filter((image) => takesTags && plan.images.get(image.id) === STAYS && tagsOf(image).length > 1)
    .map((image) => tagsOf(image).join(" = "));
  const losses: [string, string[]][] = [
    ["Data of Compose projects would go", projectVolumes],
    ["A rollback would have to pull its image again for", [...new Set(swarmServices)]],
    ["Images in use stay, but may lose all but one tag", spareTags],
  ];
  return losses
    .filter(([, names]) => names.length)
    .map(([what, names]) => `${what}: ${atMost(NAMES_IN_A_WARNING, names).join(", ")}.`);
}
