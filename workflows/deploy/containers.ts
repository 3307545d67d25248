/** Which containers are a project's, and what each holds that its Compose file does not. @module */

import type { LoadedProject } from "../compose/load.ts";
import type { ComposeModel } from "../compose/model.ts";
import { anonymousMounts, PROJECT_LABEL, SERVICE_LABEL } from "../container/status.ts";
import type { ListedContainer, Mount } from "../replies/container.ts";

const ONE_OFF_LABEL = "com.docker.compose.oneoff";
const NUMBER_LABEL = "com.docker.compose.container-number";

export interface Member {
  service: string;
  container: ListedContainer;
  /** It is from `docker compose run`. */
  isOneOff: boolean;
}

/** Compose goes by the project's label alone. Lowest number first, as it keeps those. */
export function membersOf({ model, project }: LoadedProject, all: ListedContainer[]): Member[] {
  const listed = new Map(project.runtimeServices.map((one) => [one.containerId, one.name]));
  return all.flatMap((container) => {
    const { id, labels = {} } = container;
    const isOurs = labels[PROJECT_LABEL] ? labels[PROJECT_LABEL] === model.name : listed.has(id);
    const service = labels[SERVICE_LABEL] ?? listed.get(id) ?? "";
    return isOurs ? [{ service, container, isOneOff: labels[ONE_OFF_LABEL] === "True" }] : [];
  }).sort((a, b) => numberOf(a) - numberOf(b));
}

function numberOf({ container }: Member): number {
  return Number(container.labels?.[NUMBER_LABEL] ?? 1);
}

/** Its volumes that no name in the files leads back to. */
export function unnamedMounts(container: ListedContainer, model: ComposeModel): Mount[] {
  const declared = Object.values(model.volumes).map(({ name }) => name);
  return anonymousMounts(container).filter(({ name }) => !declared.includes(name!));
}

export function networksOf({ networkSettings }: ListedContainer): string[] {
  return Object.keys(networkSettings?.networks ?? {});
}

/** The containers that use this one's network stack. They lose it when it stops. */
export function ridersOf(
  { id, names }: ListedContainer,
  all: ListedContainer[],
): ListedContainer[] {
  const modes = [id, ...names].map((name) => `container:${name}`);
  return all.filter(({ hostConfig }) => modes.includes(hostConfig?.networkMode ?? ""));
}
