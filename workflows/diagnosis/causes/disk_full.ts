/** A write failed for lack of space. @module */

import type { Facts } from "../facts.ts";
import { blamed, gistOf } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { mountInWords, mountsOf, placeOf } from "../mounts.ts";
import { signsIn } from "../signs.ts";
import { isUp, signOf } from "../subject.ts";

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
  return [...logged, ...refusedByDocker(facts)];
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
