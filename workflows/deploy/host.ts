/** What a forecast needs to know of the host, read once. @module */

import { Failure } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { CONTAINER, CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { type Image, IMAGES } from "../replies/image.ts";
import { type Network, NETWORKS } from "../replies/network.ts";
import { type Volume, VOLUMES } from "../replies/volume.ts";
import { membersOf, unnamedMounts } from "./containers.ts";
import { usedNetworks, usedVolumes } from "./resources.ts";

const FRESH_LIST_SINCE = "2.8.0";
/** In a project with more containers, only those with an anonymous volume are inspected. */
const INSPECTED = 8;

/** A part is absent if it could not be read, or the project has no use for it. */
export interface Host {
  containers?: ListedContainer[];
  images?: Image[];
  networks?: Network[];
  volumes?: Volume[];
}

export async function readHost(call: WorkflowCall, loaded?: LoadedProject): Promise<Host> {
  const model = loaded?.model;
  const [containers, images, networks, volumes] = await Promise.all([
    readContainers(call, loaded),
    model && tryRead(call, IMAGES),
    model && usedNetworks(model).length ? tryRead(call, NETWORKS) : undefined,
    model && usedVolumes(model).length ? tryRead(call, VOLUMES) : undefined,
  ]);
  return { containers, images, networks, volumes };
}

/**
 * Early versions of Arcane keep their list until a container starts or stops, so it can miss a
 * network that was connected or disconnected by hand. An inspection shows that.
 */
export async function readContainers(
  call: WorkflowCall,
  loaded?: LoadedProject,
): Promise<ListedContainer[] | undefined> {
  const [all, version] = await Promise.all([tryRead(call, CONTAINERS), call.version()]);
  if (!all || !loaded || (version && compareVersions(version, FRESH_LIST_SINCE) >= 0)) return all;
  const ours = membersOf(loaded, all).map(({ container }) => container);
  const doubted = ours.filter((one) =>
    ours.length <= INSPECTED || unnamedMounts(one, loaded.model).length
  );
  return await Promise.all(all.map(async (listed) => {
    if (!doubted.includes(listed) || !listed.networkSettings) return listed;
    const now = await outcomeOf(call, read(call, CONTAINER, { containerId: listed.id }));
    return now instanceof Failure || !now.networkSettings
      ? listed
      : { ...listed, networkSettings: now.networkSettings };
  }));
}
