/** The saved files have changed since the containers were made. A restart applies nothing. @module */

import { valueAt } from "../../../base/json.ts";
import { inspectedDifferences, listedDifferences } from "../../deploy/differences.ts";
import { HASH_LABEL, serviceHash } from "../../deploy/hashes.ts";
import { atMost, named } from "../../wording.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { onProject } from "../fixes.ts";
import { hasCrashed, isFailing, isUp, type Observation, type Subject } from "../subject.ts";
import { mentions } from "../failures.ts";

const ONE_DEPLOY_SECONDS = 120;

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
    if (!differences.length) return overridden(subject, facts);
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
export function isCurrent({ saved, listed }: Observation): boolean {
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
  const differences = [
    ...inspected ? inspectedDifferences(saved, inspected, facts.images?.get(listed.imageId)) : [],
    ...listedDifferences(facts.saved!.model, saved, listed),
    ...inspected && limit > 0 && limit !== memory ? ["memory limit changed"] : [],
    ...pulled,
  ];
  if (differences.length || !hasTellingHash(subject, facts)) return differences;
  return ["a setting that Arcane does not show for a container has changed"];
}

/** Another Compose hashes otherwise. A sibling of the same deploy shows that this one does not. */
function hasTellingHash({ saved, listed }: Subject, { subjects }: Facts): boolean {
  const { build, network_mode, volumes_from, ipc, pid } = saved!.definition;
  return ![build, network_mode, volumes_from, ipc, pid].some(Boolean) &&
    Boolean(listed!.labels?.[HASH_LABEL]) &&
    subjects.some((one) =>
      isCurrent(one) && Math.abs(one.listed!.created - listed!.created) < ONE_DEPLOY_SECONDS
    );
}

/** The image tells a variable that was removed from one that it brings along. */
export function needsItsImage(subject: Subject): boolean {
  return subject.saved?.isResolved === true && subject.inspected !== undefined &&
    !isCurrent(subject) &&
    (isUp(subject) || hasCrashed(subject));
}

/** An edit of `.env` does nothing to a value that the Compose file spells out. */
function overridden(subject: Subject, facts: Facts): Lead[] {
  const { variables, usedVariables, services } = facts.saved!.model;
  const envContent = facts.saved!.project.envContent ?? "";
  if (!isUp(subject) && !hasCrashed(subject) || services.some(({ envFiles }) => envFiles.length)) {
    return [];
  }
  const names = [...variables].flatMap(([name, value]) => {
    const given = subject.saved!.environment[name];
    const isUsed = usedVariables.has(name) ||
      mentions(envContent.replaceAll("${", "$"), `$${name}`);
    return value && given && given !== value && !isUsed ? [name] : [];
  });
  if (!names.length) return [];
  const evidence =
    `.env sets ${
      named(names, 5)
    } to no effect: the Compose file gives this service another value, ` +
    `and never reads \${${names[0]}}. project.up does not change that.`;
  return [{ service: subject.name, evidence, certainty: "possible" }];
}
