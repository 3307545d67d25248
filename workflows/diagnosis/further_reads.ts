/** The facts that are read only when the containers and their logs leave a rule with a question. @module */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { IMAGE, IMAGES } from "../replies/image.ts";
import { NETWORKS } from "../replies/network.ts";
import { PROJECT_RUNTIME } from "../replies/project.ts";
import { count, source, text } from "../replies/source.ts";
import { needsDiskUse } from "./causes/disk_full.ts";
import { needsImageTags } from "./causes/image_missing.ts";
import { mayHaveLostNetwork, needsNetworks } from "./causes/network_missing.ts";
import { needsItsImage } from "./causes/not_applied.ts";
import { needsMemoryUse } from "./causes/out_of_memory.ts";
import { mayBeForeign } from "./causes/wrong_platform.ts";
import { unheardPorts } from "./causes/wrong_port.ts";
import type { Facts } from "./facts.ts";
import { readPaths } from "./paths.ts";
import { containerOf, type Subject } from "./subject.ts";

const HOST = source("system.info", z.looseObject({ Architecture: text }));
const STATS = source("container.stats", z.looseObject({ memoryBytes: count }));
const HOST_STATS = source("system.stats", z.looseObject({ disk: text, diskPercent: count }));
const MOST_IMAGES = 2;

export async function readFurther(call: WorkflowCall, facts: Facts): Promise<Partial<Facts>> {
  const { saved, subjects } = facts;
  const wantsNetworks = subjects.some((one) =>
    needsNetworks(one, facts) || mayHaveLostNetwork(one)
  );
  const wantsTags = needsImageTags(facts) ||
    subjects.some(({ saved, listed }) => saved && listed?.image.startsWith("sha256:"));
  const foreign = subjects.filter(mayBeForeign);
  const hungry = subjects.find(needsMemoryUse);
  const mayBeUnloadable = saved?.model.unset.some(({ isRequired }) => isRequired) &&
    !saved.model.services.some(({ isResolved }) => isResolved);

  const [networks, listed, host, runtime, stats, load, paths, images] = await Promise.all([
    wantsNetworks ? tryRead(call, NETWORKS) : undefined,
    wantsTags ? tryRead(call, IMAGES) : undefined,
    foreign.length ? tryRead(call, HOST) : undefined,
    mayBeUnloadable ? tryRead(call, PROJECT_RUNTIME, { projectId: saved!.project.id }) : undefined,
    hungry && tryRead(call, STATS, { containerId: containerOf(hungry)!.id }),
    subjects.some(needsDiskUse) ? tryRead(call, HOST_STATS) : undefined,
    readPaths(call, facts),
    readImages(call, [
      ...foreign,
      ...subjects.filter((one) => unheardPorts(one).length || needsItsImage(one)),
    ]),
  ]);
  return {
    networks,
    imageTags: listed?.flatMap(({ repoTags }) => repoTags),
    architecture: host?.Architecture,
    isUnloadable: runtime?.runtimeServices.every(({ serviceConfig }) => !serviceConfig),
    memoryUse: hungry && stats && { service: hungry.name, bytes: stats.memoryBytes },
    diskUse: load && { inWords: load.disk, percent: load.diskPercent },
    paths,
    images,
  };
}

async function readImages(call: WorkflowCall, subjects: Subject[]): Promise<Facts["images"]> {
  const ids = [...new Set(subjects.map((one) => containerOf(one)!.imageId))].slice(0, MOST_IMAGES);
  const images = await Promise.all(
    ids.map((imageId) => outcomeOf(call, read(call, IMAGE, { imageId }))),
  );
  return new Map(images.flatMap((image) => image instanceof Failure ? [] : [[image.id, image]]));
}
