/** A write failed for lack of space. @module */

import type { Facts } from "../facts.ts";
import { blamed, gistOf } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { mountInWords, mountsOf, placeOf } from "../mounts.ts";
import { soundsTroubled } from "../present.ts";
import { signsIn } from "../signs.ts";
import { hasCrashed, isUp, signOf, type Subject } from "../subject.ts";

const FULL_PERCENT = 99.9;
/** From here on, an exit code tells of the command or of a signal. */
const FIRST_TELLING_EXIT = 126;

/** It has crashed without a word, or of a write for which it gives no reason. */
export function needsDiskUse(subject: Subject): boolean {
  const { log, lines, exitCode = 0 } = subject;
  const isMute = log !== undefined && !lines.some(({ text }) => soundsTroubled(text));
  return hasCrashed(subject) && exitCode > 0 && exitCode < FIRST_TELLING_EXIT &&
    (isMute || signOf(subject, "writeFailed") !== undefined);
}

export function diskFull(facts: Facts): Lead[] {
  const logged = facts.subjects.flatMap((subject): Lead[] => {
    const sign = signOf(subject, "diskFull");
    if (!sign) return [];
    const { path, mount } = placeOf(sign, subject, facts);
    const written = mountsOf(subject, facts).filter(({ readOnly }) => !readOnly);
    const where = mount
      ? `There is no space left in ${mountInWords(mount, facts)}.`
      : path?.startsWith("/dev/shm")
      ? "Its shared memory is full. shm_size raises it."
      : !path && written.length
      ? `There is no space left. It writes to ${
        written.slice(0, 3).map((one) => mountInWords(one, facts)).join(", ")
      }.`
      : "There is no space left, likely on the disk that holds Docker's data.";
    return [{ service: subject.name, evidence: where + logSays(facts, sign), certainty: "proven" }];
  });
  return [...logged, ...refusedByDocker(facts), ...onFullHost(facts)];
}

function onFullHost({ subjects, diskUse }: Facts): Lead[] {
  if (!diskUse || diskUse.percent < FULL_PERCENT) return [];
  return subjects.filter(needsDiskUse).map(({ name }) => ({
    service: name,
    evidence:
      `Likely: it fails and gives no reason, and the host's disk is full (${diskUse.inWords}).`,
    certainty: "suspected",
  }));
}

function refusedByDocker(facts: Facts): Lead[] {
  const { failure = "", subjects } = facts;
  if (!signsIn(failure).some(({ kind }) => kind === "diskFull")) return [];
  const subject = blamed(facts) ??
    subjects.find((one) => !isUp(one) || one.saved?.image !== one.listed?.image);
  if (!subject) return [];
  return [{
    service: subject.name,
    evidence: `The host's disk was full at the last deploy: ${facts.quote(gistOf(failure))}`,
    certainty: "proven",
  }];
}
