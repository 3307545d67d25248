/** A service needs a network that the host does not have. @module */

import { distance } from "fastest-levenshtein";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { onProject } from "../fixes.ts";
import { containerOf, type Subject } from "../subject.ts";

const BUILT_IN_MODE = /^(?:host|none|bridge|default|private|pasta|slirp4netns)\b|:/;

/** Docker's names of the networks that a service needs and a deploy does not create. */
function externalNetworksOf({ saved }: Subject, facts: Pick<Facts, "saved">): string[] {
  if (!saved || saved.replicas === 0) return [];
  const { networks = {}, unset = [] } = facts.saved?.model ?? {};
  if (saved.networkMode) return BUILT_IN_MODE.test(saved.networkMode) ? [] : [saved.networkMode];
  // One of Arcane's global variables may give the name that we could not fill in.
  const isKnown = (key: string): boolean =>
    !unset.some(({ path }) => path[0] === "networks" && path[1] === key);
  return Object.keys(saved.networks)
    .flatMap((key) => networks[key]?.external && isKnown(key) ? [networks[key].name] : []);
}

/** A network that a running container is on exists. */
export function needsNetworks(subject: Subject, facts: Facts): boolean {
  const container = subject.present ?? subject.listed;
  const joined = container?.state === "running" ? container.networkSettings?.networks : undefined;
  return externalNetworksOf(subject, facts).some((name) => !joined?.[name]);
}

/** Docker removes no network that a running container is on. */
export function mayHaveLostNetwork({ condition, exitCode, inspected }: Subject): boolean {
  return inspected !== undefined &&
    (condition === "stopped" || [128, 137, 255].includes(exitCode ?? 0));
}

/** A container is tied to a network by its ID, so a new one of the same name is no help. */
export function lostNetworkOf(
  subject: Subject,
  { networks }: Facts,
): { name: string; isBack: boolean } | undefined {
  if (!mayHaveLostNetwork(subject) || !networks) return undefined;
  const endpoints = Object.entries(containerOf(subject)!.networkSettings?.networks ?? {});
  const [name] =
    endpoints.find(([, { networkId }]) =>
      networkId && !networks.some(({ id }) => id === networkId)
    ) ?? [];
  // Docker finds its own three by name.
  if (!name || ["bridge", "host", "none"].includes(name)) return undefined;
  return { name, isBack: networks.some((one) => one.name === name) };
}

export function networkMissing(facts: Facts): Lead[] {
  return [...neverMade(facts), ...facts.subjects.flatMap((subject) => removed(subject, facts))];
}

function removed(subject: Subject, facts: Facts): Lead[] {
  const lost = lostNetworkOf(subject, facts);
  if (!lost || lost.isBack || externalNetworksOf(subject, facts).includes(lost.name)) return [];
  return [{
    service: subject.name,
    evidence:
      `It is tied to network ${lost.name}, which is gone. It can't start until it is recreated.`,
    fix: onProject(facts, "project.up", { forceRecreate: true }),
    certainty: "proven",
  }];
}

function neverMade(facts: Facts): Lead[] {
  const { networks, subjects } = facts;
  if (!networks) return [];
  const needs = subjects.flatMap((subject) =>
    externalNetworksOf(subject, facts).map((name) => ({ name, service: subject.name }))
  ).filter(({ name }) => !networks.some((one) => one.name === name || one.id === name));
  return [...Map.groupBy(needs, ({ name }) => name)].map(([name, [{ service }]]) => {
    const alike = networks.find((one) =>
      one.name.endsWith(`_${name}`) || one.name === `${name}_default` ||
      name.length > 4 && distance(one.name.toLowerCase(), name.toLowerCase()) <= 1
    );
    return {
      service,
      evidence: `It needs the external network ${name}, which does not exist on this host. ` +
        (alike ? `There is one named ${alike.name}.` : "Create it, then deploy."),
      fix: alike ? undefined : { action: "network.create", params: { name } },
      certainty: "proven",
      blocksDeploy: true,
    };
  });
}
