/** A container is still tied to a network that has been replaced under it. @module */

import { shortId } from "../../wording.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { onProject } from "../fixes.ts";
import { isVacant, lenderOf, linksOf, logSays } from "../links.ts";
import { containerOf, isUp, type Subject } from "../subject.ts";
import { LOG } from "../addresses.ts";
import { lostNetworkOf } from "./network_missing.ts";

type Fault = Pick<Lead, "evidence" | "fix">;

export function staleNetwork(facts: Facts): Lead[] {
  return facts.subjects.flatMap((subject) => {
    const fault = containerOf(subject) &&
      (lostLender(subject, facts) ?? replacedNetwork(subject, facts) ?? oldAddress(subject, facts));
    return fault ? [{ service: subject.name, ...fault, certainty: "proven" }] : [];
  });
}

function lostLender(subject: Subject, facts: Facts): Fault | undefined {
  const [, id] = /^container:(.+)/.exec(subject.networkMode ?? "") ?? [];
  if (!id || !facts.others) return undefined;
  const lender = lenderOf(subject, facts);
  if (!lender) {
    const name = subject.saved?.networkMode?.split(":")[1];
    const isBack = [...facts.subjects, ...facts.others].some((one) =>
      one.name === name && isUp(one)
    );
    return {
      evidence:
        `It shares the network of container ${
          name ? `${name} (${shortId(id)})` : shortId(id)
        }, which ` +
        `${isBack ? "has been replaced" : "is gone"}. It has no network until it is recreated.`,
      fix: isBack ? onProject(facts, "project.up", { forceRecreate: true }) : undefined,
    };
  }
  const [own, lenders] = [subject, lender].map((one) =>
    Date.parse(one.inspected?.state.startedAt ?? "")
  );
  if (!isUp(subject) || !isUp(lender) || !(lenders > own)) return undefined;
  return {
    evidence:
      `It shares the network of ${lender.name}, which has restarted since. That network no ` +
      "longer exists, so it must be restarted too.",
    fix: { action: "container.restart", params: { containerId: containerOf(subject)!.id } },
  };
}

function replacedNetwork(subject: Subject, facts: Facts): Fault | undefined {
  const lost = lostNetworkOf(subject, facts);
  if (!lost?.isBack) return undefined;
  return {
    evidence:
      `It is tied to network ${lost.name}, which has been replaced. It can't start until it is recreated.`,
    fix: onProject(facts, "project.up", { forceRecreate: true }),
  };
}

/** nginx resolves a name once, as it starts, and a recreated container has another address. */
function oldAddress(subject: Subject, facts: Facts): Fault | undefined {
  const link = linksOf(facts).find((one) =>
    one.from === subject && one.address.source === LOG && isVacant(one, facts)
  );
  const isAllUp = facts.subjects.every((one) =>
    isUp(one) || one.exitCode === 0 && !one.saved?.restart
  );
  if (!link || !isUp(subject) || !isAllUp) return undefined;
  return {
    evidence:
      `Likely: it still uses ${link.address.host}, the address of a container that has been replaced. ` +
      `No container has it now.${logSays(facts, link.sign)}`,
    fix: { action: "container.restart", params: { containerId: containerOf(subject)!.id } },
  };
}
