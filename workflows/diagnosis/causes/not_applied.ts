/** The saved files have changed since the containers were made. A restart applies nothing. @module */

import { valueAt } from "../../../base/json.ts";
import { inspectedDifferences, listedDifferences } from "../../deploy/differences.ts";
import { HASH_LABEL, serviceHash } from "../../deploy/hashes.ts";
import { atMost } from "../../wording.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { onProject } from "../fixes.ts";
import { hasCrashed, isFailing, isUp, type Subject } from "../subject.ts";

export function notApplied(facts: Facts): Lead[] {
  if (!facts.saved) return [];
  return facts.subjects.flatMap((subject): Lead[] => {
    const { name: service, saved, condition } = subject;
    const found = (evidence: string, params?: Record<string, unknown>): Lead[] => [{
      service,
      evidence,
      // The same deploy would fail the same way.
      fix: facts.failure && !hasDeployed(facts)
        ? undefined
        : onProject(facts, "project.up", params),
      certainty: "noted",
    }];
    if (!saved) {
      const { services, error, unread } = facts.saved!.model;
      const isOrphan = isUp(subject) && !error && !unread.length &&
        !services.some(({ name }) => name === service);
      return isOrphan
        ? found(
          "It is no longer in the Compose file, and still runs. project.up with removeOrphans removes it.",
          { removeOrphans: true },
        )
        : [];
    }
    if (condition === "absent") {
      const isLeftOut = saved.replicas > 0 && !facts.failure && facts.subjects.some(isUp);
      return isLeftOut
        ? found("It is in the Compose file and has no container. project.up creates it.")
        : [];
    }
    const differences = isUp(subject) || hasCrashed(subject) ? differencesOf(subject, facts) : [];
    if (!differences.length) return [];
    const remedy = isFailing(subject)
      ? "project.up applies that."
      : "A restart does not apply that; project.up does.";
    return found(
      `Its container is older than the saved files: ${
        atMost(5, differences).join("; ")
      }. ${remedy}`,
    );
  });
}

/** Compose also fails a deploy that it has carried out, when a service then ends or is unhealthy. */
function hasDeployed({ failure = "" }: Facts): boolean {
  return /container \S+ (?:exited|is unhealthy)|didn't complete successfully/.test(failure);
}

/** Whether the container carries the hash of the saved definition. Other hashes prove nothing. */
export function isCurrent({ saved, listed }: Subject): boolean {
  const hash = listed?.labels?.[HASH_LABEL];
  return saved?.isResolved === true && hash === serviceHash(saved.definition);
}

function differencesOf(subject: Subject, facts: Facts): string[] {
  const { saved, listed, inspected } = subject;
  if (!saved?.isResolved || !listed) return [];
  // Once its tag has moved on, a list gives the image's ID.
  const isReplaced = listed.image.startsWith("sha256:") && inspected?.image === saved.image &&
    !saved.image?.startsWith("sha256:") && facts.imageTags?.includes(saved.image ?? "");
  const pulled = isReplaced ? [`a newer ${saved.image} is on the host`] : [];
  if (isCurrent(subject)) return pulled;
  const { memory = 0 } = inspected?.hostConfig ?? {};
  const limit = Number(
    saved.definition.mem_limit ?? valueAt(saved.definition, "deploy.resources.limits.memory") ??
      memory,
  );
  return [
    ...inspected ? inspectedDifferences(saved, inspected, facts.images?.get(listed.imageId)) : [],
    ...listedDifferences(facts.saved!.model, saved, listed),
    ...inspected && limit > 0 && limit !== memory ? ["memory limit changed"] : [],
    ...pulled,
  ];
}
