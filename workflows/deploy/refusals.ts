/** The deploys that can only fail, or would hit another project. Each is refused before it starts. @module */

import { posix } from "node:path";
import { Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { activeServices, type ComposeModel } from "../compose/model.ts";
import { isAlive, nameOf, volumesOf } from "../container/status.ts";
import { FOLDER_LABEL, nameTaken } from "../project/names.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Network } from "../replies/network.ts";
import { PROJECTS } from "../replies/project.ts";
import { named, shortId } from "../wording.ts";
import type { ServiceChange } from "./changes.ts";
import { type Member, networksOf } from "./containers.ts";
import { behindProfiles } from "./remarks.ts";
import { type Diverged, usedNetworks } from "./resources.ts";

/**
 * Refuses to act on containers that another of Arcane's projects made under the same name. Gives
 * those that came from some other folder.
 */
export async function refuseOthersContainers(
  call: WorkflowCall,
  { project }: LoadedProject,
  members: Member[],
): Promise<Member[]> {
  const folderOf = ({ container }: Member): string | undefined => container.labels?.[FOLDER_LABEL];
  const strangers = members.filter((one) =>
    project.path && folderOf(one) && folderOf(one) !== project.path
  );
  if (!strangers.length) return [];
  const projects = await tryRead(call, PROJECTS, { archived: "all" });
  const twin = projects?.find(({ id, path }) =>
    id !== project.id && strangers.some((one) => folderOf(one) === path)
  );
  if (twin) throw nameTaken(call, twin);
  // Arcane and the host's own Compose may see one folder under two paths.
  return strangers.filter((one) =>
    posix.basename(folderOf(one)!) !== posix.basename(project.path!)
  );
}

export function refuseNothingToStart(model: ComposeModel): void {
  const inactive = behindProfiles(model);
  if (!inactive.length || activeServices(model).length) return;
  throw new Refusal(
    "nothing_to_start",
    `Every service is behind a profile, and Arcane turns none on: ${named(inactive)}. ` +
      "Remove `profiles` from those that should run, with project.edit_compose.",
  );
}

export function refuseUnknownServices({ services }: ComposeModel, chosen: string[]): void {
  const names = services.filter(({ isActive }) => isActive).map(({ name }) => name);
  const unknown = chosen.filter((name) => !names.includes(name));
  if (!unknown.length || !names.length) return;
  throw new Refusal(
    "not_found",
    `The project has no active service named ${named(unknown)}. It has ${named(names)}.`,
  );
}

export function refuseDoubledNetworks(
  { args: { environmentId } }: WorkflowCall,
  model: ComposeModel,
  networks: Network[],
  containers: ListedContainer[],
): void {
  for (const [, { name }] of usedNetworks(model)) {
    const twins = networks.filter((network) => network.name === name);
    if (twins.length < 2) continue;
    const spare = spareOf(twins, containers);
    const remedy = spare.length
      ? `Delete the unused ${named(spare.map(({ id }) => shortId(id)))} by ID with network.delete.`
      : "Stop the containers on one of them, and delete it by ID with network.delete.";
    throw new Refusal(
      "would_fail",
      `There are ${twins.length} networks named ${name}, as two deploys at once can leave, and ` +
        `Compose can't choose between them. ${remedy} Then deploy again.`,
      {
        next: spare.map(({ id }) => ({
          action: "network.delete",
          params: { networkId: id, environmentId },
        })),
      },
    );
  }
}

/** Of several networks of one name, those that can go: no container is on them, and one stays. */
export function spareOf(twins: Network[], containers: ListedContainer[]): Network[] {
  const joined = containers.flatMap(({ networkSettings }) =>
    Object.values(networkSettings?.networks ?? {}).map(({ networkId }) => networkId)
  );
  const unused = twins.filter(({ id }) => !joined.includes(id))
    .sort((a, b) => a.id.localeCompare(b.id));
  return unused.slice(unused.length === twins.length ? 1 : 0);
}

/** Compose takes its own services down first, and only then finds that it can't remove the thing. */
export function refuseHeld(
  kind: "volume" | "network",
  name: string,
  others: ListedContainer[],
): void {
  const holders = others.filter((container) =>
    kind === "volume"
      ? volumesOf(container).includes(name)
      : isAlive(container) && networksOf(container).includes(name)
  );
  if (!holders.length) return;
  throw new Refusal(
    "would_fail",
    `The definition of ${kind} ${name} has changed, so the deploy would stop its services to make ` +
      `it again, and then fail because ${named(holders.map(nameOf))} still uses it. Put the ` +
      "definition back as it was, or remove those containers first.",
  );
}

export function needsPlainDeploy({ existing }: Diverged<Network>): Refusal {
  return new Refusal(
    "would_fail",
    `The definition of network ${existing.name} has changed. This call would put the other services ` +
      "on the new one without their names, so they could not reach each other. Run project.up first.",
  );
}

/** Compose removes the old container first, and only then finds that the name is another's. */
export function refuseTakenContainerNames(changes: ServiceChange[], all: ListedContainer[]): void {
  const leaving = changes.flatMap(({ change, atRisk }) =>
    ["recreate", "orphan"].includes(change) ? atRisk : []
  );
  for (const { service, change, wanted, containers } of changes) {
    const name = ["create", "recreate"].includes(change) && wanted?.containerName;
    const holder = name && all.find(({ names }) => names.includes(name));
    if (!holder || [...containers, ...leaving].includes(holder)) continue;
    const isOrphan = changes.some((one) =>
      one.change === "orphan" && one.containers.includes(holder)
    );
    throw new Refusal(
      "would_fail",
      `The deploy would fail, so it was not begun: ${service} needs the container name ${name}, ` +
        (isOrphan
          ? "which a service that is no longer in the file still has. Deploy with removeOrphans."
          : "which another container has. Choose another name, or delete that container."),
    );
  }
}
