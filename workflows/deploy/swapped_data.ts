/**
 * The data that a deploy would leave where it is, and start a service on an empty place instead.
 * Nothing is deleted, but a database that starts empty takes new writes, and the old data is then
 * a prune away from being gone.
 *
 * @module
 */

import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { tryRead } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { activeServices, type ComposeModel, volumeNameOf } from "../compose/model.ts";
import { nameOf, PROJECT_LABEL, volumesOf } from "../container/status.ts";
import { blanksOf } from "../diagnosis/blanks.ts";
import { FOLDER_LABEL } from "../project/names.ts";
import type { Mount } from "../replies/container.ts";
import { IMAGE } from "../replies/image.ts";
import { isInternal } from "../storage/kinds.ts";
import { named } from "../wording.ts";
import type { ServiceChange } from "./changes.ts";
import { unnamedMounts } from "./containers.ts";
import { asReference } from "./differences.ts";
import type { Host } from "./host.ts";
import { allOf, type Risks, unmountedData } from "./losses.ts";
import { usedVolumes } from "./resources.ts";
import { contentsOf } from "./volume_contents.ts";

export async function swappedData(
  call: WorkflowCall,
  loaded: LoadedProject,
  changes: ServiceChange[],
  host: Host,
): Promise<Risks> {
  const recreated = changes.filter(({ change }) => change === "recreate");
  const isDown = changes.length > 0 && changes.every(({ containers }) => !containers.length);
  return allOf(
    await Promise.all([
      ...formerVolumes(loaded, host).map((name) =>
        unlessEmpty(
          call,
          name,
          "The project's name has changed, so the deploy starts a second stack with empty volumes.",
        )
      ),
      ...recreated.flatMap((change) =>
        droppedMounts(loaded.model, change).map((mount) =>
          riskOf(call, loaded, change, mount, host)
        )
      ),
      ...changes.filter(({ change }) => change === "orphan").flatMap((orphan) =>
        heirsOf(orphan, changes).map((heir) => risksOfRenaming(call, loaded, orphan, heir, host))
      ),
      ...(isDown ? unusedBesideNew(loaded.model, host) : []).map((name) =>
        unlessEmpty(
          call,
          name,
          "The file no longer mounts it, and the deploy makes a new, empty volume.",
        )
      ),
    ]),
  );
}

function sourcesOf(model: ComposeModel): (string | undefined)[] {
  return activeServices(model)
    .flatMap(({ mounts }) => mounts.map((mount) => volumeNameOf(model, mount) ?? mount.source));
}

/** The named volumes and writable folders that the service has now, and that none will have. */
function droppedMounts(model: ComposeModel, { wanted, containers }: ServiceChange): Mount[] {
  if (wanted?.definition.volumes_from || wanted?.definition.use_api_socket) return [];
  const [anonymous, sources] = [unnamedMounts(containers[0], model), sourcesOf(model)];
  return containers[0].mounts.filter((mount) =>
    mount.rw && ["volume", "bind"].includes(mount.type) && !anonymous.includes(mount) &&
    !sources.includes(mount.name || mount.source)
  );
}

async function riskOf(
  call: WorkflowCall,
  loaded: LoadedProject,
  { service, wanted }: ServiceChange,
  { name, source, destination }: Mount,
  { volumes }: Host,
): Promise<Partial<Risks>> {
  const { model } = loaded;
  const successor = wanted!.mounts.find(({ target }) => target === destination);
  const blanks = blanksOf(loaded).filter((blank) =>
    blank.service === service &&
    model.unset.some(({ name, path }) => name === blank.name && path[2] === "volumes")
  );
  if (successor?.type === "bind" && blanks.length) {
    const variables = named(blanks.map((blank) => blank.name));
    const why = `${variables} is not set, so ${service} would have ${successor.source} at ` +
      `${destination} in place of it.`;
    return { losses: [{ name: name || source!, why, keep: "To keep it, set the variable." }] };
  }
  const next = successor && volumeNameOf(model, successor);
  const isNew = successor?.type === "volume" &&
    (!next || volumes?.every((one) => one.name !== next));
  if (name && isNew) {
    return await unlessEmpty(
      call,
      name,
      `It holds the data of ${service} at ${destination}, and the file now puts a new, empty volume there.`,
    );
  }
  return {
    warnings: [
      `${service} no longer mounts ${name || source} at ${destination}. Its data stays there.`,
    ],
  };
}

/** A new service with an orphan's image may be that service under another name. */
function heirsOf(
  { containers: [{ image }] }: ServiceChange,
  all: ServiceChange[],
): ServiceChange[] {
  const repository = (reference: string): string =>
    asReference(reference).replace(/(:[^:/]*)?(@.*)?$/, "");
  return all.filter(({ change, wanted }) =>
    change === "create" && wanted?.image &&
    (image.startsWith("sha256:") || repository(wanted.image) === repository(image))
  );
}

async function risksOfRenaming(
  call: WorkflowCall,
  loaded: LoadedProject,
  orphan: ServiceChange,
  heir: ServiceChange,
  host: Host,
): Promise<Risks> {
  const { model } = loaded;
  const [container] = orphan.containers;
  const { mounts } = heir.wanted!;
  const anonymous = unnamedMounts(container, model);
  const image = anonymous.length
    ? await tryRead(call, IMAGE, { imageId: container.imageId })
    : undefined;
  const places = [
    ...mounts.map(({ target }) => target),
    ...Object.keys(image?.config?.volumes ?? {}),
  ];
  const isInherited = ({ destination }: Mount): boolean => places.includes(destination);
  const fate = `is succeeded by ${heir.service}`;
  const sharesData = container.state === "running" && !orphan.atRisk.length &&
    container.mounts.some(({ name, source, destination, rw }) =>
      rw && !source?.endsWith(".sock") &&
      mounts.some((mount) =>
        !mount.readOnly && mount.target === destination &&
        (volumeNameOf(model, mount) ?? mount.source) === (name || source)
      )
    );
  return allOf(
    await Promise.all([
      anonymous.some(isInherited)
        ? unmountedData(call, model, { service: orphan.service, container }, fate)
        : {},
      ...droppedMounts(model, orphan).filter(isInherited).map((mount) =>
        riskOf(call, loaded, heir, mount, host)
      ),
      {
        losses: sharesData
          ? [{
            name: nameOf(container),
            why:
              `It would go on running beside ${heir.service}, on the same data. Two databases ruin it that way.`,
            keep: "To keep it safe, deploy with removeOrphans, or stop that container first.",
          }]
          : [],
      },
    ]),
  );
}

async function unlessEmpty(call: WorkflowCall, name: string, why: string): Promise<Partial<Risks>> {
  const contents = await contentsOf(call, name);
  if (contents === "empty") return {};
  if (contents === "denied") return { warnings: [`Volume ${name} is no longer mounted. ${why}`] };
  const keep = `To keep it, define the top-level volume as "{external: true, name: ${name}}".`;
  return { losses: [{ name, why, keep }] };
}

/** The volumes of containers that this folder started under another name, and that it drops. */
function formerVolumes({ model, project }: LoadedProject, { containers = [] }: Host): string[] {
  const underName = Map.groupBy(
    containers.filter(({ labels }) => project.path && labels?.[FOLDER_LABEL] === project.path),
    ({ labels }) => labels![PROJECT_LABEL] === model.name,
  );
  // Once it runs under the new name too, the choice has been made.
  if (underName.has(true)) return [];
  const sources = sourcesOf(model);
  return (underName.get(false) ?? []).flatMap(volumesOf).filter((name) => !sources.includes(name));
}

/** With no container left, nothing says which old volume a new one stands in for. */
function unusedBesideNew(model: ComposeModel, { volumes, containers = [] }: Host): string[] {
  const makesOne = usedVolumes(model).some(([, { name, external }]) =>
    !external && volumes?.every((one) => one.name !== name)
  );
  if (!makesOne || !volumes) return [];
  const used = [
    ...model.services.flatMap(({ mounts }) => mounts.map((mount) => volumeNameOf(model, mount))),
    ...containers.filter((one) => !isInternal(one)).flatMap(volumesOf),
  ];
  return volumes.flatMap(({ name, labels }) =>
    labels?.[PROJECT_LABEL] === model.name && !used.includes(name) ? name : []
  );
}
