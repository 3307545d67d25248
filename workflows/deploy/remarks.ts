/** What a deploy leaves undone, or does to others, in words. It reads nothing. @module */

import type { LoadedProject } from "../compose/load.ts";
import { activeServices, type ComposeModel, type Service } from "../compose/model.ts";
import { onDependants } from "../container/neighbours.ts";
import { nameOf } from "../container/status.ts";
import { blanksOf } from "../diagnosis/blanks.ts";
import type { ListedContainer } from "../replies/container.ts";
import type { Volume } from "../replies/volume.ts";
import { named } from "../wording.ts";
import type { ServiceChange } from "./changes.ts";
import type { Diverged } from "./resources.ts";

/** The services that stay as they are while one that they depend on is down for a moment. */
export function onDependentServices(
  model: ComposeModel,
  affected: string[],
  running: string[],
): string[] {
  const others = activeServices(model)
    .filter(({ name }) => running.includes(name) && !affected.includes(name));
  return affected.flatMap((name) => {
    const users = others.filter(({ dependsOn }) => Object.hasOwn(dependsOn, name));
    if (!users.length) return [];
    return `${name} is needed by ${
      named(users.map(({ name }) => name))
    }, which may have to reconnect.`;
  });
}

/** The containers of other projects, or of none, that rely on one of these. */
export function onOutsiders(
  stopped: ListedContainer[],
  ours: ListedContainer[],
  all: ListedContainer[],
  remedy: string,
): string[] {
  const outsiders = all.filter((container) => !ours.includes(container));
  return stopped.flatMap((target) => onDependants({ target, all: outsiders }, remedy));
}

export function leftOrphans(changes: ServiceChange[]): string[] {
  const left = changes.filter(({ change, atRisk }) => change === "orphan" && !atRisk.length);
  return left.map(({ service, containers }) =>
    `${service} is no longer in the file, but ${named(containers.map(nameOf))} is still there ` +
    `(${containers[0].state}). project.up with removeOrphans removes it.`
  );
}

/** A `$` inside a password reads as a variable, whose name is then a part of that password. */
export function blankVariables(loaded: LoadedProject): string[] {
  const { composeContent, overrideContent, others = [] } = loaded.files ?? {};
  const text = [composeContent, overrideContent, ...new Map(others).values()].join("\n");
  const isMeant = (name: string): boolean =>
    text.includes(`\${${name}`) ||
    new RegExp(`[\\s"'=]\\$${name}\\b`).test(text) && !/[a-z]/.test(name);
  const byName = Map.groupBy(blanksOf(loaded), ({ name }) => name);
  return [...byName].map(([name, uses]) => {
    const services = named(uses.map(({ service }) => service));
    if (uses[0].isCut) {
      return `In .env, a $ in the value of ${name} reads as a variable, so ${services} gets only a ` +
        "part of it. Put the value in single quotes.";
    }
    if (isMeant(name)) {
      return `${name} is set nowhere, so it is blank for ${services}. project.set_env sets it.`;
    }
    const place = named(uses.flatMap(({ keys }) => keys)) || "a value";
    return `A $ in ${place} of ${services} reads as a variable, so a part is lost. Write it as $$.`;
  });
}

export function behindProfiles({ services }: ComposeModel): string[] {
  const spelt = ({ name, profiles }: Service): string => `${name} (profile ${profiles.join(", ")})`;
  return services.filter(({ isActive }) => !isActive).map(spelt);
}

export function unreadFiles({ model, files }: LoadedProject): string[] {
  if (!files) return [];
  if (model.error) return [`Volumes and networks were not checked. ${model.error}`];
  const unread = model.unread.filter((path) => /\.ya?ml$/i.test(path));
  return unread.length
    ? [`The volumes and networks of ${named(unread)} were not checked: it could not be read.`]
    : [];
}

export function effectsOnOthers(
  model: ComposeModel,
  services: ServiceChange[],
  all: ListedContainer[],
): string[] {
  const recreated = services.filter(({ change }) => change === "recreate");
  const kept = services.filter(({ change, isRestarted }) => change === "keep" && !isRestarted);
  const [replaced, ours] = [recreated, services].map((some) =>
    some.flatMap((one) => one.containers)
  );
  return [
    ...onDependentServices(model, namesOf(recreated), namesOf(kept)),
    ...onOutsiders(replaced, ours, all, "recreated"),
  ];
}

function namesOf(changes: ServiceChange[]): string[] {
  return changes.map(({ service }) => service);
}

export function noteOf(services: ServiceChange[], emptied: Diverged<Volume>[]): string[] {
  const having = (test: (change: ServiceChange) => unknown): string[] =>
    namesOf(services.filter(test));
  const lines: [string, string[]][] = [
    ["Deletes all data in", emptied.map(({ existing }) => existing.name)],
    ["Recreates", having(({ change }) => change === "recreate")],
    [
      "Recreates, if there is a new image,",
      having(({ change, wanted, atRisk, containers }) =>
        wanted && change !== "recreate" && atRisk.includes(containers[0])
      ),
    ],
    [
      "Removes the containers of",
      having(({ change, atRisk }) => change === "orphan" && atRisk.length),
    ],
    ["Creates", having(({ change }) => change === "create")],
  ];
  return lines.flatMap(([verb, names]) => names.length ? `${verb} ${named(names)}.` : []);
}
