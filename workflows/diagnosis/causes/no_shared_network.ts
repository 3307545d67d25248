/** A service names a container with which it shares no network. @module */

import { addressInWords } from "../addresses.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { certaintyOf, lenderOf, linksOf, logSays, networkOwner, sharedNetworks } from "../links.ts";
import { complainsOfConnection } from "../present.ts";
import { isFailing, isUp, type Subject } from "../subject.ts";

export function noSharedNetwork(facts: Facts): Lead[] {
  const named = linksOf(facts).flatMap((link): Lead[] => {
    const { from, to, address, resolves, sign } = link;
    if (!to || resolves || to === from || /^[\d.]+$/.test(address.host) && !sign) return [];
    // Docker's old `--link` gives names on the default bridge, and Arcane does not show it.
    const isOnBridge = [from, to].every(({ networks }) => networks.includes("bridge"));
    const mayResolve = isOnBridge && !isFailing(from) || /\./.test(address.host);
    const certainty = certaintyOf(link, facts, !mayResolve);
    if (!certainty || isOnBridge && sign?.kind === "refused") return [];
    const evidence = `${addressInWords(address)}, but ${apart(from, to, facts)}${
      logSays(facts, sign)
    }`;
    return [{ service: from.name, evidence, certainty }];
  });
  return [...named, ...facts.subjects.flatMap((subject) => cutOffFromDependency(subject, facts))];
}

function apart(from: Subject, to: Subject, facts: Facts): string {
  const lender = lenderOf(to, facts);
  if (lender) {
    return `${to.name} has no name on any network: it shares that of ${lender.name}, and is reached by that name.`;
  }
  const [own, theirs] = [networkOwner(from, facts), to].map(({ networks, networkMode }) =>
    networks.join(", ") || networkMode || "none"
  );
  return own === theirs
    ? `both are on the ${own} network, where Docker resolves no container names.`
    : `they share no network: ${from.name} is on ${own}, and ${to.name} is on ${theirs}.`;
}

/** The address may be in a file that we can't see. */
function cutOffFromDependency(from: Subject, facts: Facts): Lead[] {
  const isUnexplained = from.signs.every(({ host }) => !host) &&
    (from.signs.some(({ kind }) => kind === "unknownName") || complainsOfConnection(from.lines));
  if (!isUnexplained || from.networkMode?.match(/^(?:host|container:)/)) return [];
  const to = facts.subjects.find((one) =>
    from.saved?.dependsOn[one.name] && isUp(one) &&
    !sharedNetworks(from, networkOwner(one, facts)).length
  );
  if (!to || linksOf(facts).some((link) => link.from === from && link.to === to)) return [];
  const evidence = `Likely: it depends on ${to.name} and fails to connect, and ${
    apart(from, to, facts)
  }`;
  return [{ service: from.name, evidence, certainty: "suspected" }];
}
